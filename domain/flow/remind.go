package flow

import (
	"cmp"
	"slices"

	"countersign/domain/fault"
	"countersign/domain/history"
)

var (
	errNoReminder      = fault.New(fault.Forbidden, "nobody is reminded of a notice, or of their own work item")
	errNobodyToRemind  = fault.New(fault.Conflict, "the request is not waiting for anyone")
	errRemindedAlready = fault.New(fault.LimitExceeded, "a reminder may be sent at most once an hour for each work item")
)

// Comment adds a comment, with or without documents, for anyone who reads the instance in full.
func (c *Command) Comment(id InstanceID, remark Remark) (*Effects, error) {
	return c.onInstance(id, func(m *machine) error {
		if err := m.rights().MayDiscuss(); err != nil {
			return err
		}
		entry, err := m.takeRemark(history.InstanceCommented, remark, len(remark.Documents) == 0)
		m.logAside(entry)
		return err
	})
}

// Copy sends a notice to people, who then see at most what the actor sees.
func (c *Command) Copy(id InstanceID, usernames []string, comment string) (*Effects, error) {
	return c.onInstance(id, func(m *machine) error {
		if err := m.mayCopy(); err != nil {
			return err
		}
		people, err := c.people(usernames, noObjection)
		if err = cmp.Or(err, checkComment(comment)); err != nil {
			return err
		}
		m.log(history.Entry{Type: history.InstanceCopied, Comment: comment})
		copied := Item{Kind: KindNotice, Reason: "Copied by " + c.nameOf(c.actor), Comment: comment, Seat: Seat{Hidden: m.hidden()}}
		for _, copied.Assignee = range people {
			m.assign(m.create(copied), ItemOpen)
		}
		m.reportOpened(0)
		return nil
	})
}

func (m *machine) mayCopy() error {
	if err := m.rights().MayDiscuss(); err != nil || m.instance.State != Draft {
		return err
	}
	return errDraft
}

// Remind reminds everyone whom the instance is waiting for, but for those reminded within the hour.
func (c *Command) Remind(id InstanceID, comment string) (*Effects, error) {
	return c.onInstance(id, func(m *machine) error {
		items, err := m.remindable()
		if err = cmp.Or(err, checkComment(comment)); err != nil {
			return err
		}
		for _, item := range items {
			m.remind(item, comment)
		}
		return nil
	})
}

// RemindItem reminds the assignee of one open item.
func (c *Command) RemindItem(id ItemID, comment string) (*Effects, error) {
	return c.onItem(id, func(m *machine, item *Item) error {
		if err := cmp.Or(m.mayRemind(item), checkComment(comment)); err != nil {
			return err
		}
		m.remind(item, comment)
		return nil
	})
}

func (m *machine) remindable() ([]*Item, error) {
	if err := cmp.Or(m.rights().MayRemind(), m.mustRun()); err != nil {
		return nil, err
	}
	refusal := errNobodyToRemind
	items := slices.DeleteFunc(m.items(ItemFilter{Undecided: true}), func(item *Item) bool {
		err := m.mayRemind(item)
		if fault.CodeOf(err) == fault.LimitExceeded {
			refusal = err
		}
		return err != nil
	})
	if len(items) == 0 {
		return nil, refusal
	}
	return items, nil
}

func (m *machine) mayRemind(item *Item) error {
	if item.Kind == KindNotice || item.Assignee == m.actor {
		return errNoReminder
	}
	switch err := m.rights().MayRemind(); {
	case err != nil:
		return err
	case m.now.Before(item.Seat.Reminded.Time().Add(ReminderInterval)):
		return cmp.Or(m.mustBeOpen(item), errRemindedAlready)
	default:
		return m.mustBeOpen(item)
	}
}

func (m *machine) remind(item *Item, comment string) {
	item = m.own(item)
	item.Seat.Reminded = stamp(m.now)
	m.logItem(item, true, history.Entry{Type: history.ItemReminded, Comment: comment})
}

// MarkRead records that the assignee has read an item. A notice is then done. Repeating it changes
// nothing.
func (c *Command) MarkRead(id ItemID) (*Effects, error) {
	return c.onItem(id, func(m *machine, item *Item) error {
		if item.Assignee != c.actor {
			return errNotYours
		}
		if !item.ReadAt.IsZero() {
			return nil
		}
		item = m.own(item)
		item.ReadAt = c.now
		if entry := (history.Entry{Type: history.ItemRead}); item.Kind == KindNotice {
			m.setState(item, ItemDone, entry)
		} else {
			m.logItem(item, item.InInbox(), entry)
		}
		return nil
	})
}
