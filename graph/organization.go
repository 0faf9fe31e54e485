package graph

import (
	"context"

	"countersign/domain/org"
	"countersign/engine"
	"countersign/graph/generated"
	"countersign/graph/model"
	"countersign/internal/publicid"
	"countersign/internal/roster"
)

func (r mutationResolver) ApplyOrganization(ctx context.Context, input model.OrganizationInput) (*generated.OrganizationChanges, error) {
	change, err := asCaller(ctx, r.Resolver, func(caller engine.Caller) (*org.Change, error) {
		return r.engine.ApplyOrganization(ctx, caller, input.Read())
	})
	if err != nil {
		return nil, err
	}
	created, updated := change.Counts()
	return &generated.OrganizationChanges{Created: created, Updated: updated, Unchanged: change.Unchanged}, nil
}

func (r mutationResolver) ImportOrganization(ctx context.Context, input generated.ImportOrganizationInput) (*generated.OrganizationImport, error) {
	caller, err := r.caller(ctx)
	if err != nil {
		return nil, err
	}
	request := engine.Import{CreateUnits: model.Value(input.CreateUnits), DryRun: model.Value(input.DryRun)}
	for _, upload := range input.Files {
		request.Files = append(request.Files, roster.File{Name: upload.Filename, Content: upload.File})
	}
	change, ignored, err := r.engine.ImportOrganization(ctx, caller, request)
	if err != nil {
		return nil, err
	}
	created, updated := change.Counts()
	return &generated.OrganizationImport{Created: created, Updated: updated, Unchanged: change.Unchanged, Ignored: ignored}, nil
}

// findInOrganization returns the user, unit or token with that id, or nil.
func findInOrganization(view *engine.View, id string) (model.Node, error) {
	switch key := publicid.UnitKey(id); publicid.PrefixOf(id) {
	case publicid.UserPrefix:
		user, err := view.User(publicid.ParseUser(id))
		return node(model.UserOf(view, user), err)
	case publicid.TokenPrefix:
		token, err := view.Token(publicid.ParseToken(id))
		return node(model.TokenOf(view, token), err)
	case publicid.DepartmentPrefix:
		return node(model.NewDepartment(view, key), nil)
	case publicid.PositionPrefix:
		return node(model.NewPosition(view, key), nil)
	case publicid.RolePrefix:
		return node(model.NewRole(view, key), nil)
	case publicid.GroupPrefix:
		return node(model.NewGroup(view, key), nil)
	default:
		return nil, nil
	}
}
