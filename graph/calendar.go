package graph

import (
	"context"

	"countersign/domain/org"
	"countersign/engine"
	"countersign/graph/generated"
	"countersign/graph/model"
)

func (r queryResolver) Calendar(ctx context.Context) (*model.Calendar, error) {
	view, err := r.currentView(ctx)
	if err != nil {
		return nil, err
	}
	return new(view.Directory().Calendar().Spec()), nil
}

func (r mutationResolver) SetCalendar(ctx context.Context, input model.SetCalendarInput) (*generated.CalendarPayload, error) {
	calendar, err := asCaller(ctx, r.Resolver, func(caller engine.Caller) (*org.Calendar, error) {
		return r.engine.SetCalendar(ctx, caller, input)
	})
	if err != nil {
		return nil, err
	}
	return &generated.CalendarPayload{Calendar: new(calendar.Spec())}, nil
}
