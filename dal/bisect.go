package dal

import (
	"context"
	"sort"
	"time"
)

// firstSince returns the least key above those of all the rows from before a time. The table's key
// must be one positive number with which the column never falls, so that it needs no index of its own.
func (r Reader) firstSince(ctx context.Context, t *table, column string, since time.Time) (int64, error) {
	key := t.key[0]
	last, err := r.count(ctx, "SELECT COALESCE(MAX("+key+"), 0) FROM "+t.name)
	next := "SELECT " + column + " FROM " + t.name + " WHERE " + key + " > ? ORDER BY " + key + " LIMIT 1"
	earlier := sort.Search(last, func(after int) bool {
		if err != nil {
			return true
		}
		var at []int64
		at, err = selectAll[int64](ctx, r.prepared(), next, after)
		return len(at) == 0 || at[0] >= micros(since)
	})
	return int64(earlier) + 1, err
}
