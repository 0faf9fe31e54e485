package graph

import (
	"context"

	"countersign/graph/model"
)

func (r queryResolver) ImportBpmn(ctx context.Context, xml string, process *string) (*model.BpmnImport, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	imported, err := view.ImportBPMN(xml, model.Value(process))
	return model.NewBpmnImport(imported), err
}
