// Package writer is the only way in which state changes. One goroutine takes the commands that are
// waiting, locks the head, applies them in order in memory, and commits them together.
//
// Commands are therefore serializable without ever meeting a deadlock, the log has no gaps and is in
// commit order, and the cost of a durable commit is shared by all who wait. In return a command must
// do nothing slow: no hashing of passwords, no files, no network, no DDL.
package writer

import (
	"context"
	"slices"
	"sync"
	"time"

	"countersign/dal"
	"countersign/domain/fault"
	"countersign/domain/flow"
	"countersign/domain/history"
	"countersign/domain/org"
	"countersign/engine/cache"
)

const (
	maxQueued        = 10_000
	maxQueuedPerUser = 1_000
	maxBatchCommands = 256
	// maxWait keeps an outage from turning into a queue of callers who have long given up.
	maxWait = 15 * time.Second
)

// Actor is who gives a command. The zero Actor is the engine itself.
type Actor struct {
	User org.UserID
	// Token is the API token that they used, for the log.
	Token int64
}

// Command is one change of state.
type Command struct {
	Actor Actor
	// Subject names the instance that Apply acts on, and the item too unless its number is zero, so
	// that a batch fetches them together.
	Subject flow.ItemID
	// Once makes the command safe to send again.
	Once Once
	// Apply makes the change, or returns an error and leaves no trace. It runs again if its batch
	// has to be split, so it may have no effects but through the unit and on its own results.
	Apply func(*Unit) error
}

type request struct {
	Command
	ctx    context.Context
	queued time.Time
	err    error
	done   *sync.WaitGroup
}

// Hooks tie a writer to the rest of its node. They run on its goroutine.
type Hooks struct {
	// Now is the clock.
	Now func() time.Time
	// Applied adds to a command that has succeeded whatever follows from its log entries.
	Applied func(*Unit) error
	// Committed is told of each commit's entries, and must not block.
	Committed func([]history.Entry)
}

// Writer is one node's queue of commands.
type Writer struct {
	db    *dal.DB
	cache *cache.Cache
	hooks Hooks

	wake   chan struct{}
	mu     sync.Mutex
	queue  []*request
	shares map[org.UserID]int
	closed bool
	stats  Stats
	health health

	// Only Run's goroutine uses the rest.
	recent *workingSet
	batch  dal.Batch
}

// New returns a writer, which does nothing until it is run.
func New(db *dal.DB, cache *cache.Cache, hooks Hooks) *Writer {
	return &Writer{
		db:     db,
		cache:  cache,
		hooks:  hooks,
		wake:   make(chan struct{}, 1),
		shares: make(map[org.UserID]int),
		recent: newWorkingSet(),
	}
}

// Do returns once the command is durable or refused. After UNAVAILABLE it may be either.
func (w *Writer) Do(ctx context.Context, command Command) error {
	return w.DoEach(ctx, command)[0]
}

// DoEach is [Writer.Do] for commands that are applied in order, and each succeed or fail alone.
func (w *Writer) DoEach(ctx context.Context, commands ...Command) []error {
	var done sync.WaitGroup
	requests := make([]request, len(commands))
	for i, command := range commands {
		requests[i] = request{Command: command, ctx: ctx, queued: time.Now(), done: &done}
		w.enqueue(&requests[i])
	}
	w.signal()
	// Leaving when ctx ends would let Apply write to results that the caller is reading.
	done.Wait()

	errs := make([]error, len(requests))
	for i := range requests {
		errs[i] = requests[i].err
	}
	return errs
}

func (w *Writer) enqueue(r *request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.closed:
		r.err = fault.New(fault.Unavailable, "the server is shutting down; try again")
	case len(w.queue) >= maxQueued, w.shares[r.Actor.User] >= maxQueuedPerUser:
		r.err = fault.New(fault.LimitExceeded, "too many changes are waiting; try again in a moment")
	default:
		r.done.Add(1)
		w.queue = append(w.queue, r)
		w.shares[r.Actor.User]++
	}
}

func (w *Writer) signal() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// Close refuses new commands, and has [Writer.Run] return when it has done those it accepted.
func (w *Writer) Close() {
	w.mu.Lock()
	w.closed = true
	w.mu.Unlock()
	w.signal()
}

// Run applies commands until the writer is closed. It never waits for a batch to fill.
func (w *Writer) Run() {
	var rest []*request
	for {
		switch waiting, closed := w.waiting(); {
		case waiting || len(rest) > 0:
			rest = w.commit(func() []*request { return w.fill(rest) })
		case closed:
			return
		default:
			w.idle()
		}
	}
}

func (w *Writer) waiting() (some, closed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.queue) > 0, w.closed
}

// fill moves requests from the queue to a batch, as far as it has room.
func (w *Writer) fill(batch []*request) []*request {
	w.mu.Lock()
	defer w.mu.Unlock()
	taken := w.queue[:min(len(w.queue), maxBatchCommands-len(batch))]
	for _, r := range taken {
		if w.shares[r.Actor.User]--; w.shares[r.Actor.User] == 0 {
			delete(w.shares, r.Actor.User)
		}
	}
	batch = slices.Concat(batch, taken)
	w.queue = slices.Delete(w.queue, 0, len(taken))
	return batch
}
