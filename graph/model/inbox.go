package model

import (
	"countersign/engine"
	"countersign/internal/publicid"
)

// InboxCounts is how many open items the viewer has.
type InboxCounts struct {
	ID string
	engine.InboxCounts
}

// CountInbox counts the viewer's open items.
func CountInbox(view *engine.View) (*InboxCounts, error) {
	counts, err := view.InboxCounts()
	return &InboxCounts{ID: publicid.InboxCountsPrefix.Format(int64(view.Viewer().ID)), InboxCounts: counts}, err
}

// InboxChange is one change to the viewer's open inbox.
type InboxChange struct{ change *engine.InboxChange }

// NewInboxChange wraps change.
func NewInboxChange(change *engine.InboxChange) *InboxChange { return &InboxChange{change} }

func (c *InboxChange) Cursor() string                { return c.change.Cursor }
func (c *InboxChange) Kind() InboxChangeKind         { return c.change.Kind }
func (c *InboxChange) WorkItemID() string            { return publicid.Item(c.change.Item) }
func (c *InboxChange) Counts() (*InboxCounts, error) { return CountInbox(c.change.View) }

func (c *InboxChange) WorkItem() (*WorkItem, error) {
	item, err := c.change.View.Item(c.change.Item)
	return NewWorkItem(item), err
}
