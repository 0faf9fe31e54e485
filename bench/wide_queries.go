package main

import (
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

const week = 7 * 24 * time.Hour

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

// literal writes a time in GraphQL.
func literal(t time.Time) string { return strconv.Quote(t.UTC().Format(time.RFC3339)) }
