# yaml-language-server: $schema=../docs/definition.schema.json
key: contract-review
name: Contract review
description: Legal, finance and data protection review side by side. For changes they send it back, and a new draft goes to all who approved the old one.
category: Legal
title: "Contract with {{ contract.party }}"
summary: [contract.value, contract.starts]
supervisors: [{department: legal}]
start:
  hide: [assessment]

attachments:
  - key: contract
    type: table
    label: Contract
    fields:
      - {key: party, type: text, label: Other party, required: true, maxLength: 100, index: true}
      - {key: value, type: decimal, label: Value over its term, required: true, min: 0}
      - {key: starts, type: date, label: Starts, required: true}
      - {key: ends, type: date, label: Ends}
      - {key: personalData, type: boolean, label: Personal data is shared, required: true, default: false}
      - {key: signatory, type: user, label: To be signed by, required: true, from: [{group: board}]}
  - {key: draft, type: documents, label: Draft, required: true, maxSize: 50MB}
  - key: assessment
    type: table
    label: Legal assessment
    fields:
      - {key: risk, type: choice, label: Risk, options: [low, medium, high]}
      - {key: notes, type: text, label: Notes, multiline: true, maxLength: 10000}
  - {key: signed, type: documents, label: Signed contract, accept: [application/pdf], maxSize: 50MB}

checks:
  - {assert: contract.ends > contract.starts, path: contract.ends, message: It ends before it starts}

steps:
  - {id: manager, name: Manager, assignees: [{manager: 1}], fallback: [{role: cfo}], reviews: [contract.party, contract.value]}

  - id: reviews
    name: Reviews
    type: parallel
    onReject: return
    returnTo: initiator
    branches:
      - name: Legal
        steps:
          - id: legal
            name: Legal review
            assignees: [{position: counsel}]
            rule: first
            delegates: [{department: legal}]
            edit: [assessment]
            require: [assessment.risk]
            reviews: [draft]
            requireComment: [reject]
            deadline: {after: 5wd, remindEvery: 2wd}
      - name: Finance
        when: contract.value > 10000
        steps:
          - {id: finance, name: Financial review, assignees: [{role: cfo}], reviews: [draft, contract.value]}
      - name: Data protection
        when: contract.personalData
        steps:
          - {id: privacy, name: Data protection review, assignees: [{role: data-protection}], reviews: [draft]}

  - id: sign
    name: Sign
    assignees: [{field: contract.signatory}]
    delegates: [{group: board}]
    reviews: [draft, contract]

  - {id: file, name: File the signed copy, type: task, assignees: [{department: legal}], rule: any, require: [signed]}
