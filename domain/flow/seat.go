package flow

import (
	"slices"

	"countersign/domain/definition"
	"countersign/domain/history"
	"countersign/domain/org"
)

// setState is the one way in which an item's visible state changes. It logs entry, with what that
// does to the assignee's inbox, and returns the writable item.
func (m *machine) setState(item *Item, state ItemState, entry history.Entry) *Item {
	item = m.own(item)
	wasInInbox := item.InInbox()
	if item.State.Internal() {
		item.CreatedAt = m.now
	}
	if state != ItemOpen && item.Seat.Timer != 0 {
		item.Seat.Timer = 0
		m.dropJob(JobDeadline, item.No)
	}
	item.State, item.Suspended = state, state.Undecided() && m.instance.State == Suspended
	if !state.Undecided() && item.ClosedAt.IsZero() {
		item.ClosedAt = m.now
	}
	if entry.Comment != "" && !entry.ByEngine {
		item.Comment = entry.Comment
	}
	m.changed = m.changed || item.Kind != KindNotice
	m.logItem(item, wasInInbox, entry)
	return item
}

// logItem logs a change to an item.
func (m *machine) logItem(item *Item, wasInInbox bool, entry history.Entry) {
	entry.Step, entry.Run, entry.Item, entry.Person = item.Step, item.Run, item.No, item.Assignee
	switch isInInbox := item.InInbox(); {
	case isInInbox && wasInInbox:
		entry.Inbox = history.Updated
	case isInInbox:
		entry.Inbox = history.Added
	case wasInInbox:
		entry.Inbox = history.Removed
	}
	m.logAside(entry)
}

// cancel closes an item if it is undecided. One that nobody has seen stays unseen.
func (m *machine) cancel(item *Item, why string) {
	switch item = m.current(item); {
	case item.State == ItemQueued:
		m.own(item).State = ItemUnasked
	case item.State.Undecided():
		m.setState(item, ItemCancelled, history.Entry{Type: history.ItemCancelled, ByEngine: true, Note: why})
	}
}

// holderOf returns the item that holds the seat which item belongs to.
func (m *machine) holderOf(item *Item) *Item {
	if item = m.current(item); item.isSigner() {
		return m.item(item.Seat.Holder)
	}
	return item
}

func (m *machine) signersOf(holder *Item) []*Item {
	signers := make([]*Item, len(holder.Seat.Signers))
	for i, no := range holder.Seat.Signers {
		signers[i] = m.item(no)
	}
	return signers
}

// seatVerdict returns what a holder and their signers come to together.
func seatVerdict(holder *Item, signers []*Item) verdict {
	switch {
	case slices.ContainsFunc(signers, func(signer *Item) bool { return signer.said(against) }):
		return against
	case holder.Seat.Verdict == inFavour && slices.ContainsFunc(signers, (*Item).pending):
		return undecided
	default:
		return holder.Seat.Verdict
	}
}

// advanceSeat brings the seat of an item up to date after any change to it: it counts the seat if it
// has decided, and otherwise opens, parks or reopens its items. The caller lets the run proceed.
func (m *machine) advanceSeat(step *definition.Step, run *Run, item *Item) {
	holder := m.holderOf(item)
	if holder.Seat.InQueue || holder.Seat.Counted != undecided {
		return
	}
	signers := m.signersOf(holder)
	if result := seatVerdict(holder, signers); result != undecided {
		for _, member := range append(signers, holder) {
			m.release(run, member, "an added signer rejected")
		}
		m.own(holder).Seat.Counted = result
		run.Tally.count(result, 1, holder.Seat.Veto)
		return
	}
	state := ItemOpen
	for _, signer := range signers {
		first := signer.Seat.Position != After
		if signer.State == ItemQueued && (first || holder.Seat.Verdict == inFavour) {
			m.ask(step, run, signer, ItemOpen)
		}
		if first && signer.pending() {
			state = ItemWaiting
		}
	}
	switch {
	case holder.State == ItemQueued:
		m.ask(step, run, holder, state)
	case holder.State == ItemOpen && state == ItemWaiting:
		m.clearDeadline(m.setState(holder, state, history.Entry{Type: history.ItemWaiting, ByEngine: true}))
	case holder.State == ItemWaiting && state == ItemOpen:
		m.startDeadline(step, m.setState(holder, state, history.Entry{Type: history.ItemReopened, ByEngine: true}))
	}
}

// release cancels an item that its seat no longer needs, and with it any vacancy.
func (m *machine) release(run *Run, item *Item, why string) {
	m.cancel(item, why)
	if m.current(item).Seat.Vacant {
		m.own(item).Seat.Vacant = false
		run.Tally.Vacant--
	}
}

// ask opens a queued item, for whoever can take it by now.
func (m *machine) ask(step *definition.Step, run *Run, item *Item, state ItemState) {
	item = m.own(item)
	if !m.isActive(item.Assignee) {
		manager := m.directory.User(item.Assignee).Manager
		if m.admissionTo(step, run)(manager) != "" {
			m.vacate(run, item)
			return
		}
		m.replaceUnseen(run, item, candidate{manager, m.successorOf(item.Assignee)})
	}
	m.standIn(step, run, item)
	m.assign(item, state)
	if state == ItemOpen {
		m.startDeadline(step, item)
	}
}

// substitute returns who takes an absent person's item in a run, or zero if it stays with them.
func (m *machine) substitute(step *definition.Step, run *Run, absent org.UserID) org.UserID {
	substitute := m.directory.Substitute(absent, m.now)
	if substitute == nil || m.admissionTo(step, run)(substitute.ID) != "" {
		return 0
	}
	return substitute.ID
}

// standIn gives a writable item that nobody has seen to its assignee's substitute, if there is one.
func (m *machine) standIn(step *definition.Step, run *Run, item *Item) {
	absent := item.Assignee
	if substitute := m.substitute(step, run, absent); substitute != 0 && substitute != item.Seat.From {
		m.replaceUnseen(run, item, candidate{substitute, m.standsInFor(absent)})
		item.OnBehalfOf = absent
	}
}

func (m *machine) standsInFor(absent org.UserID) string {
	return "Stands in for " + m.nameOf(absent) + ", who is absent"
}

func (m *machine) successorOf(leaver org.UserID) string {
	return "Takes over from " + m.nameOf(leaver) + ", who has left"
}

func (m *machine) replaceUnseen(run *Run, item *Item, to candidate) {
	m.logRun(run, history.Entry{Type: history.PersonReplaced, Person: item.Assignee, Other: to.user, Note: to.reason})
	item.Assignee, item.OnBehalfOf, item.Reason = to.user, 0, to.reason
}

// vacate takes an item from someone who has left. Its seat stays, and stalls the run.
func (m *machine) vacate(run *Run, item *Item) {
	m.cancel(item, "they have left")
	m.own(item).Seat.Vacant = true
	run.Tally.Vacant++
	m.changed = true
}

// succeed returns a queued item that takes the place of another in its seat. The caller closes the
// old one, and advances the seat. An item that nobody has seen succeeds itself.
func (m *machine) succeed(run *Run, old *Item, to candidate) *Item {
	old = m.own(old)
	if old.Seat.Vacant {
		old.Seat.Vacant = false
		run.Tally.Vacant--
	}
	if old.State.Internal() {
		if to.user != old.Assignee {
			old.Seat.Keepable = false
			m.replaceUnseen(run, old, to)
		}
		old.State, m.changed = ItemQueued, true
		return old
	}
	seat := old.Seat
	old.Seat.Gone = true
	next := m.create(Item{Kind: old.Kind, Assignee: to.user, Run: old.Run, Step: old.Step, Reason: to.reason, Seat: Seat{
		No: seat.No, Picked: seat.Picked, Veto: seat.Veto, Position: seat.Position, AddedBy: seat.AddedBy,
		Holder: seat.Holder, Signers: seat.Signers,
	}})
	if to.user == old.Assignee {
		next.OnBehalfOf = old.OnBehalfOf
	}
	for _, signer := range m.signersOf(next) {
		m.own(signer).Seat.Holder = next.No
	}
	if next.isSigner() {
		holder := m.own(m.holderOf(next))
		holder.Seat.Signers = append(without(holder.Seat.Signers, old.No), next.No)
	}
	return next
}

// dismiss takes an undecided signer off their seat, or an undecided holder's seat out of the run.
func (m *machine) dismiss(step *definition.Step, run *Run, item *Item, why string) {
	m.release(run, item, why)
	item = m.own(item)
	item.Seat.Gone, m.changed = true, true
	if item.isSigner() {
		holder := m.own(m.holderOf(item))
		holder.Seat.Signers = without(holder.Seat.Signers, item.No)
		return
	}
	m.dismissSigners(step, run, item, why)
	run.Tally.resize(step, -1, item.Seat.Veto)
	if item.Seat.InQueue {
		item.Seat.InQueue = false
		run.Tally.Queued--
	}
}

func (m *machine) dismissSigners(step *definition.Step, run *Run, holder *Item, why string) {
	for _, signer := range m.signersOf(m.current(holder)) {
		if signer.pending() {
			m.dismiss(step, run, signer, why)
		}
	}
}

// without returns a copy of list that lacks one value, and is nil if that leaves nothing.
func without[T comparable](list []T, value T) []T {
	var rest []T
	for _, entry := range list {
		if entry != value {
			rest = append(rest, entry)
		}
	}
	return rest
}
