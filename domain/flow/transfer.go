package flow

import (
	"cmp"

	"countersign/domain/definition"
	"countersign/domain/fault"
	"countersign/domain/history"
	"countersign/domain/org"
)

var errNoSeat = fault.New(fault.Forbidden, "only a decision or a task can be reassigned")

// Transfer moves a seat to someone else: the actor's own if its step allows that, or as a supervisor
// any undecided one, with the comment as the reason.
func (c *Command) Transfer(id ItemID, username, comment string) (*Effects, error) {
	return c.onItem(id, func(m *machine, item *Item) error {
		if err := m.mayTransfer(item); err != nil {
			return err
		}
		step, run := m.place(item)
		admission := m.admissionTo(step, run)
		to, err := c.person("to", username, m.delegation(step, admission))
		asHolder := m.mayAct(item, definition.ActionTransfer) == nil
		reassigns := !asHolder || (err != nil && comment != "" && m.rights().Supervisor)
		if reassigns {
			to, err = c.person("to", username, admission)
		}
		if err = cmp.Or(err, checkText("comment", comment, reassigns)); err != nil {
			return err
		}
		reason := "Transferred by " + c.nameOf(c.actor)
		if reassigns {
			reason = m.reassignedFrom(item.Assignee)
		}
		m.act(run)
		m.move(item, candidate{to, reason}, sameDeadline, history.Entry{Comment: comment})
		m.reportOpened(run.No)
		return nil
	})
}

func (m *machine) reassignedFrom(user org.UserID) string {
	return "Reassigned from " + m.nameOf(user) + " by " + m.nameOf(m.actor)
}

func (m *machine) mayTransfer(item *Item) error {
	if err := m.mayAct(item, definition.ActionTransfer); err == nil || !m.rights().Supervisor {
		return err
	}
	return m.mayReassign(item)
}

func (m *machine) mayReassign(item *Item) error {
	switch err := m.rights().MayOperate(); {
	case err != nil:
		return err
	case !item.Kind.HasSeat():
		return errNoSeat
	case !item.State.Undecided() && (!item.Seat.Vacant || !m.instance.Run(item.Run).State.Unfinished()):
		return errClosed
	default:
		return nil
	}
}

// HandOver reassigns one of from's undecided items to another person, for a supervisor. It does
// nothing if the item is no longer from's to decide, and refuses one that cannot move.
func (c *Command) HandOver(id ItemID, from, to org.UserID, reason string) (*Effects, error) {
	return c.onUndecided(id, func(m *machine, item *Item) error {
		if item.Assignee != from {
			return nil
		}
		if !c.isActive(c.actor) || !m.readable() {
			return errNoItem
		}
		if err := cmp.Or(m.mayReassign(item), checkReason(reason)); err != nil {
			return err
		}
		step, run := m.place(item)
		if why := m.admissionTo(step, run)(to); why != "" {
			return fault.At("to", "%s %s", c.nameOf(to), why)
		}
		m.act(run)
		m.move(item, candidate{to, m.reassignedFrom(from)}, sameDeadline, history.Entry{Comment: reason})
		return nil
	})
}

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

// MoveToSubstitute moves an item that is already open or waiting to its assignee's substitute. The
// caller authorizes it; it does nothing unless they are absent and the substitute may take it.
func (c *Command) MoveToSubstitute(id ItemID) (*Effects, error) {
	return c.onUndecided(id, func(m *machine, item *Item) error {
		if !item.Kind.HasSeat() || item.State == ItemQueued {
			return nil
		}
		step, run := m.place(item)
		absent := item.Assignee
		if substitute := m.substitute(step, run, absent); substitute != 0 {
			to := candidate{substitute, m.standsInFor(absent)}
			m.move(item, to, sameDeadline, history.Entry{Note: c.nameOf(absent) + " is absent"}).OnBehalfOf = absent
		}
		return nil
	})
}

// onUndecided runs an action on an item, unless it is a notice or has been decided by now.
func (c *Command) onUndecided(id ItemID, action func(*machine, *Item) error) (*Effects, error) {
	return c.perform(func() error {
		m, item := c.loadItem(id)
		if item == nil || item.Kind == KindNotice || !item.State.Undecided() {
			return nil
		}
		return action(m, item)
	})
}

type deadlinePolicy bool

const (
	sameDeadline  deadlinePolicy = true
	freshDeadline deadlinePolicy = false
)

// move transfers an undecided or vacant item, and returns the writable one that takes its place.
func (m *machine) move(item *Item, to candidate, policy deadlinePolicy, entry history.Entry) *Item {
	step, run := m.place(item)
	if item = m.own(item); item.Seat.Vacant {
		policy = freshDeadline
	}
	next := m.succeed(run, item, to)
	if next != item {
		if policy == sameDeadline {
			next.DueAt, next.Seat.Timer = item.DueAt, item.Seat.Timer
		}
		next.Seat.From = item.Assignee
		entry.Type, entry.Other = history.ItemTransferred, to.user
		m.setState(item, ItemTransferred, entry)
	}
	m.advanceSeat(step, run, next)
	m.proceed(step, run)
	return next
}

// reportOpened lists as created the items of a run that the command has shown for the first time.
func (m *machine) reportOpened(run int) {
	for _, saved := range m.effects.Items {
		item, unseen := saved.New, saved.Old == nil || saved.Old.State.Internal()
		if unseen && item.Instance == m.instance.ID && item.Run == run && item.asks() {
			m.effects.Created = append(m.effects.Created, item)
		}
	}
}
