key: KEY
name: KEY
title: "Trip to {{ trip.city }}"
summary: [trip.amount]
supervisors: [{user: SUPERVISOR}]
attachments:
  - key: trip
    type: table
    fields:
      - {key: number, type: integer, index: true}
      - {key: city, type: text, index: true}
      - {key: amount, type: decimal}
  - key: lines
    type: table
    many: true
    fields:
      - {key: what, type: text}
      - {key: cost, type: decimal}
steps: STEPS
