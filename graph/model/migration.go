package model

import (
	"countersign/domain/fault"
	"countersign/engine"
)

// MigrateInstancesPayload is the answer to a migration or to its dry run.
type MigrateInstancesPayload struct{ *Connection[*MigrationResult] }

// NewMigration wraps what [engine.Engine.Migrate] returned.
func NewMigration(view *engine.View, page engine.Page[engine.Migrated], dryRun bool) *MigrateInstancesPayload {
	return &MigrateInstancesPayload{NewConnection(page, func(migrated engine.Migrated) *MigrationResult {
		return &MigrationResult{view, migrated, dryRun}
	})}
}

func (p *MigrateInstancesPayload) Results() []*MigrationResult { return p.Nodes() }

// MigrationResult is what a migration did, or would do, to one instance.
type MigrationResult struct {
	view   *engine.View
	result engine.Migrated
	dryRun bool
}

func (r *MigrationResult) Instance() (*Instance, error) { return FindInstance(r.view, r.result.ID) }
func (r *MigrationResult) FromVersion() *int            { return nullable(r.result.FromVersion) }
func (r *MigrationResult) Migrated() bool               { return r.result.Refusal == nil && !r.dryRun }

func (r *MigrationResult) Code() *string { return nullable(string(fault.CodeOf(r.result.Refusal))) }

func (r *MigrationResult) Problem() *string {
	if r.result.Refusal == nil {
		return nil
	}
	return new(r.result.Refusal.Error())
}
