package model

import (
	"maps"
	"slices"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"countersign/engine"
	"countersign/internal/publicid"
)

// The prefixes of the ids of integrations.
const (
	EndpointPrefix publicid.Prefix = "ept"
	WebhookPrefix  publicid.Prefix = "whk"
	EnginePrefix   publicid.Prefix = "eng"
	DeliveryPrefix publicid.Prefix = "dlv"
)

// The types that the schema takes as they are.
type (
	FailedDeliveryConnection = Connection[*FailedDelivery]
	FailedDeliveryEdge       = Edge[*FailedDelivery]
)

// SaveEndpointInput tells a field that was omitted from one that is null.
type SaveEndpointInput struct {
	Name, URL string
	Workflows []string
	Secret    graphql.Omittable[*string]
	Headers   graphql.Omittable[any]
}

// Receiver returns the input as the engine takes it.
func (in SaveEndpointInput) Receiver() engine.ReceiverInput {
	input := engine.ReceiverInput{Kind: engine.Endpoint, Name: in.Name, URL: in.URL, Workflows: in.Workflows, Secret: update(in.Secret)}
	if in.Headers.IsSet() {
		input.Headers = new(in.Headers.Value())
	}
	return input
}

// SaveWebhookInput is an endpoint's input, and the types to hear of.
type SaveWebhookInput struct {
	SaveEndpointInput
	Types []LogEntryType
}

// Receiver returns the input as the engine takes it.
func (in SaveWebhookInput) Receiver() engine.ReceiverInput {
	input := in.SaveEndpointInput.Receiver()
	input.Kind, input.Types = engine.Webhook, in.Types
	return input
}

// receiver is what is shown of every kind, which is never a secret or a header's value.
type receiver struct{ saved *engine.Receiver }

func (r receiver) Name() string          { return r.saved.Name }
func (r receiver) URL() string           { return r.saved.URL }
func (r receiver) Workflows() []string   { return r.saved.Workflows }
func (r receiver) HeaderNames() []string { return slices.Sorted(maps.Keys(r.saved.Headers)) }

// Endpoint is a URL that service steps call.
type Endpoint struct{ receiver }

// NewEndpoint returns nil for nil.
func NewEndpoint(saved *engine.Receiver) *Endpoint {
	if saved == nil {
		return nil
	}
	return &Endpoint{receiver{saved}}
}

func (e *Endpoint) ID() string   { return EndpointPrefix.Format(e.saved.ID) }
func (e *Endpoint) Signed() bool { return e.saved.Secret != "" }

// Webhook is a URL that hears of log entries.
type Webhook struct{ receiver }

// NewWebhook returns nil for nil.
func NewWebhook(saved *engine.Receiver) *Webhook {
	if saved == nil {
		return nil
	}
	return &Webhook{receiver{saved}}
}

func (w *Webhook) ID() string            { return WebhookPrefix.Format(w.saved.ID) }
func (w *Webhook) Types() []LogEntryType { return w.saved.Types }

// Engine is another server, on which sub-processes run.
type Engine struct{ receiver }

// NewEngine returns nil for nil.
func NewEngine(saved *engine.Receiver) *Engine {
	if saved == nil {
		return nil
	}
	return &Engine{receiver{saved}}
}

func (e *Engine) ID() string { return EnginePrefix.Format(e.saved.ID) }

// FailedDelivery is something that has not reached another system.
type FailedDelivery struct {
	view     *engine.View
	delivery *engine.FailedDelivery
}

// NewFailedDeliveries turns a page into a connection.
func NewFailedDeliveries(view *engine.View, page engine.Page[*engine.FailedDelivery]) *FailedDeliveryConnection {
	return NewConnection(page, func(delivery *engine.FailedDelivery) *FailedDelivery { return &FailedDelivery{view, delivery} })
}

func (d *FailedDelivery) ID() string         { return DeliveryPrefix.Format(d.delivery.No) }
func (d *FailedDelivery) Webhook() *Webhook  { return NewWebhook(d.delivery.Webhook) }
func (d *FailedDelivery) Engine() *Engine    { return NewEngine(d.delivery.Engine) }
func (d *FailedDelivery) Recipient() *User   { return NewUser(d.view, d.delivery.Recipient) }
func (d *FailedDelivery) Type() LogEntryType { return d.delivery.Type }
func (d *FailedDelivery) Instance() (*Instance, error) {
	return FindInstance(d.view, d.delivery.Instance)
}
func (d *FailedDelivery) Attempts() int             { return d.delivery.Failures }
func (d *FailedDelivery) Failure() string           { return d.delivery.Failure }
func (d *FailedDelivery) FailedAt() time.Time       { return d.delivery.FailedAt }
func (d *FailedDelivery) NextAttemptAt() *time.Time { return nullable(d.delivery.DueAt) }
