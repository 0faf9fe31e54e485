package main

import (
	"context"
	"fmt"
	"os"
	"slices"
)

const crowd = 10_000

// crowdsCommand measures steps that go to very many people.
type crowdsCommand struct {
	SQLite bool `help:"Measure on SQLite." name:"sqlite"`
}

// Run measures decisions and notices, and prints their targets.
func (c crowdsCommand) Run(ctx context.Context, s settings, lab *lab) error {
	flags := siteFlags{SQLite: c.SQLite}
	site, err := flags.open(ctx, s, lab, sizeOf(blockSize))
	if err != nil {
		return err
	}
	for department, people := range map[string]int{"trio": 3, "tenth": crowd / 10, "crowd": crowd} {
		site.hire(department, people)
		site.publish(fmt.Sprintf("{key: ask-%[1]s, steps: [{id: ask, assignees: [{department: %[1]s}], rule: all}]}", department))
		site.publish(fmt.Sprintf("{key: tell-%[1]s, steps: [{id: tell, type: notice, assignees: [{department: %[1]s}]}]}", department))
	}

	var times table
	for range s.Turns {
		site.start("member", "ask-crowd", nil)
		for i := range quickSamples {
			site.start("member", "ask-trio", nil)
			for name, user := range map[string]string{"trio": "trio0", "crowd": fmt.Sprint("crowd", i*(crowd/quickSamples))} {
				item := site.newest(user)
				site.query(user, `workItem(id: %q) { viewerActions instance { title viewerActions viewerWorkItems { id } } }`, item)
				times.add("open", name, site.millis())
				site.approve(user, item)
				times.add("decide", name, site.millis())
			}
		}
		for _, department := range slices.Repeat([]string{"tenth", "crowd"}, 3) {
			site.start("member", "tell-"+department, nil)
			times.add("tell", department, site.millis())
		}
	}
	if site.err != nil {
		return site.err
	}
	fmt.Printf("\n%s, medians in ms\n\n", flags.store())
	return printTargets(os.Stdout,
		target{"A decision among 10,000 seats, against 3", times.median("decide", "crowd"), times.median("decide", "trio"), 2},
		target{"Opening an item among 10,000 seats, against 3", times.median("open", "crowd"), times.median("open", "trio"), 2},
		target{"A notice to 10,000 people, against 1,000", times.median("tell", "crowd"), times.median("tell", "tenth"), 12})
}
