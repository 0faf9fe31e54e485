# A field changes its type, one goes and one comes; so does a step.
key: claim
title: "Claim: {{ f.subject }}"
supervisors: [{role: hr}]
private: [f.grade]
start: {hide: [f.grade]}
attachments:
  - key: f
    type: table
    fields:
      - {key: subject, type: text, required: true}
      - {key: nights, type: decimal, scale: 1}
      - {key: total, type: decimal, compute: "sum(map(lines, .amount))"}
      - {key: grade, type: text}
      - {key: project, type: text, default: none}
  - {key: lines, type: table, many: true, fields: [{key: what, type: text}, {key: amount, type: decimal}]}
steps:
  - {id: chain, assignees: [{managers: 3, until: "(person.attributes.limit ?? 0) >= f.total"}], sequential: true}
  - {id: cfo, when: f.total > 100, assignees: [{user: cfo}]}
  - {id: book, type: task, assignees: [{role: payer}], rule: any}
