# The field `case` picks the steps at which a request comes to rest.
key: step
title: "{{ s.case }}"
lifetime: 365d
attachments:
  - {key: s, type: table, fields: [{key: case, type: text}, {key: result, type: decimal}]}
steps:
  - {id: vote, when: s.case == "vote", assignees: [{group: trio}, {user: ceo}], rule: vote, need: 1/2, veto: [{user: ceo}]}
  - {id: in_turn, when: s.case == "in turn", assignees: [{group: trio}], sequential: true}
  - {id: first, when: s.case == "first", assignees: [{user: bob}, {user: cy}], rule: first}
  - {id: stall, when: s.case == "stall", assignees: [{role: vacant}]}
  - {id: stand_in, when: s.case == "stand-in", assignees: [{user: dee}]}
  - {id: leaving, when: s.case == "leaving", assignees: [{user: eve}]}
  - {id: overdue, when: s.case == "overdue", assignees: [{user: bob}], deadline: {after: 1d, remindEvery: 7d}}
  - {id: time_out, when: s.case == "time-out", assignees: [{user: bob}], deadline: {after: 1d, then: reject}}
  - {id: escalate, when: s.case == "escalate", assignees: [{user: bob}], deadline: {after: 2wd, then: escalate}}
  - {id: pause, when: s.case == "pause", type: wait, for: 3d}
  - {id: until, when: s.case == "until", type: wait, until: "addDays(today(), 5)"}
  - {id: unheard, when: s.case == "unheard", type: wait, message: never, timeout: 3d}
  - {id: hold, when: s.case == "early message", assignees: [{user: bob}]}
  - {id: message, when: 's.case in ["message", "early message"]', type: wait, message: paid, from: [{user: robot}], output: {s.result: result.amount}}
  - {id: call, when: s.case == "call", type: service, endpoint: erp, input: {price: 0.1 + 0.2}, output: {s.result: result.amount}}
  - {id: remote, when: s.case == "remote", type: subprocess, engine: hq, workflow: child, input: {c.amount: 7.5}, output: {s.result: result.c.amount}}
  - id: choose
    type: choice
    branches:
      - name: Blocks
        when: s.case == "blocks"
        steps:
          - id: both
            type: parallel
            branches:
              - steps: [{id: left, assignees: [{user: bob}]}]
              - steps: [{id: local, type: subprocess, workflow: child, input: {c.amount: 2.5}, output: {s.result: result.c.amount}}]
      - name: Loop
        when: s.case == "loop"
        steps:
          - {id: again, assignees: [{user: bob}], onReject: continue}
          - {id: back, when: "!steps.again.approved", type: goto, to: again}
          - {id: stop, type: end, outcome: rejected}
      - steps: []
