package main

import (
	"context"
	_ "embed"
	"strconv"
	"strings"
	"time"
)

// wideQueries has a line for each query: its name, who asks, and its fields.
//
//go:embed wide_queries.txt
var wideQueries string

const (
	week  = 7 * 24 * time.Hour
	month = historyLength / 12
)

func (v *survey) queries() {
	longAgo := time.Now().Add(-historyLength / 2)
	expanded := strings.NewReplacer(
		"ITEMS", inboxNodes, "INSTANCES", instanceNodes, "ENTRIES", `{ nodes { at summary actor { name } instance { title } } }`,
		"DONE_STATES", "[APPROVED, KEPT, REJECTED, RETURNED, TRANSFERRED, RECALLED, WAITING, TIMED_OUT, DONE]",
		"LONG_AGO", literal(longAgo), "WEEK_LATER", literal(longAgo.Add(week)),
		"SOURCE", strconv.Quote(tripWorkflow("trial", "chief", byManager)),
	).Replace(wideQueries)

	for _, cells := range v.chosen(expanded) {
		v.query(cells[1], "%s", cells[2])
		v.record(cells[0])
	}
}

// subscriptions times each until its first event. Two resume after a month in which nothing
// concerned them until the end.
func (v *survey) subscriptions(ctx context.Context) {
	cursor := v.query("admin", `log(first: 1, filter: {from: %s}) { nodes { cursor } }`, literal(time.Now().Add(-month))).first("cursor")
	id := v.query("traveller0", `instances { nodes { id } }`).first("id")
	v.mutate("traveller0", `copyInstance(input: {id: %q, users: ["staff20"]}) `+instanceID, id)
	v.mutate("staff20", `markWorkItemRead(input: {id: %q}) `+itemID, v.newest("staff20"))

	v.firstEvent(ctx, "staff20", `inboxChanged(after: %q) { cursor kind workItemId }`, cursor)
	v.record("`inboxChanged`, resumed after a month")
	v.firstEvent(ctx, "admin", `logAppended(after: %q, filter: {actor: "staff20"}) { summary }`, cursor)
	v.record("`logAppended`, resumed after a month")
	v.firstEvent(ctx, "traveller0", `instanceChanged(id: %q) { state data }`, id)
	v.record("`instanceChanged`")
}

// literal writes a time in GraphQL.
func literal(t time.Time) string { return strconv.Quote(t.UTC().Format(time.RFC3339)) }
