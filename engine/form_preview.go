package engine

import "countersign/domain/flow"

// PreviewData returns the data of a request that the viewer might start, as they would then see it.
func (v *View) PreviewData(request flow.Request) (map[string]any, error) {
	return v.rehearsal(store{v}, v.caller.User).PreviewData(request)
}
