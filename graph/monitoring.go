package graph

import (
	"context"
	"time"

	"countersign/graph/model"
)

func (r queryResolver) Monitoring(ctx context.Context, workflow *string, from, until *time.Time) (*model.Monitoring, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	monitor, err := view.Monitor(workflow, from, until)
	return model.NewMonitoring(monitor), err
}
