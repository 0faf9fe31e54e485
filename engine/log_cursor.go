package engine

import (
	"context"

	"countersign/dal"
	"countersign/domain/fault"
	"countersign/domain/history"
	"countersign/engine/feed"
)

// positionKey is a position in the log, and the epoch in which it was given out.
type positionKey [3]int64

func (v *View) positionCursor(position dal.Position) string {
	return encodeCursor(positionKey{position.Seq, position.At, v.snapshot.Load().Head.Epoch})
}

func (v *View) entryCursor(entry *history.Entry) string {
	return v.positionCursor(dal.Position{Seq: entry.Seq, At: entry.At.UnixMicro()})
}

// logCursor is the end of the log from before anything that the view has read. It can lack another
// node's last moment, which costs a subscriber only a repeat of what the page already shows.
func (v *View) logCursor() string { return v.positionCursor(v.opened) }

// seqOf returns the number of the entry that a cursor names, which is zero for no cursor.
func (e *Engine) seqOf(ctx context.Context, argument, cursor string) (int64, error) {
	if cursor == "" {
		return 0, nil
	}
	var key positionKey
	if !decodeCursor(cursor, &key) {
		return 0, fault.At(argument, "is not a cursor of the log")
	}
	head, position := e.cache.Latest().Head, dal.Position{Seq: key[0], At: key[1]}
	if key[2] != head.Epoch {
		return 0, feed.ErrCursorExpired
	}
	if position == head.Log {
		return position.Seq, nil
	}
	switch found, err := e.db.HasPosition(ctx, position); {
	case err != nil:
		return 0, err
	case !found:
		return 0, feed.ErrCursorExpired
	default:
		return position.Seq, nil
	}
}
