// Package feed tails the log and hands each entry to the subscribers whom it concerns. It does not
// authorize: that is for whoever delivers an entry, with the subscriber's rights at that moment.
package feed

import (
	"context"
	"log/slog"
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
	// pollInterval is how soon a node hears of other nodes' commits.
	pollInterval = 25 * time.Millisecond
	// MaxSubscriptionsPerUser holds on each node.
	MaxSubscriptionsPerUser = 200
)

var (
	errClosed = fault.New(fault.Unavailable, "the server is shutting down; subscribe again")
	// ErrCursorExpired is the answer to a position that the log does not have.
	ErrCursorExpired = fault.New(fault.CursorExpired, "the cursor is not from this log; query again and resubscribe")
)

// Topic is one person's inbox, or one instance. The zero Topic is the whole log.
type Topic struct {
	Inbox    org.UserID
	Instance flow.InstanceID
}

func topicsOf(entry *history.Entry) []Topic {
	topics := make([]Topic, 1, 3)
	if entry.Instance != 0 {
		topics = append(topics, Topic{Instance: flow.InstanceID(entry.Instance)})
	}
	if entry.Inbox != "" {
		topics = append(topics, Topic{Inbox: entry.Person})
	}
	return topics
}

// Feed is one node's view of the end of the log.
type Feed struct {
	db    *dal.DB
	cache *cache.Cache

	mu sync.Mutex
	// position is the last entry that has been routed.
	position int64
	byTopic  map[Topic]map[*Subscription]struct{}
	perUser  map[org.UserID]int
	closed   bool
}

// New returns a feed that starts at the end of the log.
func New(db *dal.DB, cache *cache.Cache) *Feed {
	return &Feed{
		db:       db,
		cache:    cache,
		position: cache.Latest().Head.Log.Seq,
		byTopic:  make(map[Topic]map[*Subscription]struct{}),
		perUser:  make(map[org.UserID]int),
	}
}

// Run follows other nodes' commits until ctx ends, which also keeps the cache fresh.
func (f *Feed) Run(ctx context.Context) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	revisions, failing := f.cache.Latest().Head.Revisions, false
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		head, err := f.poll(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			slog.Warn("the log cannot be followed", "error", err)
		}
		if failing = err != nil; !failing && head.Revisions != revisions {
			revisions = head.Revisions
			f.each((*Subscription).wake)
		}
	}
}

func (f *Feed) poll(ctx context.Context) (dal.Head, error) {
	f.mu.Lock()
	position := f.position
	f.mu.Unlock()

	snapshot, err := f.cache.Look(ctx)
	if err != nil {
		return dal.Head{}, err
	}
	end := snapshot.Head.Log.Seq
	if end < position {
		f.rewind(end)
	}
	position, behind := f.skipIfIdle(end)
	if !behind {
		return snapshot.Head, nil
	}
	for entry, err := range f.db.Log(ctx, dal.LogQuery{After: position, Before: end + 1}) {
		if err != nil {
			return dal.Head{}, err
		}
		f.Route([]history.Entry{entry})
	}
	return snapshot.Head, nil
}

// skipIfIdle saves reading entries that nobody is listening for.
func (f *Feed) skipIfIdle(end int64) (position int64, behind bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.byTopic) == 0 {
		f.position = max(f.position, end)
	}
	return f.position, f.position < end
}

// rewind follows a log that has become shorter, as after a failover to a replica that lagged.
func (f *Feed) rewind(end int64) {
	f.each(func(s *Subscription) { s.fail(ErrCursorExpired) })
	f.mu.Lock()
	defer f.mu.Unlock()
	f.position = end
}

// Route hands out committed entries. It ignores those that are not next in the log: either they
// have been routed already, or the next poll brings them after what is missing.
func (f *Feed) Route(entries []history.Entry) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for i := range entries {
		entry := &entries[i]
		if entry.Seq != f.position+1 {
			continue
		}
		f.position++
		for _, topic := range topicsOf(entry) {
			for s := range f.byTopic[topic] {
				s.offer(entry)
			}
		}
	}
}

// Subscriptions counts those that are open.
func (f *Feed) Subscriptions() (count int) {
	f.each(func(*Subscription) { count++ })
	return count
}

// Close ends every subscription and refuses new ones.
func (f *Feed) Close() {
	f.mu.Lock()
	f.closed = true
	f.mu.Unlock()
	f.each(func(s *Subscription) { s.fail(errClosed) })
}

func (f *Feed) each(do func(*Subscription)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, subscriptions := range f.byTopic {
		for s := range subscriptions {
			do(s)
		}
	}
}
