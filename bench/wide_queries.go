package main

import (
	"context"
	_ "embed"
	"regexp"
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

func (v *survey) queries(only *regexp.Regexp) {
	longAgo := time.Now().Add(-historyLength / 2)
	expanded := strings.NewReplacer(
		"ITEMS", inboxNodes, "INSTANCES", instanceNodes, "ENTRIES", `{ nodes { at summary actor { name } instance { title } } }`,
		"DONE_STATES", "[APPROVED, KEPT, REJECTED, RETURNED, TRANSFERRED, RECALLED, WAITING, TIMED_OUT, DONE]",
		"LONG_AGO", literal(longAgo), "WEEK_LATER", literal(longAgo.Add(week)),
		"SOURCE", strconv.Quote(tripWorkflow("trial", "chief", byManager)),
	).Replace(wideQueries)

	for line := range strings.Lines(expanded) {
		if cells := strings.Split(line, " | "); only == nil || only.MatchString(cells[0]) {
			v.query(cells[1], "%s", cells[2])
			v.record(cells[0])
		}
	}
}

// resuming times a subscriber who was away for a month, in which their inbox changed only at the end.
func (v *survey) resuming(ctx context.Context) {
	cursor := v.query("admin", `log(first: 1, filter: {from: %s}) { nodes { cursor } }`, literal(time.Now().Add(-month))).first("cursor")
	v.mutate("traveller0", `copyInstance(input: {id: %q, users: ["staff20"]}) `+instanceID, v.query("traveller0", `instances { nodes { id } }`).first("id"))
	v.mutate("staff20", `markWorkItemRead(input: {id: %q}) `+itemID, v.newest("staff20"))
	v.perform("`inboxChanged`, resumed after a month", func() error {
		ctx, hangUp := context.WithTimeout(ctx, requestTimeout)
		defer hangUp()
		removals := make(chan time.Time, 1)
		if err := listen(ctx, v.session, "staff20", strconv.Quote(cursor), removals); err != nil {
			return err
		}
		select {
		case <-removals:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// literal writes a time in GraphQL.
func literal(t time.Time) string { return strconv.Quote(t.UTC().Format(time.RFC3339)) }
