package engine

import "countersign/domain/flow"

// PreviewRevision returns the data and the route that a draft or a revision would have if the viewer
// submitted it with these changes.
func (v *View) PreviewRevision(id flow.InstanceID, values map[string]any) (map[string]any, Plan, error) {
	outlook, err := v.rehearsal(store{v}, v.caller.User).PreviewRevision(id, values)
	if err != nil {
		return nil, Plan{}, err
	}
	version, err := v.version(outlook.Definition)
	return outlook.Data, Plan{version, outlook.Steps}, err
}
