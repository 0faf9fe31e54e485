package model

import "countersign/engine"

// Connection is a page of a list.
type Connection[T any] struct {
	page engine.Page[T]
}

// Edge is an entry of a [Connection] with its cursor.
type Edge[T any] struct {
	Cursor string
	Node   T
}

// PageInfo says where a page stands in its list.
type PageInfo struct {
	HasNextPage, HasPreviousPage bool
	StartCursor, EndCursor       *string
}

// NewConnection turns the entries of a page into objects.
func NewConnection[Entry, T any](page engine.Page[Entry], object func(Entry) T) *Connection[T] {
	return &Connection[T]{engine.MapPage(page, object)}
}

// PageRequest reads the arguments `first` and `after`.
func PageRequest(first *int, after *string) engine.PageRequest {
	if first == nil {
		return engine.PageRequest{Size: engine.DefaultPageSize, After: Value(after)}
	}
	return engine.PageRequest{Size: *first, After: Value(after)}
}

func (c *Connection[T]) Nodes() []T { return c.page.Entries }

func (c *Connection[T]) Edges() []*Edge[T] {
	edges := make([]*Edge[T], len(c.page.Entries))
	for i, node := range c.page.Entries {
		edges[i] = &Edge[T]{Cursor: c.page.Cursor(i), Node: node}
	}
	return edges
}

func (c *Connection[T]) PageInfo() *PageInfo {
	info := &PageInfo{HasNextPage: c.page.HasNext, HasPreviousPage: c.page.HasPrevious}
	if count := len(c.page.Entries); count > 0 {
		info.StartCursor, info.EndCursor = new(c.page.Cursor(0)), new(c.page.Cursor(count-1))
	}
	return info
}

func (c *Connection[T]) TotalCount() (int, error) { return c.page.Total() }

func (c *Connection[T]) LogCursor() string { return c.page.LogCursor() }
