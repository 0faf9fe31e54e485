package graph

import (
	"context"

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
	return model.Pointers(totals), err
}

func (r queryResolver) InstanceExportURL(ctx context.Context, filter generated.InstanceFilter, format model.ExportFormat) (string, error) {
	view, err := r.view(ctx)
	if err != nil {
		return "", err
	}
	return view.ExportLink(instanceFilter(filter), format)
}
