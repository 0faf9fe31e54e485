package graph

import (
	"context"

	"countersign/domain/flow"
	"countersign/graph/generated"
	"countersign/graph/model"
	"countersign/internal/publicid"
)

func (r queryResolver) PreviewRoute(ctx context.Context, workflow string, data map[string]any, onBehalfOf *string) ([]*model.PlannedStep, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := view.PreviewRoute(flow.Request{Workflow: workflow, Data: data, OnBehalfOf: model.Value(onBehalfOf)})
	return model.NewPlan(view, plan), err
}

func (r queryResolver) PreviewData(ctx context.Context, workflow string, data map[string]any, onBehalfOf *string) (map[string]any, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	return view.PreviewData(flow.Request{Workflow: workflow, Data: data, OnBehalfOf: model.Value(onBehalfOf)})
}

func (r queryResolver) PreviewRevision(ctx context.Context, id string, data map[string]any) (*generated.RevisionPreview, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	revised, plan, err := view.PreviewRevision(publicid.ParseInstance(id), data)
	if err != nil {
		return nil, err
	}
	return &generated.RevisionPreview{Data: revised, Route: model.NewPlan(view, plan)}, nil
}
