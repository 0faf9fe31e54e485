package graph

import (
	"context"

	"countersign/domain/flow"
	"countersign/domain/form"
	"countersign/graph/generated"
	"countersign/graph/model"
)

func (r queryResolver) InstanceTotals(ctx context.Context, filter generated.InstanceFilter, groupBy, sum *string) ([]*model.InstanceTotal, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	totals, err := view.Totals(instanceFilter(filter), form.Path(model.Value(groupBy)), form.Path(model.Value(sum)))
	return model.Each(totals, func(total model.InstanceTotal) *model.InstanceTotal { return &total }), err
}

func (r queryResolver) InstanceExport(ctx context.Context, filter generated.InstanceFilter, format model.ExportFormat) (string, error) {
	view, err := r.view(ctx)
	if err != nil {
		return "", err
	}
	return view.ExportLink(instanceFilter(filter), format)
}

func (r queryResolver) PreviewData(ctx context.Context, workflow string, data any, onBehalfOf *string) (any, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	values, err := dataOf(data)
	if err != nil {
		return nil, err
	}
	return view.PreviewData(flow.Request{Workflow: workflow, Data: values, OnBehalfOf: model.Value(onBehalfOf)})
}

func dataCondition(c *generated.DataCondition) form.Condition {
	return form.Condition{Path: form.Path(c.Path), Op: c.Op, Value: c.Value}
}
