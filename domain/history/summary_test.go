package history_test

import (
	"strings"
	"testing"

	"countersign/domain/history"
	"countersign/domain/org/orgtest"
)

func TestEveryTypeHasASentence(t *testing.T) {
	directory := orgtest.Directory(t)
	listed := map[history.Type]bool{}
	for _, kind := range history.Types {
		entry := history.Entry{Type: kind, Result: "APPROVED"}
		if summary := entry.Summary(directory, nil); len(summary) < 10 || strings.Contains(summary, "  ") || listed[kind] {
			t.Errorf("%s is listed twice, or reads %q", kind, summary)
		}
		listed[kind] = true
	}
}

func TestASummaryNamesWhoActed(t *testing.T) {
	directory := orgtest.Directory(t)
	bob, cy := directory.UserNamed("bob").ID, directory.UserNamed("cy").ID
	entry := history.Entry{Type: history.ItemTransferred, Actor: bob, Person: bob, Other: cy, Step: "a", Note: "{late}"}
	for byEngine, want := range map[bool]string{
		false: "bob transferred “a” from bob to cy: {late}.",
		true:  "Countersign transferred “a” from bob to cy: {late}.",
	} {
		if entry.ByEngine = byEngine; entry.Summary(directory, nil) != want {
			t.Errorf("the summary is %q, want %q", entry.Summary(directory, nil), want)
		}
	}
}
