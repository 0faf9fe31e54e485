package model

import (
	"context"

	"countersign/engine"
	"countersign/internal/publicid"
)

// MigrateInstancesPayload is the answer to a migration or to its dry run.
type MigrateInstancesPayload struct{ *Connection[*MigrationResult] }

// NewMigration wraps what [engine.Engine.Migrate] returned.
func NewMigration(ctx context.Context, view *engine.View, page engine.Page[engine.Migrated], dryRun bool) *MigrateInstancesPayload {
	return &MigrateInstancesPayload{NewConnection(page, func(result engine.Migrated) *MigrationResult {
		return &MigrationResult{view: view, result: result, Migrated: result.Refusal == nil && !dryRun, Refusal: NewRefusal(ctx, result.Refusal)}
	})}
}

func (p *MigrateInstancesPayload) Results() []*MigrationResult { return p.Nodes() }

// MigrationResult is what a migration did, or would do, to one instance.
type MigrationResult struct {
	view     *engine.View
	result   engine.Migrated
	Migrated bool
	Refusal  *Refusal
}

func (r *MigrationResult) InstanceID() string           { return publicid.Instance(r.result.ID) }
func (r *MigrationResult) Instance() (*Instance, error) { return FindInstance(r.view, r.result.ID) }
func (r *MigrationResult) FromVersion() *int            { return nullable(r.result.FromVersion) }
