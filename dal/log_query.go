package dal

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"countersign/domain/definition"
	"countersign/domain/flow"
	"countersign/domain/history"
	"countersign/domain/org"
)

// LogQuery picks entries of the log. A zero field narrows nothing.
type LogQuery struct {
	// After and Before are the numbers of entries, and themselves left out.
	After, Before int64
	Backward      bool
	Instance      flow.InstanceID
	Workflow      definition.WorkflowID
	Author        org.UserID
	Types         []history.Type
	Since, Until  time.Time

	// These two only save work: whoever reads the entries must still judge each of them.
	Viewer   *Viewer
	Assignee org.UserID
}

// Matches reports whether the query picks entry.
func (q LogQuery) Matches(entry *history.Entry) bool {
	return entry.Seq > q.After && (q.Before == 0 || entry.Seq < q.Before) &&
		(q.Instance == 0 || entry.Instance == int64(q.Instance)) &&
		(q.Workflow == 0 || entry.Workflow == q.Workflow) &&
		(q.Author == 0 || entry.Author() == q.Author) &&
		(len(q.Types) == 0 || slices.Contains(q.Types, entry.Type)) &&
		!entry.At.Before(q.Since) && (q.Until.IsZero() || entry.At.Before(q.Until))
}

// condition holds for the rows, as l, that may have an entry that matches, whoever reads it.
func (q LogQuery) condition() condition {
	where := []condition{holds("l.seq > ?", q.After)}
	if q.Before != 0 {
		where = append(where, holds("l.seq < ? AND l.seq - l.entry_count < ?", q.Before+entriesPerRow, q.Before-1))
	}
	if q.Instance != 0 {
		where = append(where, holds("l.instance_id = ?", q.Instance))
	}
	if q.Workflow != 0 {
		where = append(where, holds("l.workflow_id = ?", q.Workflow))
	}
	if q.Author != 0 {
		where = append(where, holds("l.actor_id = ?", q.Author))
	}
	if len(q.Types) > 0 {
		where = append(where, holds("(l.types & ?) <> 0", q.typeBits()))
	}
	if !q.Since.IsZero() {
		where = append(where, holds("l.at >= ?", micros(q.Since)))
	}
	if !q.Until.IsZero() {
		where = append(where, holds("l.at < ?", micros(q.Until)))
	}
	if q.Assignee != 0 {
		// The entries say whose inbox changed even once the items are deleted, and need no other table.
		where = append(where, contains("l.entries", fmt.Sprintf(`"p":%d,`, q.Assignee)))
	}
	return allOf(where...)
}

func (q LogQuery) typeBits() (bits int64) {
	for _, t := range q.Types {
		bits |= typeBit(t)
	}
	return bits
}

// Log yields the entries that match. It reads a stretch at a time, and holds no connection between.
func (r Reader) Log(ctx context.Context, q LogQuery) iter.Seq2[history.Entry, error] {
	const firstStretch, longestStretch = 64, 1024
	order := " ORDER BY l.seq"
	if q.Backward {
		order += " DESC"
	}
	return func(yield func(history.Entry, error) bool) {
		search, err := r.searchLog(ctx, q)
		if err != nil {
			yield(history.Entry{}, err)
			return
		}
		for size := firstStretch; ; size = min(4*size, longestStretch) {
			rows, err := r.logRows(ctx, search.nextRows(), order+limitTo(size))
			if err != nil {
				yield(history.Entry{}, err)
				return
			}
			for _, entries := range rows {
				if q.Backward {
					slices.Reverse(entries)
				}
				for _, entry := range entries {
					if search.Matches(&entry) && !yield(entry, nil) {
						return
					}
				}
				search.pass(entries[len(entries)-1].Seq)
			}
			if len(rows) < size && search.isExhausted(len(rows)) {
				return
			}
		}
	}
}

// pass leaves out of the query what lies up to seq, in its direction.
func (q *LogQuery) pass(seq int64) {
	if q.Backward {
		q.Before = seq
	} else {
		q.After = seq
	}
}

// LogsOf returns the whole logs of some instances, in one query.
func (r Reader) LogsOf(ctx context.Context, ids []flow.InstanceID) (map[flow.InstanceID][]history.Entry, error) {
	rows, err := r.logRows(ctx, within(" FROM log l WHERE %s", in("l.instance_id", ids)), " ORDER BY l.instance_id, l.seq")
	logs := make(map[flow.InstanceID][]history.Entry, len(ids))
	for _, entries := range rows {
		id := flow.InstanceID(entries[0].Instance)
		logs[id] = append(logs[id], entries...)
	}
	return logs, err
}

// CountLog counts the entries that match q, which has no bounds by number.
func (r Reader) CountLog(ctx context.Context, q LogQuery) (count int, err error) {
	if q.Author == 0 && len(q.Types) == 0 {
		search, err := r.searchLog(ctx, q)
		if err != nil {
			return 0, err
		}
		rows := search.rows()
		return r.count(ctx, "SELECT COALESCE(SUM(l.entry_count), 0)"+rows.sql, rows.args...)
	}
	// These differ within a row.
	for _, err := range r.Log(ctx, q) {
		if err != nil {
			return 0, err
		}
		count++
	}
	return count, nil
}
