package main

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// quickSamples is how often in a turn a request of about a millisecond is timed.
const quickSamples = 100

const (
	inboxNodes    = `{ nodes { id createdAt step { name } instance { title initiator { name } } } }`
	instanceNodes = `{ nodes { id title state submittedAt initiator { name } } }`
	allCounts     = `inboxCounts { decisions tasks notices revisions unread overdue }`
)

// historyCommand compares the everyday reads in a long history with those in a short one.
type historyCommand struct{ siteFlags }

// Run measures both and prints their targets.
func (h historyCommand) Run(ctx context.Context, s settings, lab *lab) error {
	long, err := h.open(ctx, s, lab, sizeOf(h.Instances))
	if err != nil {
		return err
	}
	short, err := h.open(ctx, s, lab, sizeOf(blockSize))
	if err != nil {
		return err
	}

	var times table
	for i := range s.Turns * quickSamples {
		for name, site := range map[string]*site{"short": short, "long": long} {
			measure := func(figure, user, query string) {
				site.query(user, "%s", query)
				times.add(figure, name, site.millis())
			}
			const filtered = `instances(filter: {workflow: "trip", data: [{path: %q, op: EQ, value: %#v}]}) ` + instanceNodes
			measure("page", "staff0", "inbox "+inboxNodes)
			measure("counts", "staff0", allCounts)
			measure("one", "chief", fmt.Sprintf(filtered, "trip.number", scatter(i, site.size.instances)))
			measure("many", "chief", fmt.Sprintf(filtered, "trip.city", fmt.Sprint("City ", i%40)))
		}
	}
	if err := errors.Join(short.err, long.err); err != nil {
		return err
	}
	fmt.Printf("\n%s, %d instances, medians in ms\n\n", h.store(), h.Instances)
	page := times.median("page", "long")
	return printTargets(os.Stdout,
		target{"Inbox page, against 1,000 instances", page, times.median("page", "short"), 1.5},
		target{"Inbox counts, against 1,000 instances", times.median("counts", "long"), times.median("counts", "short"), 1.5},
		target{"Indexed field with one match, against an inbox page", times.median("one", "long"), page, 3},
		target{"Indexed field that 1 in 40 match, against an inbox page", times.median("many", "long"), page, 3})
}

// scatter spreads consecutive numbers over 0 to n-1, so that no cache favours the next one.
func scatter(i, n int) int {
	const prime = 7919
	return i * prime % n
}
