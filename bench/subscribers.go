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
func (c subscribersCommand) Run(ctx context.Context, s settings, lab *lab) error {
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
	same, err := c.deliver(near.session, s.Turns, removals)
	if err != nil {
		return err
	}
	across, err := c.deliver(newSession(other), s.Turns, removals)
	if err != nil {
		return err
	}
	each := (near.node.server.process().residentMiB() - before) * 1024 / float64(c.Subscribers)

	approval := median(same.approvals)
	fmt.Printf("\n%d subscribers; 99th percentiles in ms, where that of an approval is %s\n\n", c.Subscribers, format(tail(same.approvals)))
	return printTargets(os.Stdout,
		target{"Same node, from the request, against the median approval", tail(same.fromRequest), approval, 3},
		target{"Same node, from the answer, against the median approval", tail(same.fromAnswer), approval, 3},
		target{"Another node, from the request, against 3 approvals and a poll", tail(across.fromRequest), 3*approval + pollMillis, 1},
		target{"KiB resident for each idle subscriber", each, idleKiB, 1})
}

// deliveries are times in ms. A client cannot see the commit, which lies between request and answer.
type deliveries struct{ approvals, fromRequest, fromAnswer []float64 }

func (c subscribersCommand) deliver(s *session, turns int, removals <-chan time.Time) (times deliveries, err error) {
	const samplesPerTurn = 400
	for i := range turns * samplesPerTurn {
		user := fmt.Sprint("listener", i*7919%c.Subscribers)
		s.start("member", "ask", object{"ask": object{"whom": user}})
		item := s.newest(user)
		sent := time.Now()
		if s.approve(user, item); s.err != nil {
			return times, s.err
		}
		select {
		case heard := <-removals:
			took := heard.Sub(sent).Seconds() * 1000
			times.approvals = append(times.approvals, s.millis())
			times.fromRequest = append(times.fromRequest, took)
			times.fromAnswer = append(times.fromAnswer, took-s.millis())
		case <-time.After(requestTimeout):
			return times, fmt.Errorf("%s did not hear of the approval of %s", user, item)
		}
	}
	return times, nil
}

// tail sorts the values and returns their 99th percentile.
func tail(values []float64) float64 {
	slices.Sort(values)
	return values[(len(values)-1)*99/100]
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
