package flow

import (
	"slices"

	"countersign/domain/definition"
	"countersign/domain/expression"
	"countersign/domain/history"
	"countersign/domain/org"
	"countersign/domain/selector"
)

// What bars someone from a step, as the end of a sentence about them.
const (
	barInactive  = "is deactivated"
	barRequester = "is a requester, and nobody approves their own request"
	barExcepted  = "is excepted from this step"
	barSeated    = "already has a seat or an open item in this step"
	barDelegates = "is not among those to whom this step may be passed"
)

// candidate is someone whom a step picks, and why.
type candidate struct {
	user   org.UserID
	reason string
}

// panel is whom a step picks, and whom it would have but for a bar.
type panel struct {
	people, dropped []candidate
}

func (p panel) set() map[org.UserID]bool {
	set := make(map[org.UserID]bool, len(p.people))
	for _, c := range p.people {
		set[c.user] = true
	}
	return set
}

func (m *machine) scope() selector.Scope {
	return selector.Scope{Directory: m.directory, Initiator: m.instance.Initiator, Instance: m}
}

// imagined is an instance whose selectors read other data than it has.
type imagined struct {
	*machine
	env *expression.Env
}

func (i imagined) Env() *expression.Env { return i.env }

func (m *machine) scopeIn(env *expression.Env) selector.Scope {
	scope := m.scope()
	scope.Instance = imagined{m, env}
	return scope
}

// DecidedBy implements [selector.Instance]. A run that is still finding its people does not count,
// so that a step can except those who decided it last time.
func (m *machine) DecidedBy(step *definition.Step) []org.UserID {
	run := m.route.latest(step.ID, func(run *Run) bool { return !run.State.Unfinished() || run.Tally.Seats > 0 })
	if run == nil || run.Void {
		return nil
	}
	return m.approvers(run)
}

// approvers returns those who approved or completed a run.
func (m *machine) approvers(run *Run) []org.UserID {
	var people []org.UserID
	for _, item := range m.items(ItemFilter{Run: run.No}) {
		if item.approves() {
			people = append(people, item.Assignee)
		}
	}
	return people
}

// panel picks a step's people: its assignees, or else its fallback, less those who are barred.
func (m *machine) panel(step *definition.Step, scope selector.Scope) (panel, error) {
	var p panel
	excepted, err := scope.Matcher(step.Except)
	if err != nil {
		return p, err
	}
	for _, selectors := range [...]definition.Selectors{step.Assignees, step.Fallback} {
		picks, err := scope.Resolve(selectors)
		if err != nil {
			return panel{}, err
		}
		m.screen(&p, step, picks, excepted)
		if len(p.people) > 0 {
			break
		}
	}
	return p, nil
}

func (m *machine) screen(p *panel, step *definition.Step, picks []selector.Pick, excepted func(org.UserID) bool) {
	var requesters []org.UserID
	var by *definition.Selector
	var reason string
	p.people = make([]candidate, 0, len(picks))
	for _, pick := range picks {
		if pick.By != by {
			by, reason = pick.By, selector.Reason(pick.By)
		}
		bar := m.bar(step, pick.User, excepted)
		if bar == "" {
			p.people = append(p.people, candidate{pick.User, reason})
			continue
		}
		if p.dropped = append(p.dropped, candidate{pick.User, bar}); bar == barRequester {
			requesters = append(requesters, pick.User)
		}
	}
	if len(requesters) < len(picks) {
		return
	}
	for _, requester := range requesters {
		manager := m.managerAbove(requester)
		switch seated := func(c candidate) bool { return c.user == manager }; {
		case manager == 0 || slices.ContainsFunc(p.people, seated):
		case excepted(manager):
			p.dropped = append(p.dropped, candidate{manager, barExcepted})
		default:
			p.people = append(p.people, candidate{manager, "Manager of " + m.nameOf(requester) + ", who is a requester"})
		}
	}
}

// managerAbove returns a requester's manager, or the next one up if that is the other requester.
func (m *machine) managerAbove(requester org.UserID) org.UserID {
	for manager := range m.directory.Managers(requester) {
		if !m.instance.HasRequester(manager.ID) {
			if manager.Selectable() {
				return manager.ID
			}
			break
		}
	}
	return 0
}

// bar says what keeps someone from any work item of a step, or is empty.
func (m *machine) bar(step *definition.Step, user org.UserID, excepted func(org.UserID) bool) string {
	switch {
	case step.Type == definition.Approval && !step.AllowSelf && m.instance.HasRequester(user):
		return barRequester
	case excepted(user):
		return barExcepted
	default:
		return ""
	}
}

// exceptions returns the test of a step's `except`. If that cannot be evaluated, it bars everyone.
func (m *machine) exceptions(step *definition.Step) func(org.UserID) bool {
	excepted, err := m.scope().Matcher(step.Except)
	if err != nil {
		return func(org.UserID) bool { return true }
	}
	return excepted
}

// admission returns what keeps someone from joining a run, however they would come to it.
func (m *machine) admission(step *definition.Step, seated func(org.UserID) bool) objection {
	excepted := m.exceptions(step)
	return func(user org.UserID) string {
		if !m.isActive(user) {
			return barInactive
		}
		if bar := m.bar(step, user, excepted); bar != "" {
			return bar
		}
		if seated(user) {
			return barSeated
		}
		return ""
	}
}

// admissionTo is [machine.admission] for a few people, whose items it loads one by one.
func (m *machine) admissionTo(step *definition.Step, run *Run) objection {
	return m.admission(step, func(user org.UserID) bool {
		return slices.ContainsFunc(m.items(ItemFilter{Run: run.No, Assignee: user}), (*Item).seats)
	})
}

// delegation narrows an admission to those whom a holder may transfer to or add.
func (m *machine) delegation(step *definition.Step, admission objection) objection {
	delegate, err := m.scope().Matcher(step.Delegates)
	return func(user org.UserID) string {
		if why := admission(user); why != "" || (err == nil && delegate(user)) {
			return why
		}
		return barDelegates
	}
}

func (m *machine) logDropped(run *Run, p panel) {
	for _, c := range p.dropped {
		m.logRun(run, history.Entry{Type: history.PersonDropped, Person: c.user, Note: m.nameOf(c.user) + " " + c.reason})
	}
}
