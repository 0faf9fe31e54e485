package cache

import (
	"context"
	"slices"

	"countersign/dal"
)

// Receivers is the endpoints and webhooks at one revision of the definitions.
type Receivers struct {
	byChannel map[dal.Channel][]*dal.Receiver
	byLane    map[dal.Lane]*dal.Receiver
}

// LoadReceivers reads the endpoints and webhooks.
func LoadReceivers(ctx context.Context, r dal.Reader) (Receivers, error) {
	all, err := r.Receivers(ctx)
	receivers := Receivers{make(map[dal.Channel][]*dal.Receiver), make(map[dal.Lane]*dal.Receiver, len(all))}
	for _, receiver := range all {
		receivers.byChannel[receiver.Channel] = append(receivers.byChannel[receiver.Channel], receiver)
		receivers.byLane[receiver.Lane()] = receiver
	}
	return receivers, err
}

// ReceiversBy returns the endpoints or the webhooks, by name.
func (r Receivers) ReceiversBy(channel dal.Channel) []*dal.Receiver { return r.byChannel[channel] }

// Receiver returns the endpoint or webhook at the end of a lane, or nil.
func (r Receivers) Receiver(lane dal.Lane) *dal.Receiver { return r.byLane[lane] }

// EndpointAllows reports whether an endpoint is registered for the workflow with that key.
func (r Receivers) EndpointAllows(name, workflow string) bool {
	endpoint := r.Receiver(dal.LaneTo(dal.ByCall, name))
	return endpoint != nil && slices.Contains(endpoint.Workflows, workflow)
}
