key: approval
name: Approval
title: "{{ trip.city }}"
attachments:
  - key: trip
    type: table
    fields:
      - {key: amount, type: decimal, required: true}
      - {key: city, type: text, required: true}
      - {key: reason, type: text, required: true}
steps:
  - {id: manager, assignees: [{manager: 1}]}
  - {id: review, assignees: [{department: $initiator, position: reviewer}], rule: all}
  - {id: finance, assignees: [{department: $initiator, position: finance}], rule: any}
