package model

import (
	"countersign/domain/definition"
	"countersign/internal/bpmn"
)

type BpmnFindingKind = bpmn.FindingKind

// BpmnImport is a definition made from a BPMN file.
type BpmnImport struct{ imported *bpmn.Imported }

// NewBpmnImport wraps the result of an import.
func NewBpmnImport(imported *bpmn.Imported) *BpmnImport { return &BpmnImport{imported} }

func (i *BpmnImport) Source() string { return i.imported.Source }

func (i *BpmnImport) Findings() []*BpmnFinding {
	return Each(i.imported.Findings, func(f bpmn.Finding) *BpmnFinding {
		return &BpmnFinding{f.Kind, f.ElementID, f.ElementName, nullable(f.Step), f.Message}
	})
}

// BpmnFinding is something about one element of an imported file.
type BpmnFinding struct {
	Kind                   BpmnFindingKind
	ElementID, ElementName string
	Step                   *string
	Message                string
}

func (d *Definition) Bpmn() (*string, error)    { return d.drawn(bpmn.Export) }
func (d *Definition) Mermaid() (*string, error) { return d.drawn(bpmn.Mermaid) }

// drawn withholds a drawing, which shows the conditions, from those who may not read the source.
func (d *Definition) drawn(draw func(*definition.Definition) string) (*string, error) {
	if source, err := d.Source(); source == nil {
		return nil, err
	}
	return new(draw(d.version.Definition)), nil
}

func (t *TrialDefinition) Bpmn() string    { return bpmn.Export(t.version.Definition) }
func (t *TrialDefinition) Mermaid() string { return bpmn.Mermaid(t.version.Definition) }
