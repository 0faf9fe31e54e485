package api_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"countersign/internal/apitest"
	"countersign/internal/formtest"
)

const (
	hidingMarker = "MARKER"
	// hidingAmount is the marker for routes that take only numbers.
	hidingAmount = "7654321"

	hidingCopy  = `mutation($id: ID!, $users: [String!]!) { copyInstance(input: {id: $id, users: $users}) { __typename } }`
	hidingEntry = `{ type summary note result comment changes { path before after } documents { name } }`
	hidingItem  = `{ reason comment editable required }`
	hidingAll   = `{ title data summary { value text } documents { name } routeAhead { note assignees { reason } }
		stepRuns { nodes { stallReason } } workItems { nodes ` + hidingItem + ` } log { nodes ` + hidingEntry + ` } }`
)

// TestHiddenDataLeaksByNoRoute plants a marker in hidden fields. Every route must show it to those
// who may see it, which proves that the route was tried, and none may show it to the others.
func TestHiddenDataLeaksByNoRoute(t *testing.T) {
	apitest.Each(t, func(t *testing.T, s *apitest.Server) {
		s.Publish(`
key: main
title: "{{ f.open }}"
summary: [f.open, f.secret, lines.secret]
private: [f.secret, f.amount, lines.secret, files]
start: {hide: [f.secret, f.amount, lines.secret, files]}
attachments:
  - key: f
    type: table
    fields: [{key: open, type: text}, {key: secret, type: text, index: true}, {key: amount, type: integer, index: true}]
  - {key: lines, type: table, many: true, fields: [{key: what, type: text}, {key: secret, type: text}]}
  - {key: files, type: documents}
steps:
  - {id: fill, assignees: [{user: cfo}], show: [f, lines, files], edit: [f, lines, files]}
  - {id: tell, type: notice, assignees: [{user: hal}]}
  - {id: check, assignees: [{user: bob}]}
  - {id: last, when: "f.amount > 5", assignees: [{user: dee}]}
`)
		cursor := s.As("admin").Do(`{ instances { logCursor } }`, nil).Text("instances.logCursor")
		// The requester is an administrator, whose powers stop at their own request.
		s.Organize(`users: [{username: ann, level: ADMIN}]`)
		instance, cfo := s.As("ann").Start("main", `{f: {open: hello}}`), s.As("cfo")
		document := cfo.Upload(hidingMarker+".txt", hidingMarker).Text("id")
		cfo.Do(`mutation($id: ID!, $data: JSON) { approveWorkItem(input: {id: $id, data: $data}) { __typename } }`,
			apitest.Vars{"id": cfo.Item(instance), "data": apitest.Parse(t, fmt.Sprintf(
				`{f: {secret: %s, amount: %s}, lines: [{what: taxi, secret: %[1]s}], files: [%[3]s]}`, hidingMarker, hidingAmount, document))})
		s.As("bob").Do(hidingCopy, apitest.Vars{"id": instance, "users": []string{"eve"}})
		// This one has no values. It comes first in an order by a field only if that sees none in the other.
		s.As("ann").Start("main", `{f: {open: empty}}`)

		for user, sees := range map[string]bool{"cfo": true, "admin": true, "ann": false, "bob": false, "hal": false, "eve": false, "cy": false} {
			for route, answer := range hidingRoutes(t, s.As(user), instance, document, cursor) {
				shown := strings.Contains(answer, hidingMarker) || strings.Contains(answer, hidingAmount)
				if shown != sees && (shown || user != "admin" || !strings.HasPrefix(route, "inbox")) {
					t.Errorf("%s: shown to %s is %t, want %t: %s", route, user, shown, sees, answer)
				}
			}
		}
	})
}

// hidingRoutes returns what each route answers. One that can only confirm a guess gives the marker if it does.
func hidingRoutes(t *testing.T, c *apitest.Client, instance, document, cursor string) map[string]string {
	t.Helper()
	vars := apitest.Vars{"id": instance}
	confirms := func(yes bool) string { return map[bool]string{true: hidingMarker}[yes] }
	finds := func(condition string) string {
		return confirms(strings.Contains(formSearch(t, c, condition, ""), "hello"))
	}
	routes := map[string]string{
		"instance":  c.Instance(instance, hidingAll[1:len(hidingAll)-1]).Raw,
		"summary":   c.Instance(instance, `summary { value text }`).Raw,
		"documents": c.Instance(instance, `documents { name }`).Raw,
		"node":      c.Do(`query($id: ID!) { node(id: $id) { ... on Instance `+hidingAll+` } }`, vars).Raw,
		"instances": c.Do(`{ instances(first: 2) { nodes `+hidingAll+` } }`, nil).Raw,
		"inbox":     c.Do(`{ inbox(first: 2, filter: {states: [OPEN, APPROVED]}) { nodes { instance `+hidingAll+` } } }`, nil).Raw,
		"log":       c.Do(`query($id: ID!) { log(filter: {instance: $id}) { nodes `+hidingEntry+` } }`, vars).Raw,

		"filter by text":     finds(`{path: f.secret, op: EQ, value: ` + hidingMarker + `}`),
		"filter by fragment": finds(`{path: lines.secret, op: CONTAINS, value: mark}`),
		"filter by range":    finds(`{path: f.amount, op: GT, value: 7000000}`),
		"filter by NE":       finds(`{path: f.secret, op: NE, value: other}`),
		"inbox filter": confirms(c.Do(`{ inbox(filter: {workflow: "main", states: [OPEN, APPROVED],
			data: [{path: "f.amount", op: GT, value: 1}]}) { totalCount } }`, nil).Get("inbox.totalCount").Int() > 0),
		"order":  confirms(formSearch(t, c, "", `{path: f.amount}`) == "hello empty"),
		"groups": formTotals(t, c, "lines.secret", ""),
		"sum":    formTotals(t, c, "f.open", "f.amount"),
		"CSV":    fmt.Sprint(formExport(t, c, "CSV")),
		"XLSX":   fmt.Sprint(formExport(t, c, "XLSX")),
	}
	// A cursor holds the value that it is at.
	sorted := c.Do(`{ instances(filter: {workflow: "main"}, order: {path: "f.secret"}) { edges { cursor } } }`, nil)
	for _, cursor := range sorted.Texts("instances.edges.#.cursor") {
		routes["cursors"] += hidingDecode(t, cursor)
	}
	routes["download"] = ""
	if link := c.Do(`query($id: ID!) { node(id: $id) { ... on Document { url } } }`, apitest.Vars{"id": document}).Text("node.url"); link != "" {
		routes["download"] = c.Fetch(link).Body
	}
	if c.Instance(instance, "id").Raw != "null" {
		routes["instanceChanged"] = c.Subscribe(`subscription($id: ID!) { instanceChanged(id: $id) `+hidingAll+` }`, vars).Next().Raw
	}
	vars["after"] = cursor
	entries := c.Subscribe(`subscription($id: ID!, $after: Cursor) { logAppended(filter: {instance: $id}, after: $after) `+hidingEntry+` }`, vars)
	for range c.Do(`query($id: ID!) { log(filter: {instance: $id}) { totalCount } }`, apitest.Vars{"id": instance}).Get("log.totalCount").Int() {
		routes["logAppended"] += entries.Next().Raw
	}
	if c.Do(`{ inbox(filter: {states: [OPEN, APPROVED]}) { totalCount } }`, nil).Get("inbox.totalCount").Int() > 0 {
		routes["inboxChanged"] = c.SubscribeSSE(`subscription($after: Cursor) { inboxChanged(after: $after) { workItem { instance `+hidingAll+` } } }`,
			apitest.Vars{"after": cursor}).Next().Raw
	}
	return routes
}

func hidingDecode(t *testing.T, cursor string) string {
	t.Helper()
	text, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// TestFormSearchSeesWhatDataShows holds the SQL for hiding to the rules that Instance.data follows,
// over random definitions and random ways of having a part in an instance.
func TestFormSearchSeesWhatDataShows(t *testing.T) {
	apitest.Each(t, func(t *testing.T, s *apitest.Server) {
		random, people := formtest.NewRandom(3), []string{"admin", "ann", "bob", "cy", "dee", "hal"}
		someone := func() string { return people[random.IntN(len(people))] }
		paths := func() string { return []string{"[]", "[]", "[f]", "[f.a]", "[f.b]"}[random.IntN(5)] }
		for range 12 {
			private, steps := paths(), []string{}
			for i, kind := range []string{"type: notice", "type: task, sequential: true", "type: task"} {
				rule := "hide: " + paths()
				if private != "[]" && random.IntN(2) == 0 {
					rule = "show: " + private
				}
				steps = append(steps, fmt.Sprintf("{id: s%d, %s, assignees: [{user: %s}, {user: %s}], %s}", i, kind, someone(), someone(), rule))
			}
			s.Publish(fmt.Sprintf(`{key: main, title: "{{ instance.reference }}", supervisors: [{role: hr}], private: %s, start: {hide: %s}, steps: [%s],
				attachments: [{key: f, type: table, fields: [{key: a, type: integer, default: 1, index: true}, {key: b, type: integer, default: 1}]}]}`,
				private, paths(), strings.Join(steps, ", ")))
			for range 2 {
				instance := s.As(someone()).Start("main", "{}")
				for range 3 {
					// Many of these are refused, which is one more way of having no part.
					_, _ = s.As(someone()).Try(hidingCopy, apitest.Vars{"id": instance, "users": []string{someone()}})
				}
			}
		}
		for _, user := range people {
			nodes := s.As(user).Do(`{ instances(first: 100) { nodes { title data } } }`, nil).Get("instances.nodes").Array()
			for _, path := range []string{"f.a", "f.b"} {
				var want []string
				for _, node := range nodes {
					if node.Get("data." + path).Exists() {
						want = append(want, node.Get("title").String())
					}
				}
				if got := strings.Fields(formSearch(t, s.As(user), "{path: "+path+", op: EQ, value: 1}", "")); !slices.Equal(got, want) || len(want) == 0 {
					t.Errorf("%s finds %s in %v, but sees it in %v", user, path, got, want)
				}
			}
		}
	})
}
