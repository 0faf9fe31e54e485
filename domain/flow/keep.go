package flow

import (
	"countersign/domain/definition"
	"countersign/domain/history"
	"countersign/domain/org"
)

// keepEarlier keeps, for those writable holders who have one, an earlier approval that spares them
// being asked: through the step's `reviews`, or the workflow's `skipRepeats`.
func (m *machine) keepEarlier(step *definition.Step, run *Run, holders []*Item) {
	reviewed, repeats := m.reviewedRun(step, run), m.skipsRepeats(step)
	if run.Ask || (reviewed == 0 && !repeats) || len(m.missing(step.Require)) > 0 {
		return
	}
	// One seat's turn must not load every other seat.
	var all map[org.UserID]*Item
	earlier := func(user org.UserID) *Item {
		if len(holders) == 1 {
			return m.earlierApprovals(step, reviewed, repeats, user)[user]
		}
		if all == nil {
			all = m.earlierApprovals(step, reviewed, repeats, 0)
		}
		return all[user]
	}
	for _, holder := range holders {
		if !holder.Seat.Keepable || holder.State != ItemQueued {
			continue
		}
		if earlier(holder.Assignee) == nil {
			if substitute := m.substitute(step, run, holder.Assignee); substitute == 0 || earlier(substitute) == nil {
				continue
			}
			m.standIn(step, run, holder)
		}
		m.keep(holder, earlier(holder.Assignee))
		m.advanceSeat(step, run, holder)
	}
}

// reviewedRun returns the run whose approvals a step's `reviews` can keep, or zero.
func (m *machine) reviewedRun(step *definition.Step, current *Run) int {
	if step.Reviews == nil {
		return 0
	}
	run := m.route.latest(step.ID, func(run *Run) bool { return run != current && run.State != RunCancelled })
	if run == nil || run.State != RunApproved {
		return 0
	}
	return run.No
}

func (m *machine) skipsRepeats(step *definition.Step) bool {
	return m.def.SkipRepeats && step.Type == definition.Approval && len(step.Edit) == 0 && len(step.Require) == 0
}

// earlierApprovals returns the approvals that can be kept in a step, of one user or with zero of all.
func (m *machine) earlierApprovals(step *definition.Step, reviewed int, repeats bool, user org.UserID) map[org.UserID]*Item {
	filter := ItemFilter{Run: reviewed, Assignee: user}
	if repeats {
		filter.Run = 0
	}
	approvals := map[org.UserID]*Item{}
	for _, item := range m.items(filter) {
		seat := &item.Seat
		switch {
		case !item.approves() || seat.Counted == against:
		case item.Run == reviewed && !m.route.changed(step.Reviews, seat.Revision, nil):
			approvals[item.Assignee] = item
		case repeats && item.State == ItemApproved && item.Step != step.ID && approvals[item.Assignee] == nil &&
			seat.Revision == m.instance.DataRevision && seat.Undoings == m.route.Undoings:
			approvals[item.Assignee] = item
		}
	}
	return approvals
}

// keep closes a writable item that nobody has seen with an earlier one's decision.
func (m *machine) keep(item, earlier *Item) {
	item.Seat.Verdict, item.Seat.Revision, item.Seat.Lapsed = earlier.Seat.Verdict, earlier.Seat.Revision, earlier.Seat.Lapsed
	item.Seat.Repeats = earlier.Seat.Repeats
	why := "their earlier decision stands"
	if earlier.Step != item.Step {
		item.Seat.Repeats = earlier.No
		why = "they have approved “" + m.holding(earlier).Step.Name + "”, and nothing has changed since"
	}
	m.setState(item, ItemKept, history.Entry{Type: history.ItemKept, ByEngine: true, Note: why, Revision: earlier.Seat.Revision})
}
