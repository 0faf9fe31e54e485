package writer

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"countersign/dal"
)

// A batch takes no more commands once it has written this much or run this long, so that the head is
// soon free for other nodes and its first callers are soon answered.
const (
	maxBatchBytes = 4 << 20
	maxBatchTime  = 100 * time.Millisecond
)

// commit applies requests in one transaction and answers them. It returns those that did not fit.
// It takes them only once it has the head, so that those which arrive meanwhile share the commit.
func (w *Writer) commit(take func() []*request) (rest []*request) {
	// No caller's context may cut short what others share.
	ctx, began := context.Background(), time.Now()
	w.noteBegun(began)
	tx, err := w.db.Begin(ctx)
	requests := take()
	applied, committed := len(requests), false
	if err == nil {
		applied, committed, err = w.transact(ctx, tx, requests)
	}
	w.noteOutcome(committed, err)
	w.count(applied, began, err)
	if err != nil {
		w.recent.clear()
		w.batch.Reset()
	}
	if errors.Is(err, dal.ErrRefused) && applied > 1 {
		// Nothing was kept. Alone, each command shows whether it was the one at fault.
		for _, r := range requests[:applied] {
			w.commit(only(r))
		}
		return requests[applied:]
	}
	for _, r := range requests[:applied] {
		// Even a refusal is void if it rested on an earlier command of a batch that failed.
		if err != nil {
			r.err = err
		}
		r.done.Done()
	}
	return requests[applied:]
}

func only(r *request) func() []*request { return func() []*request { return []*request{r} } }

// transact ends tx, and returns how many of the requests the outcome is about, which is at least one.
func (w *Writer) transact(ctx context.Context, tx *dal.Tx, requests []*request) (applied int, committed bool, err error) {
	t := &transaction{ctx: ctx, tx: tx, batch: &w.batch, recent: w.recent, hooks: w.hooks}
	before := w.cache.Latest()
	if err := t.prepare(before, requests); err != nil {
		tx.Rollback(ctx)
		return len(requests), false, err
	}

	for started := time.Now(); applied < len(requests) && t.broken == nil; applied++ {
		if applied > 0 && (t.flushed+t.batch.Bytes() > maxBatchBytes || time.Since(started) > maxBatchTime) {
			break
		}
		requests[applied].err = t.apply(requests[applied])
	}
	if t.broken != nil || t.flushed+t.batch.Bytes() == 0 {
		tx.Rollback(ctx)
		w.recent.settle(tx.Locked.Stamp)
		// What was refused or repeated here must not be answered from an older snapshot.
		if t.broken == nil {
			w.cache.Publish(before, t.state)
		}
		return applied, false, t.broken
	}

	t.state.Head.Stamp = rand.Int64()
	t.batch.SaveHead(t.state.Head)
	if err := tx.Commit(ctx, t.batch); err != nil {
		return applied, false, err
	}
	w.recent.settle(t.state.Head.Stamp)
	w.cache.Publish(before, t.state)
	w.hooks.Committed(t.entries)
	return applied, true, nil
}
