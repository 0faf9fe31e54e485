package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/coder/websocket"
)

const (
	// pollMillis is how often a node looks for the commits of others.
	pollMillis = 25
	// idleKiB is the memory that an idle subscriber may take.
	idleKiB = 64
)

// subscribersCommand measures deliveries, and what idle subscribers cost.
type subscribersCommand struct {
	Subscribers int `help:"How many are connected, each on a WebSocket of their own." default:"10000"`
}

// Run connects the subscribers to one node, approves on that node and on another, and prints the targets.
func (c subscribersCommand) Run(ctx context.Context, s settings) (err error) {
	lab, err := openLab(ctx, s)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lab.close()) }()
	near, err := siteFlags{}.open(ctx, s, lab, sizeOf(blockSize))
	if err != nil {
		return err
	}
	near.hire("listener", c.Subscribers)
	near.publish(`{key: ask, attachments: [{key: ask, type: table, fields: [{key: whom, type: user}]}],
		steps: [{id: ask, assignees: [{field: ask.whom}]}]}`)
	other, err := launchNode(ctx, s, lab, near.node.adminPassword, slices.Concat([]string{"--data", lab.folder}, near.stores[2:]))
	if err = errors.Join(err, near.err); err != nil {
		return err
	}

	// Subscribers would fill the memory that setting up has freed, and so seem smaller.
	near.client.conn.close()
	if _, err := near.node.server.relaunch(ctx); err != nil {
		return err
	}
	before := near.node.server.process().residentMiB()
	listening, hangUp := context.WithCancel(ctx)
	defer hangUp()
	removals := make(chan time.Time, 1)
	for i := range c.Subscribers {
		if err := listen(listening, near.session, fmt.Sprint("listener", i), "null", removals); err != nil {
			return err
		}
	}
	approval, same, err := c.deliver(near.session, s.Turns, removals)
	if err != nil {
		return err
	}
	_, across, err := c.deliver(newSession(other), s.Turns, removals)
	if err != nil {
		return err
	}
	each := (near.node.server.process().residentMiB() - before) * 1024 / float64(c.Subscribers)

	fmt.Printf("\n%d subscribers; times in ms, from sending an approval to hearing of it\n\n", c.Subscribers)
	return printTargets(os.Stdout,
		target{"99th percentile on the same node, against the median approval", same, approval, 3},
		target{"99th percentile from another node, against 3 approvals and a poll", across, 3*approval + pollMillis, 1},
		target{"KiB resident for each idle subscriber", each, idleKiB, 1})
}

// deliver returns the median time of an approval and the 99th percentile of its way to the subscriber.
// A client cannot see the commit, so that way is timed from before the request, and includes it.
func (c subscribersCommand) deliver(s *session, turns int, removals <-chan time.Time) (approval, delivery float64, err error) {
	var approvals, deliveries []float64
	for i := range turns * quickSamples {
		user := fmt.Sprint("listener", i*7919%c.Subscribers)
		s.start("member", "ask", object{"ask": object{"whom": user}})
		item := s.newest(user)
		sent := time.Now()
		if s.approve(user, item); s.err != nil {
			return 0, 0, s.err
		}
		select {
		case heard := <-removals:
			approvals, deliveries = append(approvals, s.millis()), append(deliveries, heard.Sub(sent).Seconds()*1000)
		case <-time.After(requestTimeout):
			return 0, 0, fmt.Errorf("%s did not hear of the approval of %s", user, item)
		}
	}
	slices.Sort(deliveries)
	return median(approvals), deliveries[(len(deliveries)-1)*99/100], nil
}

// listen subscribes to a user's inbox until ctx ends, and reports when it hears that an item has left it.
// The cursor to resume after is in JSON.
func listen(ctx context.Context, s *session, user, after string, removals chan<- time.Time) error {
	//nolint:bodyclose // The library owns the response's body.
	socket, _, err := websocket.Dial(ctx, "ws://"+s.node.server.address+"/graphql",
		&websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}})
	if err != nil {
		return err
	}
	send := func(message string) error { return socket.Write(ctx, websocket.MessageText, []byte(message)) }
	if err := send(fmt.Sprintf(`{"type":"connection_init","payload":{"Authorization":"Bearer %s","actAs":%q}}`, s.token, user)); err != nil {
		return err
	}
	if _, _, err := socket.Read(ctx); err != nil {
		return err
	}
	go func() {
		for {
			_, message, err := socket.Read(ctx)
			switch {
			case err != nil:
				return
			case bytes.Contains(message, []byte(`"REMOVED"`)):
				select {
				case removals <- time.Now():
				default:
				}
			case bytes.Contains(message, []byte(`"ping"`)):
				_ = send(`{"type":"pong"}`)
			}
		}
	}()
	return send(`{"id":"1","type":"subscribe","payload":{"variables":{"after":` + after + `},
		"query":"subscription($after: Cursor) { inboxChanged(after: $after) { cursor kind workItemId } }"}}`)
}
