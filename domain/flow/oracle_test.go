package flow_test

import (
	"fmt"
	"slices"

	"countersign/domain/definition"
	"countersign/domain/expression"
	"countersign/domain/flow"
	"countersign/domain/history"
	"countersign/domain/org"
)

// checkApproval holds an approved instance to its final data, without the state machine's way: every
// step that this data needs must have been approved, on what it reviews and by whom it picks.
func (s *simulation) checkApproval(instance *flow.Instance) {
	o := oracle{simulation: s, instance: instance, latest: map[string]*flow.Run{}}
	o.env = &expression.Env{Data: s.data[instance.ID], Directory: s.directory}
	for _, run := range instance.Route.Runs {
		step := s.stepOf(instance, run)
		// A jump or a migration takes a route that the final data does not tell.
		if step.Type == definition.Goto || instance.Route.Migrated {
			return
		}
		if o.latest[run.Step] = run; step.Type == definition.End && run.State == flow.RunApproved && run.Stall == 0 {
			o.end = step
		}
	}
	if flaw := o.sequence(s.definitions[instance.Definition-1].Steps); flaw != "" {
		s.fail("instance %d was approved, but %s", instance.ID, flaw)
	}
}

type oracle struct {
	*simulation
	instance *flow.Instance
	env      *expression.Env
	latest   map[string]*flow.Run
	// end is the step that ended the instance, if any.
	end *definition.Step
}

// holds evaluates a condition on the final data, and reports whether that tells anything.
func (o oracle) holds(condition *expression.Expression) (holds, known bool) {
	if len(condition.Steps()) > 0 {
		return false, false
	}
	holds, err := condition.Holds(o.env)
	return holds, err == nil
}

// sequence returns what is wrong with the approval of some steps, if anything.
func (o oracle) sequence(steps []*definition.Step) string {
	for _, step := range steps {
		endsHere := o.end != nil && (o.end == step || o.end.Within(step))
		if holds, _ := o.holds(step.When); holds {
			if flaw := o.step(step, endsHere); flaw != "" {
				return flaw
			}
		}
		if endsHere {
			break
		}
	}
	return ""
}

func (o oracle) step(step *definition.Step, endsHere bool) string {
	run := o.latest[step.ID]
	switch {
	case step.Type == definition.Goto:
		return ""
	case run == nil:
		return step.ID + " never ran"
	case run.ResolvedBy != 0 || (run.State == flow.RunRejected && step.OnReject == definition.OnRejectContinue):
		return ""
	case run.State != flow.RunApproved && !endsHere:
		return fmt.Sprint(step.ID, " is ", run.State)
	case step.Branches != nil:
		return o.block(step, endsHere)
	case step.Type.HasSeats():
		return o.seats(step, run)
	default:
		return ""
	}
}

func (o oracle) block(step *definition.Step, endsHere bool) string {
	var flaws []string
	running := 0
	for _, branch := range step.Branches {
		holds, known := o.holds(branch.When)
		if !known {
			return ""
		}
		holdsEnd := slices.ContainsFunc(branch.Steps, func(inner *definition.Step) bool {
			return endsHere && (o.end == inner || o.end.Within(inner))
		})
		if !holds || (endsHere && !holdsEnd && step.Type == definition.Parallel) {
			continue
		}
		flaw := o.sequence(branch.Steps)
		if step.Type == definition.Choice || holdsEnd {
			return flaw
		}
		if running++; flaw != "" {
			flaws = append(flaws, flaw)
		}
	}
	if len(flaws) > 0 && (step.Join == 0 || running-len(flaws) < step.Join) {
		return fmt.Sprint("too few branches of ", step.ID, " stand: ", flaws)
	}
	return ""
}

func (o oracle) seats(step *definition.Step, run *flow.Run) string {
	picked := map[org.UserID]bool{}
	for _, item := range o.items[o.instance.ID] {
		if item.Run != run.No {
			continue
		}
		picked[item.Seat.Picked], picked[item.Assignee] = true, true
		approves := item.State == flow.ItemApproved || item.State == flow.ItemDone || item.State == flow.ItemKept
		if approves && !item.Seat.Gone && item.Seat.Position != flow.Advice && item.Seat.Counted == item.Seat.Verdict && o.changedUnder(step, item) {
			return fmt.Sprint("item ", item.No, " approved data that has changed since")
		}
	}
	if run.Tally.Approved < run.Tally.Needed {
		return step.ID + " has too few approvals"
	}
	byField := slices.ContainsFunc(step.Assignees, func(s definition.Selector) bool { return s.Kind == definition.SelectField })
	for _, user := range o.env.Data.Users("f.who") {
		if byField && step.Except == nil && !picked[user] && !o.instance.HasRequester(user) && !o.disturbed() {
			return o.username(user) + " is picked for " + step.ID + " and had no seat"
		}
	}
	return ""
}

func (o oracle) changedUnder(step *definition.Step, item *flow.Item) bool {
	return slices.ContainsFunc(o.log, func(e history.Entry) bool {
		return e.Type == history.DataChanged && e.Instance == int64(item.Instance) && e.Revision > item.Seat.Revision &&
			e.Author() != item.Assignee && step.Reviews.Overlaps(e.Changes.Paths())
	})
}

// disturbed reports whether a supervisor or a departure has had a say in who holds seats.
func (o oracle) disturbed() bool {
	return o.departures > 0 || slices.ContainsFunc(o.log, func(e history.Entry) bool { return e.Type == history.StepResolved })
}
