// Package migrations holds the DDL of Countersign's own tables, once for each dialect.
//
// MySQL cannot roll DDL back, so each of its statements must be safe to run again.
package migrations

import (
	"embed"

	"github.com/pressly/goose/v3"
)

// Files has a folder of goose migrations for each dialect.
//
//go:embed mysql sqlite
var Files embed.FS

// Last returns the number of the last migration, which the dialects share.
func Last() (last int64) {
	// The files are compiled in, and goose would refuse to open a database if one had no number.
	files, _ := Files.ReadDir("sqlite")
	for _, file := range files {
		number, _ := goose.NumericComponent(file.Name())
		last = max(last, number)
	}
	return last
}
