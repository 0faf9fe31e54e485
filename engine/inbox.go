package engine

import (
	"slices"

	"countersign/dal"
	"countersign/domain/flow"
	"countersign/domain/form"
)

// InboxFilter narrows an inbox. A zero field narrows nothing, but no states means the open items.
type InboxFilter struct {
	States          []flow.ItemState
	Kinds           []flow.ItemKind
	Workflow        string
	Overdue, Unread *bool
	Search          string
	// Data needs Workflow.
	Data []form.Condition
}

// InboxOrder is the order of an inbox.
type InboxOrder = dal.InboxOrder

// InboxCounts is how many open items one person has.
type InboxCounts = dal.InboxCounts

// Inbox returns a page of the viewer's work items. It costs one query, instances included.
func (v *View) Inbox(filter InboxFilter, order InboxOrder, request PageRequest) (Page[*Item], error) {
	after, err := start[dal.InboxKey](request)
	if err != nil {
		return Page[*Item]{}, err
	}
	query, err := v.inboxQuery(filter)
	if err != nil {
		return Page[*Item]{}, err
	}
	rows, err := v.engine.db.Inbox(v.ctx, query, order, after, request.Size+1)
	if err != nil {
		return Page[*Item]{}, err
	}
	page := pageOf(request, rows,
		func(row *dal.InboxRow) dal.InboxKey { return order.Key(&row.Item) },
		func() (int, error) { return v.engine.db.CountInbox(v.ctx, query) })
	page.LogCursor = v.logCursor
	return MapPage(page, func(row *dal.InboxRow) *Item { return v.adopt(&row.Instance).item(&row.Item) }), nil
}

func (v *View) inboxQuery(filter InboxFilter) (query dal.InboxQuery, err error) {
	query = dal.InboxQuery{
		Assignee: v.caller.User,
		States:   []flow.ItemState{flow.ItemOpen},
		Kinds:    distinct(filter.Kinds),
		Overdue:  filter.Overdue,
		Unread:   filter.Unread,
		Search:   filter.Search,
		Now:      v.now,
	}
	if len(filter.States) > 0 {
		query.States = slices.DeleteFunc(distinct(filter.States), flow.ItemState.Internal)
	}
	if err := checkSearch(filter.Search); err != nil {
		return query, err
	}
	if query.Data, err = v.dataFilter(filter.Workflow, filter.Data); err != nil {
		return query, err
	}
	query.Workflow, err = v.workflowFilter(filter.Workflow)
	return query, err
}

// InboxCounts counts the viewer's open items.
func (v *View) InboxCounts() (InboxCounts, error) {
	return memo(v, "inbox counts", func() (InboxCounts, error) {
		return v.engine.db.InboxCounts(v.ctx, v.caller.User, v.now)
	})
}
