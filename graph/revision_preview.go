package graph

import (
	"context"

	"countersign/graph/generated"
	"countersign/graph/model"
	"countersign/internal/publicid"
)

func (r queryResolver) PreviewRevision(ctx context.Context, id string, data any) (*generated.RevisionPreview, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	values, err := dataOf(data)
	if err != nil {
		return nil, err
	}
	revised, plan, err := view.PreviewRevision(publicid.ParseInstance(id), values)
	if err != nil {
		return nil, err
	}
	return &generated.RevisionPreview{Data: revised, Route: model.NewPlan(view, plan)}, nil
}
