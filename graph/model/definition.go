package model

import (
	"time"

	"countersign/domain/definition"
	"countersign/engine"
)

type (
	DefinitionKind       = definition.Kind
	DefinitionConnection = Connection[*Definition]
	DefinitionEdge       = Edge[*Definition]
)

// blueprint is what a published and an unpublished definition have in common.
type blueprint struct {
	view    *engine.View
	version *engine.Version
}

func (b blueprint) Name() string            { return b.version.Name }
func (b blueprint) Kind() DefinitionKind    { return b.version.Kind }
func (b blueprint) StartEditable() []string { return b.version.Start.Edit.Strings() }
func (b blueprint) StartHidden() []string   { return b.version.Start.Hide.Strings() }

func (b blueprint) Steps() []*Step {
	return Each(b.version.AllSteps, func(step *definition.Step) *Step { return NewStep(&engine.Step{Step: step, In: b.version}) })
}

// Definition is a published version as one viewer sees it.
type Definition struct{ blueprint }

// NewDefinition returns nil for nil.
func NewDefinition(view *engine.View, version *engine.Version) *Definition {
	if version == nil {
		return nil
	}
	return &Definition{blueprint{view, version}}
}

// FindDefinition returns nil if no definition has this id.
func FindDefinition(view *engine.View, id string) (*Definition, error) {
	version, err := view.Version(definition.ID(DefinitionPrefix.Parse(id)))
	return NewDefinition(view, version), err
}

func (d *Definition) ID() string             { return DefinitionPrefix.Format(int64(d.version.ID)) }
func (d *Definition) Version() int           { return d.version.Version }
func (d *Definition) Description() *string   { return nullable(d.version.Description) }
func (d *Definition) PublishedAt() time.Time { return d.version.PublishedAt }
func (d *Definition) PublishedBy() *User     { return NewUser(d.view, d.version.PublishedBy) }

func (d *Definition) Workflow() (*Workflow, error) {
	workflow, err := d.view.WorkflowOf(d.version)
	return NewWorkflow(d.view, workflow), err
}

func (d *Definition) Source() (*string, error) {
	if reads, err := d.view.ReadsSource(d.version); !reads {
		return nil, err
	}
	return &d.version.Source, nil
}

// TrialDefinition is an unpublished definition, as its designer sees it.
type TrialDefinition struct{ blueprint }

// NewTrialDefinition wraps what [engine.View.Trial] returned.
func NewTrialDefinition(view *engine.View, trial *engine.Version) *TrialDefinition {
	return &TrialDefinition{blueprint{view, trial}}
}

func (t *TrialDefinition) Key() string { return t.version.Key }

func (t *TrialDefinition) Route(initiator *string, data map[string]any) ([]*PlannedStep, error) {
	plan, err := t.view.TrialRoute(t.version, Value(initiator), data)
	return NewPlan(t.view, plan), err
}

func (t *TrialDefinition) Data(initiator *string, data map[string]any) (map[string]any, error) {
	return t.view.TrialData(t.version, Value(initiator), data)
}
