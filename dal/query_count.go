package dal

import (
	"context"
	"sync/atomic"
)

type queryCountKey struct{}

// CountQueries returns a context under which each query adds one to count. Looks at the head are left
// out, as their number depends on the time that has passed.
func CountQueries(ctx context.Context, count *atomic.Int64) context.Context {
	return context.WithValue(ctx, queryCountKey{}, count)
}

func countQuery(ctx context.Context, query string) {
	if count, ok := ctx.Value(queryCountKey{}).(*atomic.Int64); ok && query != selectHead {
		count.Add(1)
	}
}
