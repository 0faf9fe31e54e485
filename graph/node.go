package graph

import (
	"context"

	"countersign/graph/model"
)

func (r queryResolver) Node(ctx context.Context, id string) (model.Node, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	return model.FindNode(view, id)
}
