package graph

import (
	"context"

	"countersign/domain/org"
	"countersign/engine"
	"countersign/graph/generated"
	"countersign/graph/model"
)

func (r queryResolver) Absences(ctx context.Context, first *int, after *string) (*model.AbsenceConnection, error) {
	view, err := r.currentView(ctx)
	if err != nil {
		return nil, err
	}
	page, err := view.Absentees(model.PageRequest(first, after))
	if err != nil {
		return nil, err
	}
	return model.NewConnection(page, func(id org.UserID) *model.Absence { return model.ListedUser(view, id).Absence() }), nil
}

func (r mutationResolver) SetAbsence(ctx context.Context, input generated.SetAbsenceInput) (*generated.UserPayload, error) {
	return r.onUser(ctx, func(caller engine.Caller) (org.UserID, error) {
		return r.engine.SetAbsence(ctx, caller, engine.AbsenceRequest{
			Username:      input.Username,
			From:          input.From,
			Until:         input.Until,
			Substitute:    input.Substitute,
			MoveOpenItems: model.Value(input.MoveOpenItems),
		})
	})
}

func (r mutationResolver) ClearAbsence(ctx context.Context, input generated.ClearAbsenceInput) (*generated.UserPayload, error) {
	return r.onUser(ctx, func(caller engine.Caller) (org.UserID, error) {
		return r.engine.ClearAbsence(ctx, caller, input.Username)
	})
}

func (r mutationResolver) DeactivateUser(ctx context.Context, input generated.DeactivateUserInput) (*generated.UserPayload, error) {
	return r.onUser(ctx, func(caller engine.Caller) (org.UserID, error) {
		return r.engine.DeactivateUser(ctx, caller, input.Username, model.Value(input.Successor), model.Value(input.Reason))
	})
}

func (r mutationResolver) ReactivateUser(ctx context.Context, input generated.ReactivateUserInput) (*generated.UserPayload, error) {
	return r.onUser(ctx, func(caller engine.Caller) (org.UserID, error) {
		return r.engine.ReactivateUser(ctx, caller, input.Username)
	})
}

func (r mutationResolver) HandOverWork(ctx context.Context, input generated.HandOverWorkInput) (*model.HandOverWorkPayload, error) {
	return asCaller(ctx, r.Resolver, func(caller engine.Caller) (*model.HandOverWorkPayload, error) {
		handed, err := r.engine.HandOverWork(ctx, caller, input.From, input.To, input.Reason)
		return &handed, err
	})
}
