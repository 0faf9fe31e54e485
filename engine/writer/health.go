package writer

import (
	"context"
	"errors"
	"sync"
	"time"

	"countersign/dal"
	"countersign/domain/fault"
)

const (
	// probeInterval is how often an idle writer whose last commit failed tries another. A load
	// balancer sends no commands to a node that is not ready, so it has to find out by itself.
	probeInterval = 500 * time.Millisecond
	// stuckAfter is longer than a batch waits for the head. MySQL makes commits wait, and does not
	// fail them, while its disk is full.
	stuckAfter = 12 * time.Second
)

// health is how the writer's commits are going. The writer's mutex guards it.
type health struct {
	// outage is the error that a batch ended with, unless one has been committed since.
	outage error
	// busySince is zero between batches.
	busySince time.Time
}

// Health returns an UNAVAILABLE error while commits fail or hang, which can be so even though the
// database answers queries.
func (w *Writer) Health() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if since := w.health.busySince; !since.IsZero() && time.Since(since) > stuckAfter {
		return fault.New(fault.Unavailable, "the database has not finished a commit for %s", time.Since(since).Round(time.Second))
	}
	return w.health.outage
}

func (w *Writer) noteBegun(at time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.health.busySince = at
}

// noteOutcome ignores a batch that wrote nothing or that the database refused, as neither tells
// whether it can commit.
func (w *Writer) noteOutcome(committed bool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.health.busySince = time.Time{}
	if committed || fault.CodeOf(err) == fault.Unavailable && !errors.Is(err, dal.ErrRefused) {
		w.health.outage = err
	}
}

// idle waits for commands, and probes the database for as long as commits fail.
func (w *Writer) idle() {
	for w.Health() != nil {
		select {
		case <-w.wake:
			return
		case <-time.After(probeInterval):
			w.probe()
		}
	}
	<-w.wake
}

// probe commits the head as it is.
func (w *Writer) probe() {
	touch := func(u *Unit) error {
		u.batch.SaveHead(u.head)
		return nil
	}
	r := &request{Command: Command{Apply: touch}, ctx: context.Background(), queued: time.Now(), done: new(sync.WaitGroup)}
	r.done.Add(1)
	w.commit(only(r))
}
