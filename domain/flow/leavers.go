package flow

import (
	"countersign/domain/history"
	"countersign/domain/org"
)

// MoveFromLeaver moves an undecided item of someone who is deactivated to a successor, or with zero
// to their manager, as it always does on the actor's own request. If it cannot move, its run stalls.
// A revision goes to the initiator. The caller authorizes it; it does nothing if the assignee is
// active.
func (c *Command) MoveFromLeaver(id ItemID, successor org.UserID) (*Effects, error) {
	return c.onUndecided(id, func(m *machine, item *Item) error {
		leaver := item.Assignee
		if c.isActive(leaver) {
			return nil
		}
		entry := history.Entry{Note: c.nameOf(leaver) + " has left"}
		if item.Kind == KindRevision {
			m.passRevision(item, entry)
			return nil
		}
		step, run := m.place(item)
		if successor == 0 || m.instance.HasRequester(c.actor) {
			successor = c.directory.User(leaver).Manager
		}
		if m.admissionTo(step, run)(successor) != "" {
			m.vacate(run, item)
			m.proceed(step, run)
			return nil
		}
		m.move(item, candidate{successor, m.successorOf(leaver)}, sameDeadline, entry)
		return nil
	})
}

func (m *machine) passRevision(item *Item, entry history.Entry) {
	if initiator := m.instance.Initiator; m.isActive(initiator) {
		entry.Type, entry.Other = history.ItemTransferred, initiator
		m.closeRevision(ItemTransferred, entry)
		m.assignRevision(initiator, item.Seat.Revision)
	}
}

func (m *machine) successorOf(leaver org.UserID) string {
	return "Takes over from " + m.nameOf(leaver) + ", who has left"
}

// vacate takes an item from someone who has left. Its seat stays, and stalls the run.
func (m *machine) vacate(run *Run, item *Item) {
	m.cancel(item, "they have left")
	m.own(item).Seat.Vacant = true
	run.Tally.Vacant++
	m.changed = true
}
