package writer

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"countersign/dal"
	"countersign/domain/fault"
	"countersign/domain/flow"
	"countersign/domain/history"
	"countersign/engine/cache"
)

// transaction is the state of one batch, as each command leaves it for the next.
type transaction struct {
	ctx     context.Context
	tx      *dal.Tx
	batch   *dal.Batch
	recent  *workingSet
	hooks   Hooks
	state   *cache.Snapshot
	keys    map[dal.IdempotencyKey]*dal.Receipt
	entries []history.Entry
	flushed int
	// broken is the error after which the transaction can only be rolled back.
	broken error
}

func (t *transaction) prepare(latest *cache.Snapshot, requests []*request) (err error) {
	if t.state, err = latest.At(t.ctx, t.tx.Reader, t.tx.Locked); err != nil {
		return err
	}
	if err := t.prefetchReceipts(requests); err != nil {
		return err
	}
	t.recent.keepIfAt(t.tx.Locked.Stamp)
	subjects := make([]flow.ItemID, len(requests))
	for i, r := range requests {
		subjects[i] = r.Subject
	}
	return t.recent.prefetch(t.ctx, t.tx.Reader, subjects...)
}

// fail breaks the transaction, unless err is nil.
func (t *transaction) fail(err error) {
	if t.broken == nil {
		t.broken = err
	}
}

// reader sends the writes of earlier commands, so that a query sees them.
func (t *transaction) reader() dal.Reader {
	if t.broken == nil && t.batch.Bytes() > 0 {
		t.flushed += t.batch.Bytes()
		t.fail(t.tx.Flush(t.ctx, t.batch))
	}
	return t.tx.Reader
}

func (t *transaction) apply(r *request) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	if time.Since(r.queued) > maxWait {
		return fault.New(fault.Unavailable, "the server is too busy; try again")
	}
	if user := t.state.Directory.User(r.Actor.User); r.Actor.User != 0 && (user == nil || !user.Active) {
		return fault.New(fault.Unauthenticated, "this account is no longer active")
	}
	if repeated, err := t.replay(r); repeated || err != nil {
		return err
	}

	unit := t.newUnit(r.Actor, t.hooks.Now())
	if err := t.run(r, unit); err != nil {
		t.discard(unit)
		// MySQL may have rolled back on its own, and then no later command would hold the head.
		if fault.CodeOf(err) == fault.Unavailable {
			t.fail(err)
		}
		return err
	}
	t.accept(unit)
	t.remember(r, unit.Now)
	return nil
}

func (t *transaction) run(r *request, unit *Unit) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic in a command: %v\n%s", value, debug.Stack())
		}
	}()
	if err := r.Apply(unit); err != nil {
		return err
	}
	return t.hooks.Applied(unit)
}
