package engine

import (
	"countersign/dal"
	"countersign/domain/definition"
	"countersign/domain/fault"
	"countersign/domain/form"
	"countersign/engine/cache"
)

// FieldOrder sorts instances by a form field.
type FieldOrder = dal.FieldOrder

// Total counts and sums the instances that have one value in a field.
type Total struct {
	// Value is a JSON value, and Text says it in words.
	Value any
	Text  string
	Count int
	// Sum is an exact decimal, or nil if there was nothing to add.
	Sum *string
}

// InstancesByField is [View.Instances] in the order of a form field.
func (v *View) InstancesByField(filter InstanceFilter, order FieldOrder, request PageRequest) (Page[*Instance], error) {
	after, err := start[dal.FieldKey](request)
	if err != nil {
		return Page[*Instance]{}, err
	}
	forms, query, err := v.formQuery(filter)
	if err != nil {
		return Page[*Instance]{}, err
	}
	sorted, err := v.engine.db.InstancesByField(v.ctx, forms, query, order, after, request.Size+1)
	if err != nil {
		return Page[*Instance]{}, err
	}
	page := pageOf(request, sorted,
		func(row dal.SortedInstance) dal.FieldKey { return row.Key },
		func() (int, error) { return v.engine.db.CountInstances(v.ctx, query) })
	page.LogCursor = v.logCursor
	return MapPage(page, func(row dal.SortedInstance) *Instance { return v.adopt(row.Instance) }), nil
}

// Totals counts the instances that match and sums a field, for each value of the field groupBy.
// Either path may be empty. A value that is hidden from the viewer counts as none.
func (v *View) Totals(filter InstanceFilter, groupBy, sum form.Path) ([]Total, error) {
	forms, query, err := v.formQuery(filter)
	if err != nil {
		return nil, err
	}
	stored, err := v.engine.db.Totals(v.ctx, forms, query, groupBy, sum)
	if err != nil {
		return nil, err
	}
	if groupBy == "" && len(stored) == 0 {
		return []Total{{}}, nil
	}
	totals := make([]Total, len(stored))
	for i, total := range stored {
		totals[i].Count = total.Count
		if total.Value != nil {
			totals[i].Value = total.Field.Render(total.Value, v.Directory())
			totals[i].Text = total.Field.Words(total.Value, v.Directory())
		}
		if total.Sum != nil {
			totals[i].Sum = new(total.Sum.StringFixed(-total.Sum.Exponent()))
		}
	}
	return totals, nil
}

func (v *View) formQuery(filter InstanceFilter) (dal.FormView, dal.InstanceQuery, error) {
	forms, err := v.forms(filter.Workflow)
	if err != nil {
		return forms, dal.InstanceQuery{}, err
	}
	query, err := v.instanceQuery(filter)
	return forms, query, err
}

// dataFilter checks conditions on the data of a workflow.
func (v *View) dataFilter(workflow string, conditions []form.Condition) (dal.DataFilter, error) {
	if len(conditions) == 0 {
		return dal.DataFilter{}, nil
	}
	forms, err := v.forms(workflow)
	if err != nil {
		return dal.DataFilter{}, err
	}
	return v.engine.db.DataFilter(v.ctx, forms, conditions)
}

// forms returns the data of a workflow as the viewer may search it.
func (v *View) forms(key string) (dal.FormView, error) {
	type formsOf string
	return memo(v, formsOf(key), func() (forms dal.FormView, err error) {
		workflow, err := v.WorkflowKeyed(key)
		if err != nil {
			return forms, err
		}
		if workflow == nil {
			return forms, fault.At("filter.workflow", "must name a workflow, since fields belong to one")
		}
		if forms.Viewer, err = v.reader(); err != nil {
			return forms, err
		}
		forms.Directory = definition.FormDirectory{Directory: v.Directory()}
		forms.Versions, err = v.versionsOf(workflow.ID)
		return forms, err
	})
}

// versionsOf returns all the versions of a workflow, newest first.
func (v *View) versionsOf(workflow definition.WorkflowID) ([]*Version, error) {
	ids, err := v.engine.db.VersionIDs(v.ctx, workflow)
	if err != nil {
		return nil, err
	}
	if len(ids) == 0 {
		return nil, cache.ErrDeleted
	}
	return v.versions(ids)
}
