package dal

import (
	"context"
	"database/sql"
	"sync"

	"github.com/jmoiron/sqlx"
)

// Reader runs queries: on the pool, in a snapshot, or in the writer's transaction.
type Reader struct {
	// It has either a source or a transaction of the writer.
	source  sqlx.QueryerContext
	tx      *Tx
	dialect *dialect
	// statements is set only for the pool.
	statements *statements
}

// sourceFor returns where to send a query.
func (r Reader) sourceFor(ctx context.Context, query string) (sqlx.QueryerContext, error) {
	countQuery(ctx, query)
	if r.tx != nil {
		return r.tx.readyToQuery(ctx)
	}
	return r.source, nil
}

// selectAll scans every row into a T: a struct with `db` tags, or the value of a single column.
func selectAll[T any](ctx context.Context, r Reader, query string, args ...any) (rows []T, err error) {
	source, err := r.sourceFor(ctx, query)
	if err != nil {
		return nil, err
	}
	err = sqlx.SelectContext(ctx, source, &rows, query, args...)
	return rows, translate(err)
}

// selectOne is [selectAll] for at most one row.
func selectOne[T any](ctx context.Context, r Reader, query string, args ...any) (row T, found bool, err error) {
	rows, err := selectAll[T](ctx, r, query, args...)
	if len(rows) == 0 || err != nil {
		return row, false, err
	}
	return rows[0], true, nil
}

// scanAll turns every row into a T with scan.
func scanAll[T any](ctx context.Context, r Reader, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	source, err := r.sourceFor(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := source.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, translate(err)
	}
	defer rows.Close()

	var all []T
	for rows.Next() {
		row, err := scan(rows)
		if err != nil {
			return nil, translate(err)
		}
		all = append(all, row)
	}
	return all, translate(rows.Err())
}

func (r Reader) count(ctx context.Context, query string, args ...any) (int, error) {
	count, _, err := selectOne[int](ctx, r, query, args...)
	return count, err
}

// countAll adds up the rows of some queries, each given from its FROM on.
func (r Reader) countAll(ctx context.Context, parts ...condition) (int, error) {
	counts := []condition{holds("SELECT 0")}
	for _, part := range parts {
		counts = append(counts, within("(SELECT COUNT(*)%s)", part))
	}
	sum := joined(counts, " + ")
	return r.count(ctx, sum.sql, sum.args...)
}

// prepared returns a Reader on which [scanAll] has each query parsed once. It is for short queries
// that run all the time and whose text takes few forms.
func (r Reader) prepared() Reader {
	if r.statements != nil {
		r.source = r.statements
	}
	return r
}

// statements is a pool whose QueryContext keeps each query prepared.
type statements struct {
	*sqlx.DB
	byQuery sync.Map
}

func newStatements(pool *sqlx.DB) *statements { return &statements{DB: pool} }

func (s *statements) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	// Watching for cancellation would cost more than finishing a query this short.
	ctx = context.WithoutCancel(ctx)
	statement, ok := s.byQuery.Load(query)
	if !ok {
		fresh, err := s.PrepareContext(ctx, query)
		if err != nil {
			return nil, err
		}
		if statement, ok = s.byQuery.LoadOrStore(query, fresh); ok {
			defer fresh.Close()
		}
	}
	return statement.(*sql.Stmt).QueryContext(ctx, args...) //nolint:sqlclosecheck // It lives as long as the pool.
}
