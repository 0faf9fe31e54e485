package flow

import (
	"cmp"

	"countersign/domain/access"
	"countersign/domain/definition"
	"countersign/domain/fault"
	"countersign/domain/form"
	"countersign/domain/history"
	"countersign/domain/org"
)

// Update is a change to an instance's data.
type Update struct {
	Data map[string]any
	// Revision is the data revision that the person saw, or zero.
	Revision int
	// Reason is required of a supervisor.
	Reason string
}

var (
	errNotRevising = fault.New(fault.Conflict, "the request is neither a draft nor sent back")
	errNotDraft    = fault.New(fault.Conflict, "the request has been submitted, and can only be withdrawn")
	errApproved    = fault.New(fault.Conflict, "it is too late to withdraw: someone has approved")
)

// Edit changes data: a requester's in a draft or a revision, or a supervisor's with a reason.
func (c *Command) Edit(id InstanceID, update Update) (*Effects, error) {
	return c.onInstance(id, func(m *machine) error {
		editable, err := m.rights().MayEdit(m.def)
		if err != nil {
			return err
		}
		merged, err := m.mergeOwn(update.Data, editable, m.hidden())
		err = inOrder(err, cmp.Or(m.mustBeEditable(), m.checkRevision(update.Revision)))
		if err = cmp.Or(err, checkText("reason", update.Reason, m.rights().Supervisor)); err != nil {
			return err
		}
		m.personActed()
		return m.revise(merged, author{user: c.actor, reason: update.Reason})
	})
}

func (m *machine) mustBeEditable() error {
	if m.rights().Supervisor {
		return m.mustBeUnderWay()
	}
	return m.mustBeWithRequesters()
}

func (m *machine) mustBeWithRequesters() error {
	switch {
	case m.instance.State == Draft:
		return nil
	case m.route.Revising == 0:
		return cmp.Or(m.mustRun(), errNotRevising)
	default:
		return m.mustRun()
	}
}

// Submit submits a draft, or resubmits a request that was sent back, after an optional update.
func (c *Command) Submit(id InstanceID, data map[string]any, comment string) (*Effects, error) {
	return c.onInstance(id, func(m *machine) error {
		refusal := m.maySubmit()
		if fault.CodeOf(refusal) == fault.Forbidden {
			return refusal
		}
		merged, err := m.mergeOwn(data, m.def.Start.Edit, m.hidden())
		if err = cmp.Or(inOrder(err, refusal), checkComment(comment)); err != nil {
			return err
		}
		by := author{user: c.actor}
		if err := cmp.Or(m.revise(merged, by), m.recompute(by), m.shortcomings(m.data()).Err()); err != nil {
			return err
		}
		m.personActed()
		m.closeRevision(ItemDone, history.Entry{Type: history.ItemCompleted})
		m.submit(history.Entry{Comment: comment})
		return nil
	})
}

// maySubmit holds a draft to what the workflow allows now, as it is no instance to anyone else yet.
func (m *machine) maySubmit() error {
	if err := m.rights().MayRevise(); err != nil || m.instance.State != Draft {
		return cmp.Or(err, m.mustBeWithRequesters())
	}
	current, retired := m.currentDefinition(m.def.Key)
	initiator := m.instance.Initiator
	switch {
	case !access.MayInitiate(m.directory, current, initiator):
		return errMayNotStart
	case m.actor != initiator && !access.MaySubmitFor(m.directory, current, m.actor, initiator):
		return errNotOnBehalf
	case retired:
		return errRetired
	default:
		return nil
	}
}

// DeleteDraft deletes a draft for one of its requesters.
func (c *Command) DeleteDraft(id InstanceID) (*Effects, error) {
	return c.onInstance(id, func(m *machine) error {
		if err := m.mayDelete(); err != nil {
			return err
		}
		c.effects.Deleted = m.stored
		m.logAside(history.Entry{Type: history.InstanceDeleted})
		return nil
	})
}

func (m *machine) mayDelete() error {
	if err := m.rights().MayRevise(); err != nil || m.instance.State == Draft {
		return err
	}
	return errNotDraft
}

// Withdraw ends an instance for one of its requesters. The reason is optional.
func (c *Command) Withdraw(id InstanceID, reason string) (*Effects, error) {
	return c.onInstance(id, func(m *machine) error {
		if err := cmp.Or(m.mayWithdraw(), checkText("reason", reason, false)); err != nil {
			return err
		}
		m.end(Withdrawn, history.Entry{Comment: reason})
		return nil
	})
}

func (m *machine) mayWithdraw() error {
	revising := m.route.Revising != 0
	err := cmp.Or(m.rights().MayWithdraw(m.def, m.instance.Parent.Instance != 0, revising), m.mustRun())
	if err == nil && !revising && m.def.Withdraw == definition.WithdrawUntilApproved && m.route.Approvals > 0 {
		return errApproved
	}
	return err
}

// openRevision gives the request back to whoever submitted it, or to its initiator if they have left.
func (m *machine) openRevision() {
	assignee := m.instance.Submitter
	if !m.isActive(assignee) && m.isActive(m.instance.Initiator) {
		assignee = m.instance.Initiator
	}
	m.assignRevision(assignee, m.instance.DataRevision)
}

func (m *machine) assignRevision(assignee org.UserID, sentBackAt int) {
	item := m.create(Item{
		Kind: KindRevision, Assignee: assignee, Reason: "The request was sent back", Seat: Seat{Revision: sentBackAt},
	})
	m.route.Revising = item.No
	m.assign(item, ItemOpen)
}

func (m *machine) closeRevision(state ItemState, entry history.Entry) {
	if m.route.Revising != 0 {
		m.setState(m.item(m.route.Revising), state, entry)
		m.route.Revising = 0
	}
}

// canEdit returns what the actor may change now, by an edit or with a decision.
func (m *machine) canEdit() form.Editable {
	var paths form.Editable
	add := func(editable form.Editable) {
		for _, path := range editable {
			if !paths.Has(path) {
				paths = append(paths, path)
			}
		}
	}
	if editable, err := m.rights().MayEdit(m.def); err == nil && m.mustBeEditable() == nil {
		add(editable)
	}
	for _, item := range m.items(ItemFilter{Assignee: m.actor, Undecided: true}) {
		if m.mustBeOpen(item) == nil {
			editable, _ := m.holding(item).Editable()
			add(editable)
		}
	}
	return paths
}
