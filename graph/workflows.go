package graph

import (
	"context"

	"countersign/engine"
	"countersign/graph/model"
)

func (r queryResolver) Workflow(ctx context.Context, key string) (*model.Workflow, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	workflow, err := view.WorkflowKeyed(key)
	return model.NewWorkflow(view, workflow), err
}

func (r queryResolver) Workflows(ctx context.Context, search *string, startable, includeRetired *bool, first *int, after *string) (*model.WorkflowConnection, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	filter := engine.WorkflowFilter{Search: model.Value(search), Startable: startable, IncludeRetired: model.Value(includeRetired)}
	page, err := view.Workflows(filter, model.PageRequest(first, after))
	return model.NewConnection(page, func(workflow *engine.Workflow) *model.Workflow { return model.NewWorkflow(view, workflow) }), err
}
