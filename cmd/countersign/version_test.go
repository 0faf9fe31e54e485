package main

import (
	"runtime/debug"
	"testing"
)

func TestVersion(t *testing.T) {
	wantSaid(t, false, "countersign "+release+" (from source, ", "version")

	checkout := func(modified string) []debug.BuildSetting {
		return []debug.BuildSetting{
			{Key: "vcs.revision", Value: "0123456789abcdef0123456789abcdef01234567"},
			{Key: "vcs.time", Value: "2027-03-10T09:30:00Z"},
			{Key: "vcs.modified", Value: modified},
		}
	}
	for want, settings := range map[string][]debug.BuildSetting{
		"commit unknown":                                       nil,
		"commit 0123456789ab of 2027-03-10":                    checkout("false"),
		"commit 0123456789ab of 2027-03-10 with local changes": checkout("true"),
	} {
		if got := describeCommit(settings); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
