package model

import (
	"countersign/domain/definition"
	"countersign/engine"
	"countersign/internal/publicid"
)

// Node is any object that has an id.
type Node any

// FindNode returns the object with an id, or nil if there is none that the viewer may read.
func FindNode(view *engine.View, id string) (Node, error) {
	prefix := publicid.PrefixOf(id)
	switch number, key := prefix.Parse(id), publicid.UnitKey(id); prefix {
	case publicid.InstancePrefix:
		return node(FindInstance(view, publicid.ParseInstance(id)))
	case publicid.ItemPrefix:
		item, err := view.Item(publicid.ParseItem(id))
		return node(NewWorkItem(item), err)
	case publicid.RunPrefix:
		run, err := view.Run(publicid.ParseRun(id))
		return node(NewStepRun(run), err)
	case publicid.LogEntryPrefix:
		entry, err := view.LogEntry(number)
		return node(NewLogEntry(entry), err)
	case publicid.DocumentPrefix:
		document, err := view.Document(publicid.ParseDocument(id))
		return node(NewDocument(document), err)
	case publicid.WorkflowPrefix:
		workflow, err := view.Workflow(definition.WorkflowID(number))
		return node(NewWorkflow(view, workflow), err)
	case publicid.DefinitionPrefix:
		version, err := view.Version(definition.ID(number))
		return node(NewDefinition(view, version), err)
	case publicid.UserPrefix:
		return node(FindUser(view, publicid.ParseUser(id)))
	case publicid.TokenPrefix:
		token, err := view.Token(publicid.ParseToken(id))
		return node(TokenOf(view, token), err)
	case publicid.DepartmentPrefix:
		return node(NewDepartment(view, key), nil)
	case publicid.PositionPrefix:
		return node(NewPosition(view, key), nil)
	case publicid.RolePrefix:
		return node(NewRole(view, key), nil)
	case publicid.GroupPrefix:
		return node(NewGroup(view, key), nil)
	case publicid.EndpointPrefix:
		endpoint, err := view.Receiver(engine.Endpoint, number)
		return node(NewEndpoint(endpoint), err)
	case publicid.WebhookPrefix:
		webhook, err := view.Receiver(engine.Webhook, number)
		return node(NewWebhook(webhook), err)
	case publicid.EnginePrefix:
		remote, err := view.Receiver(engine.RemoteEngine, number)
		return node(NewEngine(remote), err)
	default:
		return nil, nil
	}
}

// node keeps a nil pointer from becoming an interface that is not nil.
func node[T any](object *T, err error) (Node, error) {
	if object == nil {
		return nil, err
	}
	return object, err
}
