package graph

import (
	"context"

	"countersign/engine"
	"countersign/graph/generated"
	"countersign/graph/transports"
)

// Resolver is the root of the schema. Each family of fields adds its resolvers in a file named
// after its part of the schema.
type Resolver struct {
	engine *engine.Engine
}

type (
	queryResolver        struct{ *Resolver }
	mutationResolver     struct{ *Resolver }
	subscriptionResolver struct{ *Resolver }
)

// Query returns the resolvers of the queries.
func (r *Resolver) Query() generated.QueryResolver { return queryResolver{r} }

// Mutation returns the resolvers of the mutations.
func (r *Resolver) Mutation() generated.MutationResolver { return mutationResolver{r} }

// Subscription returns the resolvers of the subscriptions.
func (r *Resolver) Subscription() generated.SubscriptionResolver { return subscriptionResolver{r} }

// caller authenticates the request. It does so for each field, because a WebSocket can outlive its
// token.
func (r *Resolver) caller(ctx context.Context) (engine.Caller, error) {
	return r.engine.Authenticate(ctx, transports.Credentials(ctx))
}

// view authenticates the request and opens the view through which one root field is answered.
func (r *Resolver) view(ctx context.Context) (*engine.View, error) {
	caller, err := r.caller(ctx)
	if err != nil {
		return nil, err
	}
	return r.engine.View(ctx, caller)
}

// asCaller authenticates the request and then does a command.
func asCaller[Result any](ctx context.Context, r *Resolver, command func(engine.Caller) (Result, error)) (Result, error) {
	caller, err := r.caller(ctx)
	if err != nil {
		var none Result
		return none, err
	}
	return command(caller)
}

// currentView is [Resolver.view] for the queries that show the organization.
func (r *Resolver) currentView(ctx context.Context) (*engine.View, error) {
	return asCaller(ctx, r, func(caller engine.Caller) (*engine.View, error) { return r.engine.CurrentView(ctx, caller) })
}
