package model

import (
	"countersign/domain/form"
	"countersign/engine"
	"countersign/internal/publicid"
)

type FieldType = form.FieldType

const definitionPrefix publicid.Prefix = "def"

// Definition is a published version as one viewer sees it.
type Definition struct {
	view    *engine.View
	version *engine.Version
}

// NewDefinition returns nil for nil.
func NewDefinition(view *engine.View, version *engine.Version) *Definition {
	if version == nil {
		return nil
	}
	return &Definition{view, version}
}

func (d *Definition) ID() string   { return definitionPrefix.Format(int64(d.version.ID)) }
func (d *Definition) Version() int { return d.version.Version }
func (d *Definition) Name() string { return d.version.Name }

// Step is one node of a definition.
type Step struct{ step *engine.Step }

// NewStep returns nil for nil.
func NewStep(step *engine.Step) *Step {
	if step == nil {
		return nil
	}
	return &Step{step}
}

func (s *Step) Key() string  { return s.step.ID }
func (s *Step) Name() string { return s.step.Name }
