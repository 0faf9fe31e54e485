package dal

import (
	"context"
	"database/sql/driver"
	"errors"
	"strings"
	"time"

	"github.com/jmoiron/sqlx"
)

// headPatience outlasts the time in which the server drops a frozen node that holds the head.
const headPatience = 10 * time.Second

// Tx is the writer's transaction. It holds the head, so nothing else changes while it is open, and
// its Reader sees what it has flushed. It must end in [Tx.Commit] or [Tx.Rollback].
//
// It does without sql.Tx, whose BEGIN and COMMIT would each cost a round trip.
type Tx struct {
	Reader
	// Locked is the head as the transaction found it.
	Locked Head
	conn   *sqlx.Conn
}

// Begin waits for its turn at the head.
func (db *DB) Begin(ctx context.Context) (*Tx, error) {
	conn, err := db.writer.Connx(ctx)
	if err != nil {
		return nil, translate(err)
	}
	tx := &Tx{Reader: Reader{source: conn, dialect: db.dialect}, conn: conn}
	for deadline := time.Now().Add(headPatience); ; {
		switch err = tx.lockHead(ctx); {
		case err == nil:
			return tx, nil
		case !errors.Is(err, errLocked):
			discard(conn)
			return nil, err
		case time.Now().After(deadline):
			discard(conn)
			return nil, unavailable(errors.New("another writer has held the head too long"))
		}
	}
}

func (tx *Tx) lockHead(ctx context.Context) (err error) {
	if tx.dialect.begin != "" {
		if _, err := tx.conn.ExecContext(ctx, tx.dialect.begin); err != nil {
			return translate(err)
		}
	}
	tx.Locked, err = tx.head(ctx, selectHead+tx.dialect.forUpdate)
	return err
}

// Flush sends the batch's writes and empties it.
func (tx *Tx) Flush(ctx context.Context, batch *Batch) error {
	defer batch.Reset()
	return tx.send(ctx, batch.statements(tx.dialect))
}

// Commit sends the batch's writes and commits, in one round trip where the database allows. It ends
// the transaction whatever happens. Only after [ErrRefused] is it certain that nothing was kept.
func (tx *Tx) Commit(ctx context.Context, batch *Batch) error {
	defer batch.Reset()
	commit := &statement{write: write{kind: otherWrite, sql: "COMMIT"}}
	if err := tx.send(ctx, append(batch.statements(tx.dialect), commit)); err != nil {
		tx.Rollback(ctx)
		return err
	}
	_ = tx.conn.Close() // It only returns the connection to the pool.
	return nil
}

// Rollback abandons the transaction.
func (tx *Tx) Rollback(ctx context.Context) {
	if _, err := tx.conn.ExecContext(ctx, "ROLLBACK"); err != nil {
		discard(tx.conn)
		return
	}
	_ = tx.conn.Close()
}

func (tx *Tx) send(ctx context.Context, statements []*statement) error {
	var (
		texts []string
		args  []any
		bytes int
	)
	for i, s := range statements {
		texts = append(texts, s.text(tx.dialect))
		args = append(args, s.args...)
		bytes += s.bytes
		if bytes < tx.dialect.bytesPerPacket && i < len(statements)-1 {
			continue
		}
		if _, err := tx.conn.ExecContext(ctx, strings.Join(texts, ";"), args...); err != nil {
			return translate(err)
		}
		texts, args, bytes = texts[:0], args[:0], 0
	}
	return nil
}

// discard closes conn for good, which ends its transaction and releases its locks.
func discard(conn *sqlx.Conn) {
	_ = conn.Raw(func(any) error { return driver.ErrBadConn })
}
