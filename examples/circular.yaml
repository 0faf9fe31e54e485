# yaml-language-server: $schema=../docs/definition.schema.json
key: circular
name: Circular
description: An announcement to a department and those below it, with confirmations of reading if you need them.
category: People
title: "{{ circular.subject }}"
summary: [circular.audience]
supervisors: [{role: hr}]
start:
  by: [{group: board}, {role: hr}, {department: legal}]

attachments:
  - key: circular
    type: table
    label: Circular
    fields:
      - {key: subject, type: text, label: Subject, required: true, maxLength: 150}
      - {key: body, type: text, label: Text, required: true, multiline: true, maxLength: 20000}
      - {key: audience, type: department, label: For, required: true, default: company}
      - {key: sendOn, type: date, label: Send on, help: Leave it empty to send it as soon as it is released.}
      - {key: confirm, type: boolean, label: Everyone confirms that they have read it, required: true, default: false}
  - {key: enclosures, type: documents, label: Enclosures, maxSize: 50MB}

steps:
  - id: release
    name: Release
    assignees: [{head: 1, department: $circular.audience}]
    allowSelf: true
    edit: [circular.subject, circular.body]

  - {id: embargo, name: Wait for the day, type: wait, when: circular.sendOn != null, until: circular.sendOn}

  - id: send
    name: Send
    type: choice
    branches:
      - name: With confirmation
        when: circular.confirm
        steps:
          - id: read
            name: Read and confirm
            type: task
            assignees: [{department: $circular.audience}]
            allow: []
            deadline: {after: 5wd, remindEvery: 2wd}
          - {id: all_read, name: Everyone has read it, type: notice, assignees: [initiator]}
      - name: For information
        steps:
          - {id: inform, name: Inform, type: notice, assignees: [{department: $circular.audience}]}
