package engine

import "countersign/domain/definition"

func (v *View) seesTemplates(definition.WorkflowID) (bool, error) { return false, nil }
