package dal

import (
	"context"
	"time"

	"countersign/domain/org"
)

// IdempotencyKey is the hash of a key that a user sent with a command.
type IdempotencyKey struct {
	User org.UserID `db:"user_id"`
	Hash string     `db:"key_hash"`
}

// Receipt records that a command with an idempotency key has been applied.
type Receipt struct {
	IdempotencyKey
	// Request is the hash of the command's input, and Result its answer as JSON.
	Request string `db:"request_hash"`
	Result  string `db:"result"`
}

var receiptsTable = &table{
	name:    "receipts",
	key:     []string{"user_id", "key_hash"},
	columns: []string{"request_hash", "result", "created_at"},
}

// Receipts returns the receipts of those keys that have one.
func (r Reader) Receipts(ctx context.Context, keys []IdempotencyKey) (map[IdempotencyKey]*Receipt, error) {
	matches := make([]condition, len(keys))
	for i, key := range keys {
		matches[i] = holds("(user_id = ? AND key_hash = ?)", key.User, key.Hash)
	}
	where := anyOf(matches...)
	receipts, err := selectAll[*Receipt](ctx, r,
		"SELECT user_id, key_hash, request_hash, result FROM receipts WHERE "+where.sql, where.args...)

	byKey := make(map[IdempotencyKey]*Receipt, len(receipts))
	for _, receipt := range receipts {
		byKey[receipt.IdempotencyKey] = receipt
	}
	return byKey, err
}

// AddReceipt records a receipt.
func (b *Batch) AddReceipt(r *Receipt, at time.Time) {
	b.insert(receiptsTable, r.User, r.Hash, r.Request, r.Result, micros(at))
}
