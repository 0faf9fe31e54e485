package dal

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"countersign/migrations"
)

// migrate brings the tables up to date. Nodes that start together take turns.
func (db *DB) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations.Files, db.dialect.name)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(db.dialect.goose, db.readers.DB, files,
		goose.WithDisableGlobalRegistry(true), goose.WithTableName("migrations"))
	if err != nil {
		return err
	}
	return db.dialect.exclusively(ctx, db.readers, "migrations", func() error {
		stored, known, err := provider.GetVersions(ctx)
		if err != nil || stored == known {
			return err
		}
		if stored > known {
			return fmt.Errorf("a newer release has written it (format %d; this release reads up to %d)", stored, known)
		}
		_, err = provider.Up(ctx)
		return err
	})
}
