# Every key, word, function and operator of the first release.
$schema: definition.schema.json
key: every-key-1
name: Every key
description: All of the language at once
category: Tests
title: "{{ f.text }} for {{ initiator.name }}"
summary: [f.decimal, lines.amount, files]
lifetime: 3660d
supervisors: [{role: hr}]
withdraw: untilApproved
skipRepeats: true
callers: [every-key-1]
private: [f.secret]
start: {by: [everyone], onBehalf: [{manager: 1}], edit: [f, lines, files], hide: [f.secret]}
attachments:
  - key: f
    type: table
    label: Facts
    required: true
    fields:
      - {key: text, type: text, label: Text, help: Any, required: true, default: x, index: true, maxLength: 65535, pattern: '\w+', multiline: true}
      - {key: secret, type: text}
      - {key: integer, type: integer, min: -1, max: +9, default: 0}
      - {key: decimal, type: decimal, scale: 18, min: 0, max: 0.5, default: 0.25}
      - {key: boolean, type: boolean, default: True}
      - {key: day, type: date, default: 2027-03-10}
      - {key: time, type: datetime, default: "2027-03-10T09:30:00+01:00"}
      - {key: choice, type: choice, many: true, options: [a, 010, {value: c, label: See}], default: [a]}
      - {key: user, type: user, from: [{group: board}], default: bob}
      - {key: users, type: user, many: true}
      - {key: department, type: department, default: sales}
      - {key: document, type: document, many: true, accept: [image/*, "*/*"], maxSize: 1.5 MiB}
  - key: lines
    type: table
    many: true
    fields: [{key: amount, type: decimal}, {key: twice, type: decimal, compute: row.amount * 2}]
  - {key: files, type: documents, accept: [application/pdf], maxSize: 20MB, templates: [doc_9]}
checks:
  - {assert: len(lines) > 0 || len(f.text) >= 1, path: lines, message: Say something}
  - assert: sum(lines.amount) + sum(lines, .amount) - min(1, 2) * max(lines.amount) / abs(-2) % 3 < round(1_000.5, 0) ** 2 ^ 1
  - assert: 'count(lines, .amount > 1) <= len(filter(map(lines, .amount + #index), # != nil)) and round(1.5) == 2'
  - assert: 'any(f.choice, # == "a") && !all(f.users, # in ["bob"]) or not none(1..3, # not in [1])'
  - assert: lower(f.text) contains "a" || upper(f.text) startsWith "A" || f.text endsWith "z" || f.text matches "^a+$"
  - assert: days(f.day, today()) > workdays(date("2027-01-01"), addDays(f.day, 1)) || f.time < addDays(f.time, 1)
  - assert: 'let n = f.integer ?? 0; (n > 1 ? lines[0]?.amount : lines[-1].amount) != null && len(lines[1:]) + len(f.text[:2]) > n'
  - assert: '"hr" in initiator.roles || "board" in initiator.groups || initiator.attributes["grade"] == initiator.position'
  - assert: instance.reference + initiator.username != initiator.department || 0 < f.integer < 9
steps:
  - &vote
    id: vote
    type: approval
    name: Vote
    description: All that an approval can have
    when: f.boolean
    assignees: [everyone, initiator, {user: bob}, {department: sales, direct: true, position: clerk, role: hr, group: board}]
    rule: vote
    need: 2/3
    veto: [{role: hr, nearest: true, of: f.user}]
    sequential: true
    allowSelf: false
    except: [{decidedBy: vote}]
    fallback: [{head: 2}, {head: 1, department: $f.department}, {department: $initiator}]
    whenEmpty: approve
    reviews: [f.decimal, lines]
    deadline: {after: 2wd, remindEvery: 4h, then: escalate}
    allow: [return, transfer, addSigners, recall]
    delegates: [{field: f.users}]
    requireComment: [approve, reject, return]
    edit: [lines.amount]
    require: [f.secret]
    hide: [files]
    show: [f.secret]
    onReject: return
    returnTo: initiator
  - {<<: *vote, id: share, need: 60%, whenEmpty: reject, returnTo: vote, deadline: {after: 30s, then: approve}}
  - {<<: *vote, id: count, need: 2, whenEmpty: stall, deadline: {after: 15m, then: reject}}
  - {<<: *vote, id: majority, need: majority, deadline: {after: 1d, then: remind}}
  - {id: first, rule: first, onReject: continue, assignees: [{managers: 100, of: f.user, until: (person.attributes.limit ?? 0) >= f.decimal}]}
  - {id: all, rule: all, onReject: reject, assignees: [{manager: 2}]}
  - {id: task, type: task, rule: any, assignees: [initiator]}
  - {id: notice, type: notice, assignees: [{head: 1, of: f.users}]}
  - id: choice
    type: choice
    branches:
      - {name: Back, when: steps.first.approved == false, steps: [{id: back, type: goto, to: vote}]}
      - {when: f.integer == 9, steps: [{id: no, type: end, outcome: rejected}]}
      - steps: []
  - {id: both, type: parallel, join: all, branches: [{when: true, steps: [{id: pause, type: wait, for: 2d}]}, {steps: []}]}
  - {id: either, type: parallel, join: any, branches: [{steps: [{id: until, type: wait, until: f.day}]}]}
  - {id: two, type: parallel, join: 2, branches: [{steps: []}, {steps: []}]}
  - {id: paid, type: wait, message: paid in full, from: [{user: bob}], timeout: 1h, output: {f.text: result.note}}
  - id: call
    type: service
    endpoint: erp
    attempts: 100
    reviews: [f.text]
    input: {rows: lines, who: "{name: initiator.name, list: [1, 2]}"}
    output: {lines: "map(result.items, ({amount: .sum}))"}
  - {id: child, type: subprocess, workflow: every-key-1, reviews: [], input: {f.text: f.text}, output: {f.day: result.f.day}}
  - {id: remote, type: subprocess, workflow: other, engine: head office}
  - {id: yes, type: end, outcome: approved}
