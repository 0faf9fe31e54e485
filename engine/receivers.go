package engine

import (
	"context"
	"slices"
	"strings"

	"countersign/dal"
	"countersign/domain/definition"
	"countersign/domain/fault"
	"countersign/domain/history"
	"countersign/domain/org"
	"countersign/engine/cache"
	"countersign/engine/writer"
)

// maxReceivers holds for endpoints, and again for webhooks.
const maxReceivers = 200

// Receiver is an endpoint or a webhook.
type Receiver = dal.Receiver

// ReceiverKind tells endpoints from webhooks.
type ReceiverKind = dal.Channel

// The kinds of receiver.
const (
	Endpoint = dal.ByCall
	Webhook  = dal.ByWebhook
)

func receiverNoun(kind ReceiverKind) string {
	if kind == Endpoint {
		return "endpoint"
	}
	return "webhook"
}

func receiverNamed(catalog *cache.Catalog, kind ReceiverKind, name string) (*Receiver, error) {
	if receiver := catalog.Receiver(dal.LaneTo(kind, name)); receiver != nil {
		return receiver, nil
	}
	return nil, fault.New(fault.NotFound, "there is no %s %.*q", receiverNoun(kind), definition.MaxKeyLength, name)
}

// Receivers returns the endpoints or the webhooks to an administrator, by name.
func (v *View) Receivers(kind ReceiverKind) ([]*Receiver, error) {
	if !v.Viewer().IsAdmin() {
		return nil, errNotAdministrator
	}
	err := v.lookAgain()
	return v.catalog().ReceiversBy(kind), err
}

// EndpointNames tells a designer which endpoints the workflow with a key may call.
func (v *View) EndpointNames(workflow string) (names []string, err error) {
	if level := v.Viewer().Level; level != org.Designer && level != org.Admin {
		return nil, fault.New(fault.Forbidden, "only designers and administrators may list endpoints")
	}
	err = v.lookAgain()
	for _, endpoint := range v.catalog().ReceiversBy(Endpoint) {
		if slices.Contains(endpoint.Workflows, strings.ToLower(workflow)) {
			names = append(names, endpoint.Name)
		}
	}
	return names, err
}

// Receiver returns an endpoint or a webhook, or nil if there is none or the viewer is no administrator.
func (v *View) Receiver(kind ReceiverKind, id int64) (*Receiver, error) {
	if !v.Viewer().IsAdmin() {
		return nil, nil
	}
	all, err := v.Receivers(kind)
	if i := slices.IndexFunc(all, func(receiver *Receiver) bool { return receiver.ID == id }); i >= 0 {
		return all[i], err
	}
	return nil, err
}

// SaveReceiver creates an endpoint or a webhook, or changes the one with that name. Attempts that are
// still to come go to the new URL.
func (e *Engine) SaveReceiver(ctx context.Context, caller Caller, input ReceiverInput) (saved *Receiver, err error) {
	err = e.administer(ctx, caller, func(u *writer.Unit) (err error) {
		before := u.Catalog().Receiver(dal.LaneTo(input.Kind, input.Name))
		if saved, err = input.over(before); err != nil {
			return err
		}
		if before == nil {
			if len(u.Catalog().ReceiversBy(input.Kind)) >= maxReceivers {
				return fault.New(fault.LimitExceeded, "a server has at most %d %ss", maxReceivers, receiverNoun(input.Kind))
			}
			saved.ID = u.NewID()
		}
		u.Write().SaveReceiver(saved)
		receiverChanged(u, saved, "saved")
		return nil
	})
	return saved, err
}

// DeleteReceiver deletes a webhook with its unsent messages, or an endpoint that nothing may still call.
func (e *Engine) DeleteReceiver(ctx context.Context, caller Caller, kind ReceiverKind, name string) error {
	return e.administer(ctx, caller, func(u *writer.Unit) error {
		receiver, err := receiverNamed(u.Catalog(), kind, name)
		if err != nil {
			return err
		}
		callers, err := definitionsNeeding(u, func(uses definition.Uses) bool {
			return slices.ContainsFunc(uses.Endpoints, func(used string) bool { return dal.LaneTo(Endpoint, used) == receiver.Lane() })
		})
		if err != nil {
			return err
		}
		if len(callers) > 0 {
			return fault.New(fault.Conflict, "the endpoint %s is called by %s", receiver.Name, strings.Join(callers, ", "))
		}
		u.Write().DeleteReceiver(receiver)
		receiverChanged(u, receiver, "deleted")
		return nil
	})
}

func receiverChanged(u *writer.Unit, receiver *Receiver, verb string) {
	entry := history.Entry{Type: history.WebhookChanged, Note: verb + " " + receiver.Name}
	if receiver.Channel == Endpoint {
		entry.Type = history.EndpointChanged
	}
	u.Log(entry)
	u.DefinitionsChanged()
}
