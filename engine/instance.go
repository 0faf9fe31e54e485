package engine

import (
	"sync"
	"sync/atomic"

	"countersign/domain/access"
	"countersign/domain/flow"
	"countersign/domain/form"
)

// Instance is an instance that a view's user may know of.
type Instance struct {
	*flow.Instance
	view *View

	rulesOnce sync.Once
	rules     *flow.View
	// own is one of the viewer's items, if any has been read. An inbox row then needs no other.
	own atomic.Pointer[flow.Item]
}

// View returns the view through which the instance was read.
func (i *Instance) View() *View { return i.view }

// Rules says what the viewer sees of the instance and may do with it.
func (i *Instance) Rules() *flow.View {
	i.rulesOnce.Do(func() {
		i.rules = flow.ViewOf(store{i.view}, i.view.Directory(), i.view.now, i.view.caller.User, i.Instance)
	})
	return i.rules
}

// Instance returns an instance, or nil if the viewer may not know of it. It is sealed if they may
// only send it messages, and so read no more than its id, reference and state.
func (v *View) Instance(id flow.InstanceID) (instance *Instance, sealed bool, err error) {
	if id == 0 {
		return nil, false, nil
	}
	if instance, err = v.instance(id); instance == nil {
		return nil, false, err
	}
	capacity, err := instance.Rules().Capacity()
	if err != nil || capacity == access.None {
		return nil, false, err
	}
	return instance, capacity == access.MessageOnly, nil
}

// readsAll reports whether the viewer reads the log, the step runs and other people's items.
func (i *Instance) readsAll() (bool, error) {
	capacity, err := i.Rules().Capacity()
	return capacity == access.Full, err
}

// Version returns the definition that the instance runs on.
func (i *Instance) Version() (*Version, error) { return i.view.version(i.Definition) }

// hidden returns the paths that the viewer does not see.
func (i *Instance) hidden() (form.Paths, error) { return i.Rules().Hidden(i.own.Load()) }

// dataAndHidden returns all of the instance's data, and the paths in it that the viewer does not see.
func (i *Instance) dataAndHidden() (data form.Data, hidden form.Paths, err error) {
	if hidden, err = i.hidden(); err == nil {
		data, err = store{i.view}.Data(i.Instance)
	}
	return data, hidden, err
}

// Data returns the instance's data as JSON, without what is hidden from the viewer.
func (i *Instance) Data() (map[string]any, error) {
	data, hidden, err := i.dataAndHidden()
	if err != nil {
		return nil, err
	}
	// The data may name someone whom another node has only just created.
	if err := i.view.knowUsers(data); err != nil {
		return nil, err
	}
	return data.Render(hidden, i.view.Directory()), nil
}

func (v *View) knowUsers(data form.Data) error {
	for _, path := range data.Spec().Editable(data.Spec().All(), nil) {
		for _, id := range data.Users(path) {
			if _, err := v.User(id); err != nil {
				return err
			}
		}
	}
	return nil
}

// SummaryFields returns the summary paths that the viewer sees.
func (i *Instance) SummaryFields() ([]form.SummaryField, error) {
	if i.Summary == "" {
		return nil, nil
	}
	version, err := i.Version()
	if err != nil {
		return nil, err
	}
	hidden, err := i.hidden()
	if err != nil {
		return nil, err
	}
	return i.Summary.Render(version.Form, hidden, i.view.Directory())
}
