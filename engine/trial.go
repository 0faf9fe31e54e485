package engine

import (
	"hash/crc32"

	"countersign/domain/definition"
	"countersign/domain/fault"
	"countersign/domain/flow"
)

// Trial compiles a source as publishing would, for a designer, into a version that is not stored.
func (v *View) Trial(source string) (*Version, error) {
	if err := v.lookAgain(); err != nil {
		return nil, err
	}
	d := v.desk()
	if err := d.requireDesigner(); err != nil {
		return nil, err
	}
	def, _, err := d.bind(source)
	if err != nil {
		return nil, err
	}
	// Negative, so as to be no stored version's, and different for each text, for clients' caches.
	def.ID = -1 - definition.ID(crc32.ChecksumIEEE([]byte(source)))
	return &Version{Definition: def}, nil
}

// TrialRoute plans a request that someone might start on a [View.Trial]. Without a username, that
// is the viewer.
func (v *View) TrialRoute(trial *Version, username string, data map[string]any) (Plan, error) {
	steps, err := rehearseTrial(v, trial, username, data, (*flow.Command).Preview)
	return Plan{trial, steps}, err
}

// TrialData returns the data of such a request, with its defaults and computed fields.
func (v *View) TrialData(trial *Version, username string, data map[string]any) (map[string]any, error) {
	return rehearseTrial(v, trial, username, data, (*flow.Command).PreviewData)
}

func rehearseTrial[T any](v *View, trial *Version, username string, data map[string]any,
	preview func(*flow.Command, flow.Request) (T, error),
) (result T, err error) {
	initiator := v.Viewer()
	if username != "" {
		initiator = v.Directory().UserNamed(username)
	}
	if initiator == nil || !initiator.Active {
		return result, fault.At("initiator", "is not an active user")
	}
	rehearsal := flow.Begin(trialStore{store{v}, trial.Definition}, v.Directory(), v.now, initiator.ID)
	return preview(rehearsal, flow.Request{Workflow: trial.Key, Data: data})
}

// trialStore is a store in which an unpublished definition is the current one.
type trialStore struct {
	flow.Store
	trial *definition.Definition
}

func (s trialStore) Definition(id definition.ID) (*definition.Definition, error) {
	if id == s.trial.ID {
		return s.trial, nil
	}
	return s.Store.Definition(id)
}

func (s trialStore) Current(key string) (def *definition.Definition, retired bool, err error) {
	if key == s.trial.Key {
		return s.trial, false, nil
	}
	return s.Store.Current(key)
}
