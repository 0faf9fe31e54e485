package compat_test

import (
	"fmt"
	"slices"
	"time"
)

// What a later release may word or extend as it likes has an alias that begins with freePrefix. It
// must be answered, and is not compared.
const freePrefix = "free_"

const (
	documentFields = `{ id name contentType size sha256 uploadedBy { id } uploadedAt }`
	entryFields    = `{ id type at actor { id } tokenName person { id } recipient { id } step { key } workItem { id } result note comment
		dataRevision changes { path before after } documents { id } free_summary: summary }`
	instanceFields = `{
		id reference title state outcome stalled data dataRevision createdAt submittedAt endedAt viewerCanEdit free_actions: viewerActions
		definition { id version } initiator { id } submittedBy { id } parent { id }
		summary { path value text } documents ` + documentFields + `
		currentStepRuns { step { type rule } } routeAhead { step { key type } assignees { user { id } } }
		stepRuns(first: 30) { nodes { id step { key type } state stallReason tally { seats needed approved rejected } child { id } startedAt endedAt } }
		workItems(first: 30) { nodes { id kind state step { key } assignee { id } onBehalfOf { id } signerPosition reason comment dataRevision
			createdAt dueAt readAt closedAt editable required returnTargets { key } free_actions: viewerActions } }
		log(first: 100) { pageInfo { hasNextPage } nodes ` + entryFields + ` }
	}`

	instancesQuery = `{ instances(first: 60) { pageInfo { hasNextPage } nodes ` + instanceFields + ` } }`
	inboxQuery     = `{ inbox(first: 60) { nodes { id instance { title summary { path value } } } }
		inboxCounts { decisions tasks notices revisions unread overdue } }`
	organizationQuery = `{
		users(active: null) { nodes { id username name email level active externalId attributes emailNotifications absent
			department { key } position { key } manager { id } roles { key } groups { key } absence { from until substitute { id } } } }
		departments { nodes { id name parent { key } head { id } } }
		positions { nodes { id name } }
		roles { nodes { id name department { key } position { key } users { id } } }
		groups { nodes { id name users { id } roles { key } } }
		calendar { timeZone weekdays holidays extraWorkingDays }
		sessions: tokens(username: "ann", kinds: [SESSION]) { nodes { id kind createdAt expiresAt } }
		tokens { nodes { id name kind createdAt expiresAt } }
	}`
	workflowsQuery = `{ workflows(includeRetired: true) { nodes { id key name category retired retentionDays runningCount
		definitions(first: 5) { nodes { id version kind source publishedAt publishedBy { id } startEditable startHidden steps { id key type }
			attachments { id key
				... on TableSpec { tableName fields { id key type columnName } }
				... on DocumentsSpec { templates ` + documentFields + ` } } } } } } }`
	integrationsQuery = `{
		endpoints { id name url workflows signed headerNames } webhooks { id name url types workflows headerNames } engines { id name url workflows }
		failedDeliveries { nodes { id type webhook { name } recipient { id } instance { id } attempts failure failedAt nextAttemptAt } }
		log(filter: {actor: "admin"}, first: 200) { nodes ` + entryFields + ` }
	}`
	searchQuery = `{
		byTitle: instances(filter: {search: "TŌKYŌ"}) { nodes { id } }
		byData: instances(filter: {workflow: "claim", data: [{path: "f.total", op: GT, value: "200"}]}, order: {path: "f.total"}) { nodes { id } }
		instanceTotals(filter: {workflow: "claim"}, groupBy: "f.kind", sum: "lines.amount") { value count sum }
	}`
	monitoringQuery = `{ monitoring(until: %q) {
		totals { submitted ended running suspended stalled overdue } workflows { steps { key approved rejected returned cancelled open } }
	} }`
)

// questions read the sample whole, and as people who see different parts of it. The remembered
// commands come first, so that the rest would show it if one were done twice.
func (s *sample) questions() []exchange {
	all := slices.Clone(s.remembered)
	monitoring := fmt.Sprintf(monitoringQuery, s.At.Add(day).Format(time.RFC3339))
	for _, query := range []string{instancesQuery, organizationQuery, workflowsQuery, integrationsQuery, searchQuery, monitoring} {
		all = append(all, exchange{As: "admin", Query: query})
	}
	for _, as := range []string{"ann", "mia", "cy", "gus"} {
		all = append(all, exchange{As: as, Query: instancesQuery}, exchange{As: as, Query: inboxQuery})
	}
	all = append(all, exchange{As: "ann", Query: fmt.Sprintf(`{ instances(first: 3, after: %q) { nodes { id } } }`, s.pageCursor)})
	return append(all, command("", "signIn", `username: "ANN", password: "ann's password"`, "user { id }"))
}

var endingQuestions = []exchange{{As: "admin", Query: `{ instances(first: 60) { nodes {
	id state outcome data stepRuns { nodes { step { key type } state } } workItems { nodes { kind state assignee { id } } }
} } }`}}
