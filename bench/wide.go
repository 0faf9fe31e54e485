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
	Parts []string       `help:"What to time." default:"${parts}" enum:"${parts}"`
	Only  *regexp.Regexp `help:"Only the queries and pages whose names match." placeholder:"REGEXP"`
}

// wideParts are the scripts of a survey, in their usual order.
const wideParts = "queries,subscriptions,requests,administration,files,backup,console"

// survey runs scripts on one site, and reports their times.
type survey struct {
	*site
	binary string
	folder string
	only   *regexp.Regexp
	report func(name string, millis float64)
}

// Run times the operations and prints their table.
func (w wideCommand) Run(ctx context.Context, s settings, lab *lab) error {
	var times table
	for _, instances := range []int{w.Instances, w.Instances / 10} {
		site, err := w.open(ctx, s, lab, sizeOf(instances))
		if err != nil {
			return err
		}
		column := fmt.Sprint(instances, " instances")
		v := &survey{site: site, binary: s.Binary, folder: lab.folder, only: w.Only}
		v.report = func(name string, millis float64) { times.add(name, column, millis) }
		v.furnish()
		for _, part := range w.Parts {
			log.Printf("%s: %s", column, part)
			if v.take(ctx, part, s.Turns); v.err != nil {
				return v.err
			}
		}
		times.add("Peak memory, MiB", column, v.node.server.process().peakMiB())
		v.node.server.stop()
	}
	fmt.Printf("\n%s, medians of %d turns in ms\n\n", w.store(), s.Turns)
	return times.print(os.Stdout)
}

// furnish adds what several parts need. It changes nothing on a site that has it.
func (v *survey) furnish() {
	v.applyOrganization(object{
		"positions": []object{{"key": "officer"}},
		"roles":     []object{{"key": "auditor", "department": "staff"}},
		"groups":    []object{{"key": "board", "roles": []string{"auditor"}}},
	})
	v.publish(tripWorkflow("long", "admin", `[{id: first, assignees: [{user: staff2}]}, {id: second, assignees: [{user: staff3}]},
		{id: task, type: task, assignees: [{user: staff4}]}, {id: wait, type: wait, message: paid}]`))
}

// take runs one of [wideParts].
func (v *survey) take(ctx context.Context, part string, turns int) {
	if part == "console" {
		v.console(ctx, turns)
		return
	}
	script := map[string]func(){
		"queries":        v.queries,
		"subscriptions":  func() { v.subscriptions(ctx) },
		"requests":       v.requests,
		"administration": v.administration,
		"files":          v.files,
		"backup":         v.backup,
	}[part]
	for range turns {
		script()
	}
}

// chosen splits the lines of a list into cells, and leaves out those whose names are not wanted.
func (v *survey) chosen(list string) (rows [][]string) {
	for line := range strings.Lines(list) {
		if cells := strings.Split(strings.TrimSpace(line), " | "); v.only == nil || v.only.MatchString(cells[0]) {
			rows = append(rows, cells)
		}
	}
	return rows
}

// record reports the time of the last request.
func (v *survey) record(name string) { v.report(name, v.millis()) }

// change times a mutation under its own name.
func (v *survey) change(user, format string, args ...any) answer {
	result := v.mutate(user, format, args...)
	name, _, _ := strings.Cut(fmt.Sprintf(format, args...), "(")
	v.record("`" + name + "`")
	return result
}

// perform times something other than a GraphQL request.
func (v *survey) perform(name string, work func() error) {
	v.attempt(name, work)
	v.record(name)
}
