package graph

import (
	"context"

	"countersign/graph/model"
	"countersign/internal/publicid"
)

func (r queryResolver) Node(ctx context.Context, id string) (model.Node, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	switch publicid.PrefixOf(id) {
	case publicid.InstancePrefix:
		return node(model.FindInstance(view, publicid.ParseInstance(id)))
	case publicid.ItemPrefix:
		item, err := view.Item(publicid.ParseItem(id))
		return node(model.NewWorkItem(item), err)
	case publicid.RunPrefix:
		run, err := view.Run(publicid.ParseRun(id))
		return node(model.NewStepRun(run), err)
	case publicid.LogEntryPrefix:
		entry, err := view.LogEntry(publicid.LogEntryPrefix.Parse(id))
		return node(model.NewLogEntry(entry), err)
	case publicid.UserPrefix, publicid.TokenPrefix,
		publicid.DepartmentPrefix, publicid.PositionPrefix, publicid.RolePrefix, publicid.GroupPrefix:
		return findInOrganization(view, id)
	case publicid.DocumentPrefix:
		return findDocument(view, id)
	case model.WorkflowPrefix:
		return node(model.FindWorkflow(view, id))
	case model.DefinitionPrefix:
		return node(model.FindDefinition(view, id))
	case model.EndpointPrefix, model.WebhookPrefix, model.EnginePrefix:
		return findReceiver(view, id)
	default:
		return nil, nil
	}
}

// node keeps a nil pointer from becoming an interface that is not nil.
func node[T any](object *T, err error) (model.Node, error) {
	if object == nil {
		return nil, err
	}
	return object, err
}
