package graph

import (
	"context"

	"countersign/engine"
	"countersign/graph/generated"
	"countersign/graph/model"
	"countersign/internal/publicid"
)

func (r mutationResolver) ResolveStep(ctx context.Context, input generated.ResolveStepInput) (*generated.StepRunPayload, error) {
	return asCaller(ctx, r.Resolver, func(caller engine.Caller) (*generated.StepRunPayload, error) {
		run, err := r.engine.Resolve(ctx, caller, publicid.ParseRun(input.ID), input.Action, input.Users, input.Reason)
		return &generated.StepRunPayload{StepRun: model.NewStepRun(run)}, err
	})
}
