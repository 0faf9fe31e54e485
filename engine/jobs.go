package engine

import (
	"context"
	"time"

	"countersign/engine/jobs"
	"countersign/engine/writer"
)

// DeliveryConfig says how service calls, webhooks and mail leave the server.
type DeliveryConfig struct {
	// Timeout bounds one attempt.
	Timeout time.Duration
}

func (e *Engine) timers() jobs.Timers { return jobs.Timers{DB: e.db, Writer: e.writer, Now: e.now} }

// FireDueTimers returns when no timer is due. Timers fire without it: it is for a caller that has
// moved [Config.Now] forward and needs to see what follows.
func (e *Engine) FireDueTimers(ctx context.Context) error { return e.timers().FireDue(ctx) }

func (e *Engine) runJobs(ctx context.Context) { e.timers().Run(ctx) }

func (e *Engine) notify(*writer.Unit) error { return nil }
