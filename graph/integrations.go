package graph

import (
	"context"

	"countersign/engine"
	"countersign/graph/generated"
	"countersign/graph/model"
	"countersign/internal/publicid"
)

func (r queryResolver) Endpoints(ctx context.Context) ([]*model.Endpoint, error) {
	endpoints, err := r.receivers(ctx, engine.Endpoint)
	return model.Each(endpoints, model.NewEndpoint), err
}

func (r queryResolver) EndpointNames(ctx context.Context, workflow string) ([]string, error) {
	return r.receiverNames(ctx, engine.Endpoint, workflow)
}

func (r queryResolver) receiverNames(ctx context.Context, kind engine.ReceiverKind, workflow string) ([]string, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	return view.ReceiverNames(kind, workflow)
}

func (r queryResolver) Webhooks(ctx context.Context) ([]*model.Webhook, error) {
	webhooks, err := r.receivers(ctx, engine.Webhook)
	return model.Each(webhooks, model.NewWebhook), err
}

func (r queryResolver) receivers(ctx context.Context, kind engine.ReceiverKind) ([]*engine.Receiver, error) {
	view, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	return view.Receivers(kind)
}

func (r mutationResolver) SaveEndpoint(ctx context.Context, input model.SaveEndpointInput) (*generated.EndpointPayload, error) {
	saved, err := r.saveReceiver(ctx, input.Receiver())
	return &generated.EndpointPayload{Endpoint: model.NewEndpoint(saved)}, err
}

func (r mutationResolver) SaveWebhook(ctx context.Context, input model.SaveWebhookInput) (*generated.WebhookPayload, error) {
	saved, err := r.saveReceiver(ctx, input.Receiver())
	return &generated.WebhookPayload{Webhook: model.NewWebhook(saved)}, err
}

func (r mutationResolver) saveReceiver(ctx context.Context, input engine.ReceiverInput) (*engine.Receiver, error) {
	return asCaller(ctx, r.Resolver, func(caller engine.Caller) (*engine.Receiver, error) {
		return r.engine.SaveReceiver(ctx, caller, input)
	})
}

func (r mutationResolver) DeleteEndpoint(ctx context.Context, input generated.DeleteEndpointInput) (*generated.DeletionPayload, error) {
	return r.deleteReceiver(ctx, engine.Endpoint, publicid.EndpointPrefix, input.Name)
}

func (r mutationResolver) DeleteWebhook(ctx context.Context, input generated.DeleteWebhookInput) (*generated.DeletionPayload, error) {
	return r.deleteReceiver(ctx, engine.Webhook, publicid.WebhookPrefix, input.Name)
}

func (r mutationResolver) deleteReceiver(ctx context.Context, kind engine.ReceiverKind, prefix publicid.Prefix, name string) (*generated.DeletionPayload, error) {
	return asCaller(ctx, r.Resolver, func(caller engine.Caller) (*generated.DeletionPayload, error) {
		id, err := r.engine.DeleteReceiver(ctx, caller, kind, name)
		return &generated.DeletionPayload{DeletedID: prefix.Format(id)}, err
	})
}
