- name: an edit inside the cheap branch meets the dear one
  workflow:
    attachments: &form [{key: f, type: table, fields: [{key: amount, type: decimal}, {key: note, type: text}, {key: who, type: user, many: true}]}]
    steps:
      - id: size
        type: choice
        branches:
          - {when: f.amount > 100, steps: [{id: big, assignees: [{user: cfo}]}]}
          - {steps: [{id: small, assignees: [{user: fay}], edit: [f.amount]}]}
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: fay, approve: small, data: {f: {amount: "900"}}, open: [cfo@big]}
    - {as: cfo, approve: big, outcome: APPROVED}

- name: what a step wrote does not count against its own condition, but what another wrote does
  workflow:
    attachments: *form
    steps:
      - {id: big, when: f.amount > 100, assignees: [{user: cfo}], edit: [f.amount]}
      - {id: z, assignees: [{user: bob}], edit: [f.amount]}
  script:
    - {as: ann, start: {f: {amount: "900"}}}
    - {as: cfo, approve: big, data: {f: {amount: "5"}}}
    - {as: bob, approve: z, outcome: APPROVED, items: {bob@z: APPROVED}}
    - {as: ann, start: {f: {amount: "900"}}}
    - {as: cfo, approve: big}
    - {as: bob, approve: z, data: {f: {amount: "5"}}, outcome: APPROVED, items: {bob@z: KEPT}}

- name: a cleared amount makes the condition fail, and stalls
  workflow:
    attachments: *form
    steps:
      - {id: big, when: f.amount > 100, assignees: [{user: cfo}]}
      - {id: z, assignees: [{user: bob}], edit: [f.amount]}
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: bob, approve: z, data: {f: {amount: null}}, state: RUNNING, stalled: [big], open: []}
    - {as: admin, resolve: big, action: APPROVE, outcome: APPROVED, items: {bob@z: KEPT}}

- name: only data outruns, and the initiator is taken as they were
  workflow:
    attachments: *form
    steps:
      - {id: big, when: f.amount > initiator.attributes.limit, assignees: [{user: cfo}]}
      - {id: z, assignees: [{user: bob}], edit: [f.amount]}
  script:
    - {as: admin, organization: {users: [{username: ann, attributes: {limit: 100}}]}}
    - {as: ann, start: {f: {amount: "50"}}}
    - {as: admin, organization: {users: [{username: ann, attributes: {limit: 10}}]}}
    - {as: bob, approve: z, data: {f: {amount: "60"}}, outcome: APPROVED}
    - {as: admin, organization: {users: [{username: ann, attributes: {limit: 100}}]}}
    - {as: ann, start: {f: {amount: "50"}}}
    - {as: admin, organization: {users: [{username: ann, attributes: {limit: 10}}]}}
    - {as: bob, approve: z, data: {f: {amount: "500"}}, open: [cfo@big]}

- name: a raised amount climbs the line, and asks only those higher up
  workflow:
    attachments: *form
    steps:
      - {id: line, assignees: [{managers: 9, until: "(person.attributes.limit ?? 0) >= f.amount"}], sequential: true}
      - {id: z, assignees: [{user: bob}], edit: [f.amount]}
  script:
    - {as: admin, organization: {users: [{username: mia, attributes: {limit: 100}}, {username: ceo, attributes: {limit: 1000}}]}}
    - {as: ann, start: {f: {amount: "50"}}}
    - {as: mia, approve: line}
    - {as: bob, approve: z, data: {f: {amount: "500"}}, open: [ceo@line], items: {mia@line: KEPT}}
    - {as: ceo, approve: line, outcome: APPROVED}
    - {as: ann, start: {f: {amount: "50"}}}
    - {as: mia, approve: line}
    - {as: bob, approve: z, data: {f: {amount: "5000"}}, stalled: [line], open: []}

- name: on the pass a seat stays with its last holder and its signers
  workflow:
    attachments: *form
    steps:
      - {id: a, assignees: [{user: bob}, {user: cy}], reviews: [f.amount]}
      - {id: z, assignees: [{user: hal}], edit: [f.amount]}
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: bob, transfer: a, to: dee}
    - {as: cy, transfer: a, to: bob}
    - {as: dee, add: a, users: [eve], position: AFTER}
    - {as: bob, add: a, users: [gus], position: ALONGSIDE}
    - {as: eve, approve: a}
    - {as: bob, approve: a}
    - {as: gus, approve: a}
    - {as: hal, approve: z, data: {f: {amount: "2"}}, open: [dee@a, bob@a, gus@a]}
    - {as: dee, approve: a, open: [eve@a, bob@a, gus@a]}
    - {as: eve, approve: a}
    - {as: bob, approve: a}
    - {as: gus, approve: a, outcome: APPROVED}

- name: an approver's own edit spares them, and not those who approved before it
  workflow:
    attachments: *form
    steps: [{id: a, assignees: [{group: trio}], reviews: [f.amount], edit: [f.amount]}]
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: bob, approve: a}
    - {as: cy, approve: a, data: {f: {amount: "2"}}}
    - {as: dee, approve: a, open: [bob@a], items: {cy@a: KEPT, dee@a: KEPT}}
    - {as: bob, approve: a, outcome: APPROVED}

- name: a new name in a field is asked, and an approver who is now excepted is replaced
  workflow:
    attachments: *form
    steps:
      - {id: picked, assignees: [{field: f.who}]}
      - {id: check, assignees: [{group: trio}], rule: any, except: [{field: f.who}]}
      - {id: z, assignees: [{user: hal}], edit: [f.who]}
  script:
    - {as: ann, start: {f: {who: [eve]}}}
    - {as: eve, approve: picked}
    - {as: bob, approve: check}
    - {as: hal, approve: z, data: {f: {who: [eve, bob]}}, open: [bob@picked], items: {eve@picked: KEPT}}
    - {as: bob, approve: picked, open: [cy@check, dee@check]}
    - {as: cy, approve: check, outcome: APPROVED}

- name: time-outs, resolutions, rejections under continue, waits and notices all stand
  workflow:
    attachments: *form
    steps:
      - {id: big, when: f.amount > 100, assignees: [{user: cfo}]}
      - {id: late, assignees: [{user: bob}], deadline: {after: 1s, then: approve}}
      - {id: empty, assignees: [{role: vacant}]}
      - {id: advice, assignees: [{user: cy}], onReject: continue}
      - {id: tell, type: notice, assignees: [{user: gus}]}
      - {id: pause, type: wait, message: go}
      - {id: z, assignees: [{user: hal}], edit: [f.amount]}
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {sleep: 2, stalled: [empty], items: {bob@late: TIMED_OUT}}
    - {as: admin, resolve: empty, action: APPROVE}
    - {as: cy, reject: advice}
    - {as: admin, message: go}
    - {as: hal, approve: z, data: {f: {amount: "900"}}, open: [cfo@big]}
    - {as: cfo, approve: big, outcome: APPROVED, notices: [gus@tell], items: {bob@late: KEPT, cy@advice: KEPT}}

- name: a send-back ends the pass
  workflow:
    attachments: *form
    steps:
      - {id: a, assignees: [{user: mia}]}
      - {id: big, when: f.amount > 100, assignees: [{user: cfo}]}
      - {id: z, assignees: [{user: hal}], edit: [f.amount]}
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: mia, approve: a}
    - {as: hal, approve: z, data: {f: {amount: "900"}}}
    - {as: cfo, return: big, to: a}
    - {as: mia, approve: a}
    - {as: cfo, approve: big, open: [hal@z]}

- name: an end in one branch waits for the step that it outran in another
  workflow:
    attachments: *form
    steps:
      - id: p
        type: parallel
        branches:
          - steps: [{id: money, assignees: [{user: cfo}], reviews: [f.amount]}, {id: more, assignees: [{user: cy}]}]
          - steps: [{id: fast, assignees: [{user: ceo}], edit: [f.amount]}, {id: done, type: end, outcome: approved}]
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: cfo, approve: money}
    - {as: ceo, approve: fast, data: {f: {amount: "2"}}, state: RUNNING, open: [cfo@money], items: {ceo@fast: KEPT}}
    - {as: cfo, approve: money, outcome: APPROVED}
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: cfo, approve: money}
    - {as: ceo, approve: fast, data: {f: {amount: "2"}}}
    - {as: cfo, reject: money, outcome: REJECTED}

- name: the end waits too when the route went back to before the fork
  workflow:
    attachments: *form
    steps:
      - {id: first, assignees: [{user: mia}], reviews: [f.amount]}
      - id: p
        type: parallel
        join: any
        branches:
          - steps: [{id: fast, assignees: [{user: ceo}], edit: [f.amount]}, {id: done, type: end, outcome: approved}]
          - steps: [{id: money, assignees: [{user: cfo}], reviews: [f.amount]}, {id: more, assignees: [{user: cy}]}]
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: mia, approve: first}
    - {as: cfo, approve: money}
    - {as: ceo, approve: fast, data: {f: {amount: "2"}}, open: [mia@first]}
    - {as: mia, approve: first, open: [cfo@money]}
    - {as: cfo, reject: money, state: RUNNING, stalled: [done]}

- name: a cancelled branch is not on the way, and is not asked on the pass
  workflow:
    attachments: *form
    steps:
      - {id: big, when: f.amount > 100, assignees: [{user: ceo}]}
      - id: p
        type: parallel
        join: any
        branches:
          - steps: [{id: a1, assignees: [{user: bob}], reviews: [f.note]}, {id: a2, assignees: [{user: cy}]}]
          - steps: [{id: b, assignees: [{user: dee}]}]
      - {id: z, assignees: [{user: hal}], edit: [f]}
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: bob, approve: a1}
    - {as: dee, approve: b}
    - {as: hal, approve: z, data: {f: {note: new}}, outcome: APPROVED, items: {hal@z: APPROVED}}
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: dee, approve: b}
    - {as: hal, approve: z, data: {f: {amount: "900"}}, open: [ceo@big]}
    - {as: ceo, approve: big, outcome: APPROVED, items: {bob@a1: CANCELLED, dee@b: KEPT}}

- name: a sub-process waits for the approvals, and is repeated only for what it reviews
  children:
    - {key: check, callers: [main], steps: [{id: inner, assignees: [{user: bob}]}]}
  workflow:
    attachments: *form
    steps:
      - {id: big, when: f.amount > 100, assignees: [{user: cfo}]}
      - {id: a, assignees: [{user: mia}], edit: [f.amount]}
      - {id: sub, type: subprocess, workflow: check, reviews: [f.note]}
      - {id: z, assignees: [{user: hal}], edit: [f]}
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: mia, approve: a, data: {f: {amount: "900"}}, open: [cfo@big]}
    - {as: cfo, approve: big, open: [bob@inner]}
    - {as: bob, approve: inner}
    - {as: hal, approve: z, data: {f: {amount: "1"}}, outcome: APPROVED}
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: mia, approve: a}
    - {as: bob, approve: inner}
    - {as: hal, approve: z, data: {f: {note: new}}, open: [bob@inner]}
    - {as: bob, approve: inner, outcome: APPROVED}

- name: an output never outruns a goto, and a person's edit does
  workflow:
    start: {edit: [f.amount]}
    attachments: *form
    steps:
      - {id: short, type: goto, when: f.amount < 100, to: quote}
      - {id: big, assignees: [{user: cfo}]}
      - {id: quote, type: wait, message: quote, output: {f.amount: result.amount}}
      - {id: z, assignees: [{user: hal}], edit: [f.amount]}
  script:
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: admin, message: quote, payload: {amount: "900"}}
    - {as: hal, approve: z, outcome: APPROVED}
    - {as: ann, start: {f: {amount: "1"}}}
    - {as: admin, message: quote, payload: {amount: "2"}}
    - {as: hal, approve: z, data: {f: {amount: "900"}}, open: [cfo@big]}
    - {as: cfo, approve: big, outcome: APPROVED}

- name: a row added late counts in the total
  workflow:
    attachments: [{key: lines, type: table, many: true, fields: [{key: amount, type: decimal}]}]
    steps:
      - {id: big, when: "sum(map(lines, .amount)) > 100", assignees: [{user: cfo}]}
      - {id: z, assignees: [{user: hal}], edit: [lines]}
  script:
    - {as: ann, start: {lines: [{amount: "60"}]}}
    - {as: hal, approve: z, data: {lines: [{_id: $row1}, {amount: "60"}]}, open: [cfo@big]}
    - {as: ann, start: {lines: [{amount: "60"}]}}
    - {as: hal, approve: z, data: {lines: [{amount: "70"}]}, outcome: APPROVED}

- name: the line is climbed again with the managers and the limits that it had
  workflow:
    attachments: *form
    steps:
      - {id: line, assignees: [{managers: 9, until: "(person.attributes.limit ?? 0) >= f.amount"}]}
      - {id: z, assignees: [{user: bob}], edit: [f.amount]}
  script:
    - {as: admin, organization: {users: [{username: mia, attributes: {limit: 100}}, {username: ceo, attributes: {limit: 1000}}]}}
    - {as: ann, start: {f: {amount: "50"}}}
    - {as: mia, approve: line}
    - {as: admin, organization: {users: [{username: mia, attributes: {limit: 55}}]}}
    - {as: bob, approve: z, data: {f: {amount: "60"}}, outcome: APPROVED}
    - {as: ann, start: {f: {amount: "50"}}}
    - {as: mia, approve: line}
    - {as: admin, organization: {users: [{username: ann, manager: ceo}]}}
    - {as: bob, approve: z, data: {f: {amount: "500"}}, open: [ceo@line]}
    - {as: abe, start: {f: {amount: "50"}}}
    - {as: mia, approve: line}
    - {as: admin, deactivate: ceo}
    - {as: bob, approve: z, data: {f: {amount: "500"}}, stalled: [line]}

- name: a reorganization outruns nothing, even beside an edit
  workflow:
    attachments: *form
    steps:
      - {id: a, assignees: [{manager: 1}, {manager: 1, of: f.who}], except: [{role: hr}]}
      - {id: z, assignees: [{user: bob}], edit: [f]}
  script:
    - {as: ann, start: {f: {who: [fay, abe]}}}
    - {as: mia, approve: a}
    - {as: cfo, approve: a}
    - {as: admin, organization: {users: [{username: ann, manager: gus}, {username: fay, manager: eve}], roles: [{key: hr, users: [mia]}]}}
    - {as: bob, approve: z, data: {f: {who: [fay]}}, outcome: APPROVED}

- name: on the pass a seat stays with whom a supervisor assigned, and a leaver's vote stands
  workflow:
    attachments: *form
    steps:
      - {id: big, when: f.amount > 100, assignees: [{user: cfo}]}
      - {id: a, assignees: [{role: vacant}], reviews: [f.note]}
      - {id: v, assignees: [{group: trio}], rule: vote, sequential: true}
      - {id: f1, assignees: [{group: trio}], rule: first, onReject: continue}
      - {id: b, assignees: [{user: hal}], edit: [f]}
  script:
    - {as: ann, start: {f: {amount: 1}}}
    - {as: admin, resolve: a, action: ASSIGN, users: [gus]}
    - {as: gus, approve: a}
    - {as: bob, reject: v}
    - {as: cy, approve: v}
    - {as: dee, approve: v}
    - {as: dee, reject: f1}
    - {as: admin, deactivate: cy}
    - {as: hal, approve: b, data: {f: {amount: 200, note: x}}, open: [cfo@big]}
    - {as: cfo, approve: big, open: [gus@a]}
    - {as: gus, approve: a, outcome: APPROVED}

- name: on the pass a successor's approval stands
  workflow:
    attachments: *form
    steps:
      - {id: big, when: f.amount > 100, assignees: [{user: ceo}]}
      - {id: a, assignees: [{user: fay}]}
      - {id: b, assignees: [{user: hal}], edit: [f]}
  script:
    - {as: ann, start: {f: {amount: 1}}}
    - {as: admin, deactivate: fay}
    - {as: cfo, approve: a}
    - {as: hal, approve: b, data: {f: {amount: 200}}, open: [ceo@big]}
    - {as: ceo, approve: big, outcome: APPROVED}

- name: an edit on the pass starts another, and all that was approved still stands
  workflow:
    attachments: *form
    steps:
      - {id: huge, when: f.amount > 500, assignees: [{user: ceo}]}
      - {id: x, assignees: [{user: mia}]}
      - {id: big, when: f.amount > 100, assignees: [{user: cfo}], edit: [f.amount]}
      - {id: b, assignees: [{user: bob}], edit: [f.amount]}
  script:
    - {as: ann, start: {f: {amount: 1}}}
    - {as: mia, approve: x}
    - {as: bob, approve: b, data: {f: {amount: 200}}, open: [cfo@big]}
    - {as: cfo, approve: big, data: {f: {amount: 600}}, open: [ceo@huge]}
    - {as: ceo, approve: huge, outcome: APPROVED}

- name: a migration does not excuse an edit
  workflow:
    attachments: *form
    steps: [&big {id: big, when: f.amount > 100, assignees: [{user: cfo}]}, &z {id: z, assignees: [{user: bob}]}]
  script:
    - {as: ann, start: {f: {amount: "50"}}}
    - {as: admin, edit: {f: {amount: "500"}}}
    - {as: admin, publish: {attachments: *form, steps: [{id: c, type: choice, branches: [{steps: [*big]}]}, *z]}}
    - {as: admin, do: migrate, error: CONFLICT}
    - {as: admin, publish: {attachments: *form, steps: [{id: big, when: f.amount > 10, assignees: [{user: cfo}]}, *z]}}
    - {as: admin, do: migrate}
    - {as: bob, approve: z, open: [cfo@big]}
    - {as: cfo, approve: big, outcome: APPROVED}

- name: a reorganization does not cover for an edit that brings in a new approver
  workflow:
    attachments: &hire [{key: h, type: table, fields: [{key: person, type: user, many: true}, {key: unit, type: department}]}]
    steps:
      - {id: line, assignees: [{manager: 1, of: h.person}]}
      - {id: head, assignees: [{head: 1, department: $h.unit}]}
      - {id: z, assignees: [{user: hal}], edit: [h]}
  script:
    - {as: bob, start: {h: {person: [ann], unit: sales}}}
    - {as: mia, approve: line}
    - {as: mia, approve: head}
    - {as: admin, organization: {users: [{username: ann, manager: cfo}]}}
    - {as: hal, approve: z, data: {h: {person: [fay]}}, open: [cfo@line]}
    - {as: cfo, approve: line, outcome: APPROVED}
    - {as: bob, start: {h: {person: [abe], unit: sales}}}
    - {as: mia, approve: line}
    - {as: mia, approve: head}
    - {as: admin, organization: {departments: [{key: sales, head: cfo}]}}
    - {as: hal, approve: z, data: {h: {unit: finance}}, open: [cfo@head]}

- name: an edit that brings in nobody is not outrun by a reorganization
  workflow:
    attachments: *hire
    steps:
      - {id: line, assignees: [{manager: 1, of: h.person}, {role: hr}]}
      - {id: z, assignees: [{user: gus}], edit: [h]}
  script:
    - {as: bob, start: {h: {person: [ann]}}}
    - {as: mia, approve: line}
    - {as: hal, approve: line}
    - {as: admin, organization: {users: [{username: ann, manager: cfo}], roles: [{key: hr, users: [hal, eve]}]}}
    - {as: gus, approve: z, data: {h: {person: [ann, abe]}}, outcome: APPROVED}

- name: a reorganization does not cover for an edit to whom a step excepts
  workflow:
    attachments: *hire
    steps:
      - {id: a, assignees: [{user: mia}, {user: cfo}], except: [{manager: 1, of: h.person}]}
      - {id: z, assignees: [{user: hal}], edit: [h]}
  script:
    - {as: bob, start: {h: {person: [ann]}}, open: [cfo@a]}
    - {as: cfo, approve: a}
    - {as: admin, organization: {users: [{username: ann, manager: ceo}]}}
    - {as: hal, approve: z, data: {h: {person: [dee]}}, open: [mia@a]}
    - {as: bob, start: {h: {person: [ann]}}, open: [mia@a, cfo@a]}
    - {as: mia, approve: a}
    - {as: cfo, approve: a}
    - {as: admin, organization: {users: [{username: ann, manager: cfo}, {username: fay, manager: cfo}]}}
    - {as: hal, approve: z, data: {h: {person: [ann, fay]}}, outcome: APPROVED, items: {mia@a: KEPT}}

- name: steps that change places in a migration are still guarded
  workflow:
    attachments: *form
    steps:
      - &first {id: a, assignees: [{user: bob}], reviews: [f.amount]}
      - &second {id: b, assignees: [{user: cy}]}
      - &last {id: z, assignees: [{user: hal}], edit: [f.amount]}
  script:
    - {as: ann, start: {f: {amount: "50"}}}
    - {as: bob, approve: a}
    - {as: cy, approve: b}
    - {as: admin, publish: {attachments: *form, steps: [*second, *first, *last]}}
    - {as: admin, do: migrate}
    - {as: hal, targets: {z: [b, a]}}
    - {as: hal, approve: z, data: {f: {amount: "500"}}, open: [bob@a]}
    - {as: bob, approve: a, outcome: APPROVED}
