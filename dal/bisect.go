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
	last, err := r.lastKey(ctx, t)
	next := "SELECT " + column + " FROM " + t.name + " WHERE " + key + " > ? ORDER BY " + key + " LIMIT 1"
	earlier := sort.Search(int(last), func(after int) bool {
		if err != nil {
			return true
		}
		var (
			at    int64
			found bool
		)
		at, found, err = selectOne[int64](ctx, r, next, after)
		return !found || at >= micros(since)
	})
	return int64(earlier) + 1, err
}

// lastKey returns the highest key of such a table, or zero if it is empty.
func (r Reader) lastKey(ctx context.Context, t *table) (int64, error) {
	last, _, err := selectOne[int64](ctx, r, "SELECT COALESCE(MAX("+t.key[0]+"), 0) FROM "+t.name)
	return last, err
}
