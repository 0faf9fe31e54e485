// Package migrations holds the DDL of Countersign's own tables, once for each dialect.
//
// MySQL cannot roll DDL back, so each of its statements must be safe to run again.
package migrations

import "embed"

// Files has a folder of goose migrations for each dialect.
//
//go:embed mysql sqlite
var Files embed.FS
