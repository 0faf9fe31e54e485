package engine

import (
	"encoding/base64"
	"encoding/json"
	"slices"

	"countersign/domain/fault"
)

// The sizes of a page.
const (
	DefaultPageSize = 50
	MaxPageSize     = 200
)

// PageRequest asks for the entries that follow a cursor, or for the first ones.
type PageRequest struct {
	Size  int
	After string
}

// Page is a stretch of a list. What is seldom asked for is computed on demand.
type Page[T any] struct {
	Entries              []T
	HasNext, HasPrevious bool
	// Cursor returns the cursor of the entry at an index.
	Cursor func(index int) string
	// Total counts the whole list.
	Total func() (int, error)
	// LogCursor is a position in the log from before the page was read, if the list is live.
	LogCursor func() string
}

// MapPage returns page with each entry converted.
func MapPage[T, U any](page Page[T], convert func(T) U) Page[U] {
	entries := make([]U, len(page.Entries))
	for i, entry := range page.Entries {
		entries[i] = convert(entry)
	}
	return withEntries(page, entries)
}

// withEntries returns page with other entries in the place of its own.
func withEntries[T, U any](page Page[T], entries []U) Page[U] {
	return Page[U]{entries, page.HasNext, page.HasPrevious, page.Cursor, page.Total, page.LogCursor}
}

func (r PageRequest) checkSize() error {
	switch {
	case r.Size < 0:
		return fault.At("first", "the size of a page cannot be negative")
	case r.Size > MaxPageSize:
		return fault.New(fault.LimitExceeded, "a page holds at most %d entries", MaxPageSize)
	default:
		return nil
	}
}

// start checks the request, and returns the key of the last entry before the page, or nil.
func start[Key any](request PageRequest) (*Key, error) {
	if err := request.checkSize(); err != nil || request.After == "" {
		return nil, err
	}
	var key Key
	if !decodeCursor(request.After, &key) {
		return nil, fault.At("after", "is not a cursor of this list")
	}
	return &key, nil
}

// pageOf makes a page of entries, which hold one more than was asked for if more follow.
func pageOf[T, Key any](request PageRequest, entries []T, key func(T) Key, total func() (int, error)) Page[T] {
	return Page[T]{
		Entries:     entries[:min(len(entries), request.Size)],
		HasNext:     len(entries) > request.Size,
		HasPrevious: request.After != "",
		Cursor:      func(index int) string { return encodeCursor(key(entries[index])) },
		Total:       total,
	}
}

// pageIn takes a page out of a whole list that is in memory, sorted by key in the order of compare.
func pageIn[T, Key any](request PageRequest, list []T, key func(T) Key, compare func(a, b Key) int) (Page[T], error) {
	after, err := start[Key](request)
	if err != nil {
		return Page[T]{}, err
	}
	rest := list
	if after != nil {
		index, found := slices.BinarySearchFunc(list, *after, func(entry T, after Key) int { return compare(key(entry), after) })
		if found {
			index++
		}
		rest = list[index:]
	}
	return pageOf(request, rest, key, func() (int, error) { return len(list), nil }), nil
}

func encodeCursor(key any) string {
	text, err := json.Marshal(key)
	if err != nil {
		panic(err)
	}
	return base64.RawURLEncoding.EncodeToString(text)
}

func decodeCursor(cursor string, key any) bool {
	text, err := base64.RawURLEncoding.DecodeString(cursor)
	return err == nil && json.Unmarshal(text, key) == nil
}
