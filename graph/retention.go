package graph

import (
	"context"

	"countersign/engine"
	"countersign/graph/generated"
	"countersign/graph/model"
)

func (r mutationResolver) SetRetention(ctx context.Context, input generated.SetRetentionInput) (*generated.WorkflowPayload, error) {
	return asCaller(ctx, r.Resolver, func(caller engine.Caller) (*generated.WorkflowPayload, error) {
		view, workflow, err := r.engine.SetRetention(ctx, caller, input.Workflow, input.Days, input.Reason)
		return &generated.WorkflowPayload{Workflow: model.NewWorkflow(view, workflow)}, err
	})
}
