package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
)

// wideCommand times every operation on two sites, of which one has ten times as much of everything.
type wideCommand struct {
	siteFlags
	Parts []string       `help:"What to time." default:"queries,resuming,requests,administration,exports,backup" enum:"queries,resuming,requests,administration,exports,backup"`
	Only  *regexp.Regexp `help:"Only the queries whose names match." placeholder:"REGEXP"`
}

// survey runs scripts on one site, and records their times in a column of a table.
type survey struct {
	*site
	binary string
	folder string
	times  *table
	column string
}

// Run times the operations and prints their table.
func (w wideCommand) Run(ctx context.Context, s settings, lab *lab) error {
	var times table
	for _, instances := range []int{w.Instances, w.Instances / 10} {
		site, err := w.open(ctx, s, lab, sizeOf(instances))
		if err != nil {
			return err
		}
		v := &survey{site: site, binary: s.Binary, folder: lab.folder, times: &times, column: fmt.Sprint(instances, " instances")}
		scripts := map[string]func(){
			"queries": func() { v.queries(w.Only) }, "resuming": func() { v.resuming(ctx) }, "requests": v.requests, "administration": v.administration,
			"exports": v.exports, "backup": v.backup,
		}
		for _, part := range w.Parts {
			log.Printf("%s: %s", v.column, part)
			for range s.Turns {
				scripts[part]()
			}
		}
		if v.err != nil {
			return v.err
		}
		times.add("Peak memory, MiB", v.column, v.node.server.process().peakMiB())
		v.node.server.stop()
	}
	fmt.Printf("\n%s, medians of %d turns in ms\n\n", w.store(), s.Turns)
	return times.print(os.Stdout)
}

// record enters the time of the last request.
func (v *survey) record(name string) { v.times.add(name, v.column, v.millis()) }

// change times a mutation under its own name.
func (v *survey) change(user, format string, args ...any) answer {
	result := v.mutate(user, format, args...)
	name, _, _ := strings.Cut(fmt.Sprintf(format, args...), "(")
	v.record("`" + name + "`")
	return result
}
