package graph

import (
	"context"

	"countersign/domain/fault"
	"countersign/domain/form"
	"countersign/domain/org"
	"countersign/engine"
	"countersign/graph/generated"
	"countersign/graph/model"
	"countersign/graph/transports"
	"countersign/internal/publicid"
)

// onUser authenticates the request, and answers with the user whom act was about.
func (r mutationResolver) onUser(ctx context.Context, act func(engine.Caller) (org.UserID, error)) (*generated.UserPayload, error) {
	return asCaller(ctx, r.Resolver, func(caller engine.Caller) (*generated.UserPayload, error) {
		id, err := act(caller)
		if err != nil {
			return nil, err
		}
		user, err := model.FindUser(r.engine.ViewAfterCommand(ctx, caller), id)
		return &generated.UserPayload{User: user}, err
	})
}

func (r queryResolver) Viewer(ctx context.Context) (*model.User, error) {
	if transports.Credentials(ctx).Token == "" {
		return nil, nil
	}
	view, err := r.currentView(ctx)
	if err != nil {
		return nil, err
	}
	return model.NewUser(view, view.Viewer()), nil
}

func (r queryResolver) User(ctx context.Context, username string) (*model.User, error) {
	view, err := r.currentView(ctx)
	if err != nil {
		return nil, err
	}
	return model.NewUser(view, view.Directory().UserNamed(username)), nil
}

func (r queryResolver) Users(ctx context.Context, search *string, candidatesFor *generated.CandidatesFor, active *bool,
	first *int, after *string,
) (*model.UserConnection, error) {
	view, err := r.currentView(ctx)
	if err != nil {
		return nil, err
	}
	filter := engine.UserFilter{Search: model.Value(search), Active: active}
	if filter.Candidates, err = candidatesOf(candidatesFor); err != nil {
		return nil, err
	}
	page, err := view.Users(filter, model.PageRequest(first, after))
	return model.NewUsers(view, page), err
}

func candidatesOf(input *generated.CandidatesFor) (engine.Candidates, error) {
	switch {
	case input == nil:
		return nil, nil
	case input.WorkItem != nil && input.Workflow == nil && input.Path == nil:
		return engine.CandidatesForItem(publicid.ParseItem(*input.WorkItem)), nil
	case input.WorkItem == nil && input.Workflow != nil && input.Path != nil:
		return engine.CandidatesForField(*input.Workflow, form.Path(*input.Path)), nil
	default:
		return nil, fault.At("candidatesFor", "give either workflow and path, or workItem")
	}
}

func (r mutationResolver) SetEmailNotifications(ctx context.Context, input generated.SetEmailNotificationsInput) (*generated.UserPayload, error) {
	return r.onUser(ctx, func(caller engine.Caller) (org.UserID, error) {
		return caller.User, r.engine.SetEmailNotifications(ctx, caller, input.Enabled)
	})
}
