package engine

import (
	"iter"
	"slices"
	"time"

	"countersign/dal"
	"countersign/domain/fault"
	"countersign/domain/flow"
	"countersign/domain/history"
)

// LogFilter narrows the log. A zero field narrows nothing.
type LogFilter struct {
	Instance     flow.InstanceID
	Workflow     string
	Actor        string
	Types        []history.Type
	Since, Until time.Time
}

// LogPageRequest asks for entries between two cursors: the first of them, or the last.
type LogPageRequest struct {
	PageRequest
	Before  string
	FromEnd bool
}

type entries = iter.Seq2[history.Entry, error]

// Log returns a page of the entries that the viewer reads, oldest first.
func (v *View) Log(filter LogFilter, request LogPageRequest) (Page[*LogEntry], error) {
	query, err := v.logQuery(filter)
	if err != nil {
		return Page[*LogEntry]{}, err
	}
	reader, err := v.reader()
	if err != nil {
		return Page[*LogEntry]{}, err
	}
	query.Viewer = &reader
	return v.logInTable(query, request)
}

func (v *View) logQuery(filter LogFilter) (query dal.LogQuery, err error) {
	query = dal.LogQuery{Instance: filter.Instance, Types: distinct(filter.Types), Since: filter.Since, Until: filter.Until}
	if query.Workflow, err = v.workflowFilter(filter.Workflow); err != nil {
		return query, err
	}
	query.Author, err = v.userFilter(filter.Actor)
	return query, err
}

// Log returns a page of the instance's entries, which is empty unless the viewer reads them.
func (i *Instance) Log(request LogPageRequest) (Page[*LogEntry], error) {
	v := i.view
	switch all, err := i.readsAll(); {
	case err != nil:
		return Page[*LogEntry]{}, err
	case !all:
		return v.logInMemory(nil, request)
	case !i.isSmall():
		return v.logInTable(dal.LogQuery{Instance: i.ID}, request)
	}
	log, err := v.logs.load(i.ID, v.smallIDs, func(ids []flow.InstanceID) (map[flow.InstanceID][]history.Entry, error) {
		return v.engine.db.LogsOf(v.ctx, ids)
	})
	if err != nil {
		return Page[*LogEntry]{}, err
	}
	return v.logInMemory(log, request)
}

func (v *View) logInTable(query dal.LogQuery, request LogPageRequest) (Page[*LogEntry], error) {
	page, err := v.logPage(query, request, func(q dal.LogQuery) entries { return v.engine.db.Log(v.ctx, q) })
	page.Total = func() (int, error) { return v.engine.db.CountLog(v.ctx, query) }
	return page, err
}

func (v *View) logInMemory(log []history.Entry, request LogPageRequest) (Page[*LogEntry], error) {
	page, err := v.logPage(dal.LogQuery{}, request, func(q dal.LogQuery) entries {
		order := slices.All(log)
		if q.Backward {
			order = slices.Backward(log)
		}
		return func(yield func(history.Entry, error) bool) {
			for _, entry := range order {
				if q.Matches(&entry) && !yield(entry, nil) {
					return
				}
			}
		}
	})
	page.Total = func() (int, error) { return len(log), nil }
	return page, err
}

func (v *View) logPage(query dal.LogQuery, request LogPageRequest, read func(dal.LogQuery) entries) (page Page[*LogEntry], err error) {
	if err := request.checkSize(); err != nil {
		return page, err
	}
	if query.After, err = v.engine.seqOf(v.ctx, "after", request.After); err != nil {
		return page, err
	}
	if query.Before, err = v.engine.seqOf(v.ctx, "before", request.Before); err != nil {
		return page, err
	}
	if request.Before != "" && query.Before == 0 {
		return page, fault.At("before", "is the start of the log")
	}
	query.Backward = request.FromEnd
	found, err := v.firstReadable(read(query), request.Size+1)
	if err != nil {
		return page, err
	}

	more := len(found) > request.Size
	page = Page[*LogEntry]{Entries: found[:min(len(found), request.Size)], LogCursor: v.logCursor}
	page.Cursor = func(index int) string { return page.Entries[index].Cursor() }
	if request.FromEnd {
		slices.Reverse(page.Entries)
		page.HasPrevious, page.HasNext = more, request.Before != ""
	} else {
		page.HasPrevious, page.HasNext = request.After != "", more
	}
	return page, nil
}

// firstReadable returns up to count of the entries that the viewer reads.
func (v *View) firstReadable(source entries, count int) (found []*LogEntry, err error) {
	var unjudged []history.Entry
	for entry, err := range source {
		if err != nil {
			return nil, err
		}
		if unjudged = append(unjudged, entry); len(found)+len(unjudged) < count {
			continue
		}
		readable, err := v.allReadable(unjudged)
		if found, unjudged = append(found, readable...), nil; err != nil || len(found) == count {
			return found, err
		}
	}
	readable, err := v.allReadable(unjudged)
	return append(found, readable...), err
}
