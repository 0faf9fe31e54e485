- name: a send-back into a finished block counts its cancelled branch as rejected
  workflow:
    steps:
      - id: p
        type: parallel
        join: any
        branches:
          - steps: [{id: a, assignees: [{user: bob}]}]
          - steps: [{id: b1, assignees: [{user: cy}]}, {id: b2, assignees: [{user: dee}]}]
      - {id: z, assignees: [{user: eve}]}
  script:
    - {as: ann, start: {}}
    - {as: cy, approve: b1}
    - {as: bob, approve: a}
    - {as: eve, targets: {z: [a]}}
    - {as: eve, return: z, to: a, open: [bob@a]}
    - {as: bob, reject: a, outcome: REJECTED}

- name: a send-back from one nested block into another, finished one
  workflow:
    steps:
      - id: outer
        type: parallel
        branches:
          - steps:
              - {id: first, type: parallel, branches: [{steps: [{id: a, assignees: [{user: bob}]}]}, {steps: [{id: b, assignees: [{user: cy}]}]}]}
              - {id: second, type: parallel, branches: [{steps: [{id: c, assignees: [{user: dee}]}]}, {steps: [{id: d, assignees: [{user: eve}]}]}]}
          - steps: [{id: side, assignees: [{user: gus}]}]
      - {id: z, assignees: [{user: hal}]}
  script:
    - {as: ann, start: {}}
    - {as: cy, approve: b}
    - {as: bob, approve: a}
    - {as: eve, approve: d}
    - {as: dee, targets: {c: [a, b]}}
    - {as: dee, return: c, to: b, open: [cy@b, gus@side]}
    - {as: gus, approve: side, open: [cy@b]}
    - {as: cy, approve: b, open: [dee@c, eve@d]}
    - {as: dee, approve: c}
    - {as: eve, approve: d, open: [hal@z]}
    - {as: hal, targets: {z: [d, c, b, side, a]}}
    - {as: hal, return: z, to: a, open: [bob@a]}
    - {as: bob, approve: a, open: [dee@c, eve@d]}

- name: a send-back into a choice goes on from there, and returnTo falls back to the initiator
  workflow:
    attachments: &form [{key: f, type: table, fields: [{key: amount, type: decimal}, {key: code, type: text}]}]
    steps:
      - {id: size, type: choice, branches: [{when: f.amount > 100, steps: [{id: big, assignees: [{user: cfo}]}]}, {steps: []}]}
      - {id: z, assignees: [{user: bob}], onReject: return, returnTo: big}
  script:
    - {as: ann, start: {f: {amount: "900"}}}
    - {as: cfo, approve: big}
    - {as: bob, reject: z, open: [cfo@big]}
    - {as: cfo, approve: big, open: [bob@z]}
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: bob, reject: z, open: [ann@revision]}

- name: a step that is passed over forgets its earlier result and its deciders
  workflow:
    attachments: *form
    steps:
      - {id: big, when: f.amount > 100, assignees: [{user: cfo}]}
      - {id: small, when: steps.big.approved == nil, assignees: [{decidedBy: big}, {user: fay}]}
      - {id: z, assignees: [{user: bob}]}
  script:
    - {as: ann, start: {f: {amount: "900"}}}
    - {as: cfo, approve: big, open: [bob@z]}
    - {as: bob, return: z}
    - {as: ann, submit: {f: {amount: "1"}}, open: [fay@small]}

- name: a goto enters another branch of a choice, and leaves it at its end
  workflow:
    steps:
      - {id: a, assignees: [{user: bob}], onReject: continue}
      - id: how
        type: choice
        branches:
          - {when: steps.a.approved, steps: [{id: paper, assignees: [{user: cy}]}, {id: book, assignees: [{user: dee}]}]}
          - {steps: [{id: appeal, assignees: [{user: ceo}]}, {id: join, type: goto, to: book}]}
      - {id: z, assignees: [{user: eve}]}
  script:
    - {as: ann, start: {}}
    - {as: bob, reject: a}
    - {as: ceo, approve: appeal, open: [dee@book]}
    - {as: dee, approve: book, open: [eve@z]}
    - {as: eve, targets: {z: [book, appeal]}}

- name: reviews keep only approvals of an approved run, and a value changed back has changed
  workflow:
    attachments: *form
    steps:
      - {id: a, assignees: [{user: bob}, {user: cy}], reviews: [f.amount]}
      - {id: z, assignees: [{user: dee}]}
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: bob, approve: a}
    - {as: cy, return: a}
    - {as: ann, submit: {}, open: [bob@a, cy@a]}
    - {as: bob, approve: a}
    - {as: cy, approve: a}
    - {as: dee, return: z}
    - {as: ann, submit: {f: {code: x}}, open: [dee@z], items: {bob@a: KEPT}}
    - {as: dee, return: z}
    - {as: ann, submit: {}, open: [dee@z]}
    - {as: dee, return: z}
    - {as: ann, edit: {f: {amount: "2"}}}
    - {as: ann, submit: {f: {amount: "1"}}, open: [bob@a, cy@a]}

- name: skipRepeats asks again after an edit or a send-back
  workflow:
    skipRepeats: true
    attachments: *form
    steps:
      - {id: a, assignees: [{user: bob}]}
      - {id: b, assignees: [{user: cy}], edit: [f.amount]}
      - {id: c, assignees: [{user: bob}, {user: cy}, {user: dee}]}
  script:
    - {as: ann, start: {}}
    - {as: bob, approve: a}
    - {as: cy, approve: b, data: {f: {amount: "2"}}, open: [bob@c, dee@c], items: {cy@c: KEPT}}
    - {as: ann, start: {}}
    - {as: bob, approve: a}
    - {as: cy, approve: b, open: [dee@c]}
    - {as: dee, return: c, to: b}
    - {as: cy, approve: b, open: [bob@c, dee@c]}

- name: recall brings back those whom the step's end cancelled, with their signers
  workflow: {steps: [{id: a, assignees: [{group: trio}], rule: any}, {id: tell, type: notice, assignees: [{user: hal}]}, {id: z, assignees: [{user: gus}]}]}
  script:
    - {as: ann, start: {}}
    - {as: dee, reject: a}
    - {as: cy, add: a, users: [eve], position: BEFORE}
    - {as: bob, approve: a, open: [gus@z]}
    - {as: cy, recall: a, of: bob, error: FORBIDDEN}
    - {as: dee, recall: a, error: CONFLICT}
    - {as: bob, recall: a, open: [bob@a, eve@a], notices: [hal@tell], items: {cy@a: WAITING, dee@a: REJECTED, gus@z: CANCELLED}}
    - {as: eve, approve: a, open: [bob@a, cy@a]}

- name: recall brings back the branches that the join cancelled
  workflow:
    steps:
      - id: p
        type: parallel
        join: any
        branches:
          - steps: [{id: a, assignees: [{user: bob}]}]
          - steps: [{id: b, assignees: [{user: cy}, {user: dee}]}]
          - steps: [{id: w, type: wait, message: go}]
      - {id: z, assignees: [{user: eve}]}
  script:
    - {as: ann, start: {}}
    - {as: cy, approve: b}
    - {as: bob, approve: a, open: [eve@z]}
    - {as: cy, recall: b, error: CONFLICT}
    - {as: bob, recall: a, open: [bob@a, dee@b], items: {cy@b: APPROVED}}
    - {as: admin, message: go, open: [eve@z]}

- name: recall is too late after a transfer, a send-back, a wait or an edit
  workflow:
    attachments: *form
    steps:
      - {id: a, assignees: [{user: bob}], edit: [f.amount]}
      - {id: b, assignees: [{user: cy}]}
      - {id: c, assignees: [{user: dee}]}
      - {id: w, type: wait, message: go}
  script:
    - {as: ann, start: {}}
    - {as: bob, approve: a, data: {f: {amount: "1"}}}
    - {as: bob, recall: a, error: CONFLICT}
    - {as: ann, start: {}}
    - {as: bob, approve: a}
    - {as: cy, transfer: b, to: eve}
    - {as: bob, recall: a, error: CONFLICT}
    - {as: eve, approve: b}
    - {as: dee, return: c, to: b, open: [cy@b]}
    - {as: bob, recall: a, error: CONFLICT}
    - {as: cy, approve: b}
    - {as: dee, approve: c}
    - {as: dee, recall: c, error: CONFLICT}

- name: recall in a one-by-one step takes the turn back
  workflow: {withdraw: untilApproved, steps: [{id: a, assignees: [{group: trio}], sequential: true}]}
  script:
    - {as: ann, start: {}}
    - {as: cy, readable: false}
    - {as: bob, approve: a, open: [cy@a]}
    - {as: ann, do: withdraw, error: CONFLICT}
    - {as: bob, recall: a, open: [bob@a], items: {cy@a: CANCELLED}}
    - {as: bob, approve: a, open: [cy@a]}
    - {as: cy, approve: a, open: [dee@a]}

- name: four eyes go by the kept approval, and then by the new one
  workflow:
    attachments: *form
    steps:
      - {id: a, assignees: [{group: trio}], rule: any, reviews: [f.amount]}
      - {id: b, assignees: [{group: trio}], rule: any, except: [{decidedBy: a}], reviews: [f.amount]}
      - {id: z, assignees: [{user: hal}], edit: [f]}
  script:
    - {as: ann, start: {}}
    - {as: bob, approve: a, open: [cy@b, dee@b]}
    - {as: cy, approve: b}
    - {as: hal, return: z}
    - {as: ann, submit: {}, open: [hal@z]}
    - {as: hal, return: z, to: a, open: [bob@a, cy@a, dee@a]}
    - {as: cy, approve: a, open: [bob@b, dee@b]}

- name: a block's rejection follows its own onReject
  workflow:
    steps:
      - {id: a, assignees: [{user: mia}]}
      - {id: p, type: parallel, onReject: return, branches: [{steps: [{id: b, assignees: [{user: bob}]}]}, {steps: [{id: c, assignees: [{user: cy}]}]}]}
      - {id: ch, type: choice, onReject: continue, branches: [{when: steps.p.approved, steps: [{id: d, assignees: [{user: dee}]}]}, {steps: []}]}
      - {id: no, type: end, when: "!steps.ch.approved", outcome: rejected}
  script:
    - {as: ann, start: {}}
    - {as: mia, approve: a}
    - {as: bob, approve: b}
    - {as: cy, reject: c, open: [mia@a]}
    - {as: mia, approve: a, open: [bob@b, cy@c]}
    - {as: bob, approve: b}
    - {as: cy, approve: c}
    - {as: dee, reject: d, outcome: REJECTED}

- name: a person's rejection always asks its target, and a time-out only the second time
  workflow:
    attachments: *form
    steps:
      - {id: a, assignees: [{user: mia}], reviews: [f.amount]}
      - {id: b, assignees: [{user: bob}], onReject: return, deadline: {after: 2s, then: reject}}
  script:
    - {as: ann, start: {}}
    - {as: mia, approve: a}
    - {as: bob, reject: b, open: [mia@a]}
    - {as: mia, approve: a}
    - {sleep: 3, open: [bob@b], items: {mia@a: KEPT}}
    - {sleep: 2, open: [mia@a]}

- name: a recall takes back what skipRepeats made of the approval in another branch
  workflow:
    skipRepeats: true
    steps:
      - id: both
        type: parallel
        branches:
          - steps: [{id: a, assignees: [{user: bob}]}]
          - steps: [{id: x, assignees: [{user: cy}]}, {id: b, assignees: [{user: bob}, {user: dee}]}, {id: y, assignees: [{user: eve}]}]
      - {id: z, assignees: [{user: hal}]}
  script:
    - {as: ann, start: {}}
    - {as: bob, approve: a}
    - {as: cy, approve: x, open: [dee@b], items: {bob@b: KEPT}}
    - {as: bob, recall: a, open: [bob@a, bob@b, dee@b]}
    - {as: ann, start: {}}
    - {as: bob, approve: a}
    - {as: cy, approve: x}
    - {as: dee, approve: b, open: [eve@y]}
    - {as: bob, recall: a, open: [bob@a, bob@b], items: {dee@b: APPROVED, eve@y: CANCELLED}}
    - {as: bob, approve: a, open: [bob@b]}
    - {as: bob, approve: b, open: [eve@y]}
    - {as: ann, start: {}}
    - {as: bob, approve: a}
    - {as: cy, approve: x}
    - {as: dee, approve: b}
    - {as: eve, approve: y, open: [hal@z]}
    - {as: bob, recall: a, error: CONFLICT}

- name: a recalled approval does not come back through reviews
  workflow:
    skipRepeats: true
    attachments: *form
    steps:
      - id: both
        type: parallel
        branches:
          - steps: [{id: a, assignees: [{user: bob}, {user: gus}]}]
          - steps: [{id: x, assignees: [{user: cy}]}, {id: b, assignees: [{user: bob}], reviews: [f.amount]}, {id: y, assignees: [{user: eve}]}]
  script:
    - {as: ann, start: {}}
    - {as: bob, approve: a}
    - {as: cy, approve: x, open: [gus@a, eve@y]}
    - {as: eve, return: y, to: x}
    - {as: bob, recall: a, open: [bob@a, gus@a, cy@x]}
    - {as: cy, approve: x, open: [bob@a, gus@a, bob@b]}

- name: a repeat that a migration has put before its approval makes it too late to recall
  workflow:
    skipRepeats: true
    steps: [&one {id: a, assignees: [{user: bob}]}, &two {id: b, assignees: [{user: bob}]}, &three {id: z, assignees: [{user: hal}]}]
  script:
    - {as: ann, start: {}}
    - {as: bob, approve: a, open: [hal@z]}
    - {as: admin, publish: {steps: [*two, *one, *three]}}
    - {as: admin, do: migrate}
    - {as: bob, recall: a, error: CONFLICT}
