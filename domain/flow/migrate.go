package flow

import (
	"cmp"
	"fmt"
	"slices"

	"countersign/domain/access"
	"countersign/domain/definition"
	"countersign/domain/fault"
	"countersign/domain/history"
)

// Migrate moves a running or suspended instance to a newer definition of its workflow, for a
// supervisor. If it cannot move, the refusal says why; for a dry run, discard the effects.
func (c *Command) Migrate(id InstanceID, to *definition.Definition, reason string) (*Effects, error) {
	return c.onInstance(id, func(m *machine) error {
		if err := m.mayOperate(); err != nil {
			return err
		}
		if to.Workflow != m.def.Workflow || to.Version <= m.def.Version {
			return fault.New(fault.Conflict, "the request runs on version %d, and can only move to a newer one", m.def.Version)
		}
		if err := cmp.Or(m.checkRunningSteps(to), checkReason(reason)); err != nil {
			return err
		}
		converted, err := m.data().Convert(to.Form)
		if err != nil {
			return err
		}
		m.personActed()
		m.log(history.Entry{Type: history.InstanceMigrated, Note: fmt.Sprintf("version %d", to.Version), Comment: reason})
		m.route.Dropped = access.Dropped(m.def, to, m.route.Dropped)
		outrun := m.markOutrun()
		m.moveRoute(to)
		for _, id := range outrun {
			if step := to.Step(id); step != nil && m.position(step) < 0 {
				return fault.New(fault.Conflict, "the step %s must be gone through again after an edit, but has moved in version %d", id, to.Version)
			}
		}
		m.replaceData(converted)
		if err := m.recompute(author{user: c.actor, reason: reason}); err != nil {
			return err
		}
		if m.route.Revising == 0 {
			if err := m.shortcomings(m.data()).Err(); err != nil {
				return err
			}
		}
		for _, run := range m.route.Runs {
			if m.instance.State == Running && run.Child == 0 {
				m.catchUp(run)
			}
		}
		return nil
	})
}

// markOutrun marks and returns the steps that edits have outrun so far, which the conditions of
// another version might no longer show.
func (m *machine) markOutrun() (steps []string) {
	for i := range m.route.Way {
		v := &m.route.Way[i]
		if v.Outrun = m.outrun(m.def.Step(v.Step), *v); v.Outrun != "" {
			steps = append(steps, v.Step)
		}
	}
	return steps
}

func (m *machine) checkRunningSteps(to *definition.Definition) error {
	for _, run := range m.route.Runs {
		if !run.State.Unfinished() {
			continue
		}
		old, step := m.stepOf(run), to.Step(run.Step)
		var why string
		switch {
		case step == nil:
			why = "is not in"
		case !sameKind(old, step):
			why = "is of another type in"
		case !samePlace(old, step):
			why = "is in other blocks or branches in"
		case run.Tally.Seats > 0 && needed(step, run.Tally.Seats) > run.Tally.Seats:
			why = "has fewer people than its vote needs in"
		default:
			continue
		}
		return fault.New(fault.Conflict, "the running step %s %s version %d", run.Step, why, to.Version)
	}
	return nil
}

func sameKind(a, b *definition.Step) bool {
	return a.Type == b.Type && a.Engine == b.Engine && (a.Message == "") == (b.Message == "")
}

// samePlace reports whether two versions of a step have the same blocks around them. The branch of a
// choice may differ, as no run remembers it.
func samePlace(a, b *definition.Step) bool {
	for ; a.Parent != nil && b.Parent != nil; a, b = a.Parent, b.Parent {
		if a.Parent.ID != b.Parent.ID || a.Parent.Type != b.Parent.Type ||
			(a.Parent.Type == definition.Parallel && matchBranches(a.Parent, b.Parent)[b.Branch] != a.Branch) {
			return false
		}
	}
	return a.Parent == nil && b.Parent == nil
}

// matchBranches returns, for each branch of a block's new version, the old one that it continues,
// or -1. Branches have no ids, so they are known by their steps, and failing that by their place.
func matchBranches(old, block *definition.Step) []int {
	matches := slices.Repeat([]int{-1}, len(block.Branches))
	for i, branch := range block.Branches {
		for was, former := range old.Branches {
			shared := slices.ContainsFunc(branch.Steps, func(step *definition.Step) bool {
				return slices.ContainsFunc(former.Steps, func(other *definition.Step) bool { return other.ID == step.ID })
			})
			if shared && matches[i] < 0 && !slices.Contains(matches, was) {
				matches[i] = was
			}
		}
	}
	for i := range min(len(matches), len(old.Branches)) {
		if matches[i] < 0 && !slices.Contains(matches, i) {
			matches[i] = i
		}
	}
	return matches
}

// moveRoute puts the instance on another definition. Its runs stay; the way loses the steps that are
// gone or have moved to another block.
func (m *machine) moveRoute(to *definition.Definition) {
	way := slices.DeleteFunc(m.route.Way, func(v visit) bool {
		old, step := m.def.Step(v.Step), to.Step(v.Step)
		return step == nil || !sameKind(old, step) || !samePlace(old, step)
	})
	for _, run := range m.route.Runs {
		switch step := to.Step(run.Step); {
		case run.Definition != 0:
		case step == nil || !sameKind(m.def.Step(run.Step), step):
			run.Definition, run.Standing, run.Void = m.def.ID, false, true
		case run.Branches != nil:
			branches := make([]branchState, len(step.Branches))
			for i, was := range matchBranches(m.def.Step(run.Step), step) {
				if was >= 0 {
					branches[i] = run.Branches[was]
				}
			}
			run.Branches = branches
		case run.Tally.Seats > 0 && run.State.Unfinished():
			run.Tally.Needed = needed(step, run.Tally.Seats)
		}
	}
	m.def, m.instance.Definition, m.route.Migrated, m.route.Way = to, to.ID, true, nil
	m.retrace(way)
	m.keepAwaited(func(*definition.Step) bool { return true })
}

// retrace lays visits on an empty way in the order of the new definition, so that a look back still
// guards those that have changed places. It leaves out the steps that now lie ahead of the route.
func (m *machine) retrace(visits []visit) {
	for _, v := range visits {
		step := m.def.Step(v.Step)
		ahead := slices.ContainsFunc(visits, func(other visit) bool { return m.mayGoOnTo(other, step) })
		if ahead || (step.Parent != nil && m.position(step.Parent) < 0) {
			continue
		}
		at := slices.IndexFunc(m.route.Way, func(laid visit) bool { return precedes(step, m.def.Step(laid.Step)) })
		if at < 0 {
			at = len(m.route.Way)
		}
		m.route.Way = slices.Insert(m.route.Way, at, v)
	}
}

// mayGoOnTo reports whether the route can come to a step from a visit that is running, or that a
// recall can bring back within its block.
func (m *machine) mayGoOnTo(from visit, step *definition.Step) bool {
	run := m.instance.Run(from.Run)
	return run != nil && precedes(m.def.Step(from.Step), step) &&
		(run.State.Unfinished() || (run.CutBy != 0 && step.Within(m.stepOf(m.instance.Run(run.CutBy)))))
}
