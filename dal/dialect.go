package dal

import (
	"context"

	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
)

// dialect is all that differs between the databases, apart from their DDL.
type dialect struct {
	// name is also the folder of the dialect's migrations.
	name  string
	goose goose.Dialect
	forms *formDialect

	// begin starts the writer's transaction, unless its first statement does.
	begin string
	// forUpdate ends a SELECT that locks its rows.
	forUpdate string
	// onConflict ends an INSERT so that it updates the columns of a row whose key exists.
	onConflict func(key, columns []string) string
	// exclusively runs work while no other node does the same on this database.
	exclusively func(ctx context.Context, db *sqlx.DB, purpose string, work func() error) error

	// parametersPerStatement is where a multi-row statement is split.
	parametersPerStatement int
	// bytesPerPacket is how much may travel in one round trip; zero sends statements singly.
	bytesPerPacket int
}
