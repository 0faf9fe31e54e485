package dal

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"countersign/migrations"
)

// migrationsTable is where goose records which migrations have run.
const migrationsTable = "migrations"

func (db *DB) migrations() (*goose.Provider, error) {
	files, err := fs.Sub(migrations.Files, db.dialect.name)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(db.dialect.goose, db.readers.DB, files,
		goose.WithDisableGlobalRegistry(true), goose.WithTableName(migrationsTable))
}

// migrate brings the tables up to date. Nodes that start together take turns.
func (db *DB) migrate(ctx context.Context) error {
	provider, err := db.migrations()
	if err != nil {
		return err
	}
	return db.dialect.exclusively(ctx, db.readers, "migrations", func() error {
		stored, known, err := db.format(ctx, provider)
		if err != nil || stored == known {
			return err
		}
		_, err = provider.Up(ctx)
		return err
	})
}

// format returns the last migration that the database has had, and the last that there is. It
// refuses a database that this release must not use.
func (db *DB) format(ctx context.Context, provider *goose.Provider) (stored, known int64, err error) {
	if err := db.refuseUnfinishedRestore(ctx); err != nil {
		return 0, 0, err
	}
	if stored, known, err = provider.GetVersions(ctx); err != nil {
		return 0, 0, err
	}
	return stored, known, refuseNewer(stored, known)
}

func refuseNewer(format, known int64) error {
	if format > known {
		return fmt.Errorf("a newer release has written it (format %d; this release reads up to %d)", format, known)
	}
	return nil
}
