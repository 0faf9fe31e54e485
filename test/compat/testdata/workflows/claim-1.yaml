# Every type of field, hidden and private data, and a condition that an edit can outrun.
key: claim
name: 报销 claim
category: Finance
title: "Claim for {{ f.subject }}"
summary: [f.subject, f.total, f.contact, f.kind]
supervisors: [{role: hr}]
private: [f.grade]
start: {onBehalf: [{user: abe}], hide: [f.grade]}
attachments:
  - key: f
    type: table
    fields:
      - {key: subject, type: text, required: true, index: true, pattern: ".+"}
      - {key: nights, type: integer, min: 0, default: 1}
      - {key: total, type: decimal, compute: "sum(map(lines, .amount))"}
      - {key: urgent, type: boolean}
      - {key: day, type: date}
      - {key: at, type: datetime}
      - {key: kind, type: choice, options: [{value: trip, label: Travel}, meal]}
      - {key: tags, type: choice, options: [a, b, c], many: true}
      - {key: contact, type: user, from: [{group: trio}]}
      - {key: guests, type: user, many: true}
      - {key: centre, type: department}
      - {key: receipt, type: document}
      - {key: grade, type: text}
      - {key: code, type: text}
  - {key: lines, type: table, many: true, fields: [{key: what, type: text}, {key: amount, type: decimal}]}
  - {key: files, type: documents, maxSize: 1MB, templates: [TEMPLATE]}
checks: [{assert: f.total < 100000, path: f.total, message: Too much}]
steps:
  - {id: manager, assignees: [{manager: 1}], show: [f.grade], edit: [f.grade], hide: [f.code], reviews: [f.day]}
  - {id: cfo, when: f.total > 100, assignees: [{user: cfo}]}
  - {id: tell, type: notice, assignees: [{user: gus}], hide: [f.kind]}
  - {id: book, type: task, assignees: [{role: payer}], rule: any}
