package model

import (
	"time"

	"countersign/domain/fault"
	"countersign/domain/flow"
	"countersign/domain/form"
	"countersign/engine"
	"countersign/internal/publicid"
)

type (
	InstanceState      = flow.InstanceState
	Outcome            = flow.Outcome
	InstanceAction     = flow.InstanceAction
	SummaryField       = form.SummaryField
	InstanceConnection = Connection[*Instance]
	InstanceEdge       = Edge[*Instance]
)

var errSealed = fault.New(fault.Forbidden, "whoever may only send an instance messages reads just its id, reference and state")

// Instance is an instance as one viewer sees it.
type Instance struct {
	instance *engine.Instance
	// sealed is returned by every field that the viewer may not read, and is nil for most viewers.
	sealed error
}

// NewInstance returns nil for nil.
func NewInstance(instance *engine.Instance) *Instance {
	switch {
	case instance == nil:
		return nil
	case instance.Sealed:
		return &Instance{instance: instance, sealed: errSealed}
	default:
		return &Instance{instance: instance}
	}
}

// FindInstance returns nil if the viewer may not know of the instance.
func FindInstance(view *engine.View, id flow.InstanceID) (*Instance, error) {
	instance, err := view.Instance(id)
	return NewInstance(instance), err
}

func (i *Instance) ID() string           { return publicid.Instance(i.instance.ID) }
func (i *Instance) Reference() string    { return i.instance.ID.Reference() }
func (i *Instance) State() InstanceState { return i.instance.State }

func (i *Instance) Title() (string, error)        { return i.instance.Title, i.sealed }
func (i *Instance) Outcome() (*Outcome, error)    { return nullable(i.instance.Outcome), i.sealed }
func (i *Instance) Stalled() (bool, error)        { return i.instance.Stalled, i.sealed }
func (i *Instance) DataRevision() (int, error)    { return i.instance.DataRevision, i.sealed }
func (i *Instance) CreatedAt() (time.Time, error) { return i.instance.CreatedAt, i.sealed }
func (i *Instance) SubmittedAt() (*time.Time, error) {
	return nullable(i.instance.SubmittedAt), i.sealed
}
func (i *Instance) EndedAt() (*time.Time, error) { return nullable(i.instance.EndedAt), i.sealed }
func (i *Instance) Initiator() (*User, error) {
	return NewUser(i.view(), i.instance.Initiator), i.sealed
}

func (i *Instance) SubmittedBy() (*User, error) {
	return NewUser(i.view(), i.instance.Submitter), i.sealed
}

func (i *Instance) view() *engine.View { return i.instance.View() }

func (i *Instance) version() (*engine.Version, error) {
	if i.sealed != nil {
		return nil, i.sealed
	}
	return i.instance.Version()
}

func (i *Instance) Definition() (*Definition, error) {
	version, err := i.version()
	return NewDefinition(i.view(), version), err
}

func (i *Instance) PublishedByRequester() (bool, error) {
	version, err := i.version()
	return err == nil && i.instance.HasRequester(version.PublishedBy), err
}

func (i *Instance) Data() (map[string]any, error) {
	if i.sealed != nil {
		return nil, i.sealed
	}
	return i.instance.Data()
}

func (i *Instance) Summary() ([]SummaryField, error) {
	if i.sealed != nil {
		return nil, i.sealed
	}
	return i.instance.SummaryFields()
}

func (i *Instance) Parent() (*Instance, error) {
	if i.sealed != nil {
		return nil, i.sealed
	}
	return FindInstance(i.view(), i.instance.Parent.Instance)
}

func (i *Instance) ViewerActions() ([]InstanceAction, error) { return i.instance.Rules().Actions() }

func (i *Instance) ViewerCanEdit() ([]string, error) {
	editable, err := i.instance.Rules().CanEdit()
	return editable.Strings(), err
}

func (i *Instance) StepRuns(first *int, after *string) (*StepRunConnection, error) {
	page, err := i.instance.RunPage(PageRequest(first, after))
	return NewConnection(page, NewStepRun), err
}

func (i *Instance) CurrentStepRuns() (current []*StepRun, err error) {
	runs, err := i.instance.Runs()
	for _, run := range runs {
		if run.State.Unfinished() {
			current = append(current, NewStepRun(run))
		}
	}
	return current, err
}

func (i *Instance) ViewerWorkItems() ([]*WorkItem, error) {
	items, err := i.instance.ViewerItems()
	return Each(items, NewWorkItem), err
}

func (i *Instance) WorkItems(states []WorkItemState, first *int, after *string) (*WorkItemConnection, error) {
	page, err := i.instance.Items(states, PageRequest(first, after))
	return NewConnection(page, NewWorkItem), err
}

func (i *Instance) Log(first *int, after *string, last *int, before *string) (*LogEntryConnection, error) {
	request, err := LogPageRequest(first, after, last, before)
	if err != nil {
		return nil, err
	}
	page, err := i.instance.Log(request)
	return NewConnection(page, NewLogEntry), err
}
