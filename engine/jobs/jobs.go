// Package jobs does what commands have left to be done later. Jobs are rows, written in the same
// transaction as their cause, so any node can take them up and a crash loses none.
//
// [Timers] fire as commands, exactly once. A [Courier] makes deliveries outside the writer, at least
// once, and records what came of each exactly once.
package jobs

import (
	"context"
	"log/slog"
	"time"
)

// pollInterval is how late a job may begin on an idle server.
const pollInterval = 100 * time.Millisecond

// Repeat does work at intervals until ctx ends. Of a run of failures it logs only the first.
func Repeat(ctx context.Context, interval time.Duration, warning string, work func(context.Context) error) {
	for tick, failing := time.Tick(interval), false; ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		err := work(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			slog.WarnContext(ctx, warning, "error", err)
		}
		failing = err != nil
	}
}
