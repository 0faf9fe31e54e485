package cache

import (
	"context"
	"slices"

	"countersign/dal"
)

// Receivers is the endpoints, webhooks and other engines at one revision of the definitions.
type Receivers struct {
	byChannel map[dal.Channel][]*dal.Receiver
	byLane    map[dal.Lane]*dal.Receiver
}

// LoadReceivers reads the endpoints, webhooks and other engines.
func LoadReceivers(ctx context.Context, r dal.Reader) (Receivers, error) {
	all, err := r.Receivers(ctx)
	receivers := Receivers{make(map[dal.Channel][]*dal.Receiver), make(map[dal.Lane]*dal.Receiver, len(all))}
	for _, receiver := range all {
		receivers.byChannel[receiver.Channel] = append(receivers.byChannel[receiver.Channel], receiver)
		receivers.byLane[receiver.Lane()] = receiver
	}
	return receivers, err
}

// ReceiversBy returns those of one channel, by name.
func (r Receivers) ReceiversBy(channel dal.Channel) []*dal.Receiver { return r.byChannel[channel] }

// Receiver returns the one at the end of a lane, or nil.
func (r Receivers) Receiver(lane dal.Lane) *dal.Receiver { return r.byLane[lane] }

// EndpointAllows reports whether an endpoint is registered for the workflow with that key.
func (r Receivers) EndpointAllows(name, workflow string) bool {
	return r.allows(dal.LaneTo(dal.ByCall, name), workflow)
}

// EngineAllows reports whether another engine is registered for the workflow with that key.
func (r Receivers) EngineAllows(name, workflow string) bool {
	return r.allows(dal.LaneTo(dal.ByEngine, name), workflow)
}

func (r Receivers) allows(lane dal.Lane, workflow string) bool {
	receiver := r.Receiver(lane)
	return receiver != nil && slices.Contains(receiver.Workflows, workflow)
}
