package graph

import (
	"context"
	"iter"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

// streamFailureKey holds the *error with which a subscription's stream ended.
type streamFailureKey struct{}

// stream turns the engine's events into the channel that gqlgen reads.
func stream[Event, Model any](ctx context.Context, events iter.Seq2[Event, error], model func(Event) Model) <-chan Model {
	failure := ctx.Value(streamFailureKey{}).(*error)
	out := make(chan Model)
	go func() {
		defer close(out)
		defer func() {
			if value := recover(); value != nil {
				*failure = recoverPanic(ctx, value)
			}
		}()
		for event, err := range events {
			if err != nil {
				*failure = err
				return
			}
			select {
			case out <- model(event):
			case <-ctx.Done():
				return
			}
		}
	}()
	return out
}

// reportStreamFailure sends the error that ended a subscription as its last response. gqlgen's own
// way of doing so works only over WebSockets.
func reportStreamFailure(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	if graphql.GetOperationContext(ctx).Operation.Operation != ast.Subscription {
		return next(ctx)
	}
	var failure error
	responses := next(context.WithValue(ctx, streamFailureKey{}, &failure))
	return func(ctx context.Context) *graphql.Response {
		response := responses(ctx)
		// While ctx is live, no response means that the channel has closed, so failure is settled.
		if response != nil || ctx.Err() != nil || failure == nil {
			return response
		}
		response = &graphql.Response{Errors: gqlerror.List{presentError(ctx, failure)}}
		failure = nil
		return response
	}
}
