package dal

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"countersign/domain/definition"
	"countersign/domain/org"
)

// Workflow is a named process.
type Workflow struct {
	ID        definition.WorkflowID `db:"id"`
	Key       string                `db:"workflow_key"`
	Current   definition.ID         `db:"definition_id"`
	Retired   bool                  `db:"retired"`
	CreatedBy org.UserID            `db:"created_by"`
}

// Version is a published definition, with the tables and columns that hold its form.
type Version struct {
	*definition.Definition
	Bindings    definition.Bindings
	Layout      Layout
	PublishedAt time.Time
	PublishedBy org.UserID
}

var workflowsTable = &table{
	name:    "workflows",
	key:     []string{"id"},
	columns: []string{"workflow_key", "definition_id", "retired", "created_by"},
}

var definitionsTable = &table{
	name:    "definitions",
	key:     []string{"id"},
	columns: []string{"workflow_id", "version", "source", "bindings", "layout", "published_at", "published_by"},
}

// Workflows returns every workflow, by key.
func (r Reader) Workflows(ctx context.Context) ([]*Workflow, error) {
	return selectAll[*Workflow](ctx, r, "SELECT "+workflowsTable.list("workflows")+" FROM workflows ORDER BY workflow_key")
}

// Versions loads and compiles those of ids that exist.
func (r Reader) Versions(ctx context.Context, ids []definition.ID) ([]*Version, error) {
	where := in("id", ids)
	return scanAll(ctx, r, scanVersion,
		"SELECT "+definitionsTable.list("definitions")+" FROM definitions WHERE "+where.sql, where.args...)
}

func scanVersion(rows *sql.Rows) (*Version, error) {
	var (
		v        Version
		identity definition.Identity
		source   string
	)
	err := rows.Scan(&identity.ID, &identity.Workflow, &identity.Version, &source, jsonColumn(&v.Bindings),
		jsonColumn(&v.Layout), timeColumn(&v.PublishedAt), &v.PublishedBy)
	if err != nil {
		return nil, err
	}
	if v.Definition, err = definition.Load(identity, source, v.Bindings); err != nil {
		// The caller is not at fault, so the problems must not reach them as INVALID.
		return nil, fmt.Errorf("stored definition %d does not load: %s", identity.ID, err.Error())
	}
	return &v, nil
}

// SaveWorkflow creates or replaces a workflow.
func (b *Batch) SaveWorkflow(w *Workflow) {
	b.upsert(workflowsTable, w.ID, w.Key, w.Current, w.Retired, w.CreatedBy)
}

// AddVersion records a published definition.
func (b *Batch) AddVersion(v *Version) {
	b.insert(definitionsTable, v.ID, v.Workflow, v.Version, v.Source, jsonText(v.Bindings), jsonText(v.Layout),
		micros(v.PublishedAt), v.PublishedBy)
}
