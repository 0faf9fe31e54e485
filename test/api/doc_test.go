// Package api_test uses Countersign as its clients do: over HTTP, on real stores.
package api_test

// Workflows that many tests need.
const (
	oneStep = `
key: one
title: "{{ f.subject }}"
summary: [f.subject]
supervisors: [{role: hr}]
attachments: [{key: f, type: table, fields: [{key: subject, type: text}]}]
steps: [{id: a, assignees: [{user: bob}]}]`

	twoStepsAndANotice = `
key: two
steps:
  - {id: a, assignees: [{user: bob}]}
  - {id: b, assignees: [{user: cy}, {user: dee}], sequential: true}
  - {id: tell, type: notice, assignees: [{user: eve}]}`
)
