package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"
)

// A client's requester is called U, and its approvers U-m, U-a0 and so on. The workflow takes the
// manager, then all three reviewers, then one of two people from finance.
var (
	reviewers = []string{"-a0", "-a1", "-a2"}
	finance   = []string{"-f0", "-f1"}
)

const (
	manager = "-m"

	// The form that every request is started with.
	amount = "1200.50"
	city   = "Lisbon"
	reason = "Visit a customer"
)

func requester(client int) string { return fmt.Sprint("u", client) }

// calls is how one engine is asked for the workload's three requests.
type calls interface {
	start(user string) request
	// inbox lists the newest 20 items. The first "id" in its response is that of the newest.
	inbox(user string) request
	approve(user, item string) request
}

// tally is what clients got done.
type tally struct {
	completed int
	// failed counts failed requests, each of which abandons its instance.
	failed       int
	firstFailure error
	approvals    []time.Duration
}

func (t *tally) add(other tally) {
	t.completed += other.completed
	t.failed += other.failed
	t.firstFailure = cmp.Or(t.firstFailure, other.firstFailure)
	t.approvals = append(t.approvals, other.approvals...)
}

// applyLoad runs the clients for the duration, and then until each has finished its instance.
func applyLoad(ctx context.Context, address string, engine calls, clients int, duration time.Duration) tally {
	ctx, cancel := context.WithTimeout(ctx, duration)
	defer cancel()

	all := make([]client, clients)
	var running sync.WaitGroup
	for i := range all {
		all[i] = client{conn: conn{address: address}, engine: engine, user: requester(i)}
		running.Go(func() { all[i].run(ctx) })
	}
	running.Wait()

	var total tally
	for i := range all {
		total.add(all[i].tally)
	}
	return total
}

// client takes one instance after another from start to end, one request at a time.
type client struct {
	conn   conn
	engine calls
	user   string
	tally  tally
}

func (c *client) run(ctx context.Context) {
	defer c.conn.close()
	for ctx.Err() == nil {
		if err := c.completeInstance(); err != nil {
			c.tally.add(tally{failed: 1, firstFailure: err})
		} else {
			c.tally.completed++
		}
	}
}

func (c *client) completeInstance() error {
	if _, err := c.call(c.engine.start(c.user)); err != nil {
		return err
	}
	for _, seat := range [...]string{manager, reviewers[0], reviewers[1], reviewers[2], finance[0]} {
		if err := c.approveNewest(c.user + seat); err != nil {
			return err
		}
	}
	return nil
}

func (c *client) approveNewest(user string) error {
	inbox, err := c.call(c.engine.inbox(user))
	if err != nil {
		return err
	}
	_, item, found := bytes.Cut(inbox, []byte(`"id":"`))
	if !found {
		return fmt.Errorf("the inbox of %s is empty: %s", user, inbox)
	}
	item, _, _ = bytes.Cut(item, []byte(`"`))

	began := time.Now()
	if _, err := c.call(c.engine.approve(user, string(item))); err != nil {
		return err
	}
	c.tally.approvals = append(c.tally.approvals, time.Since(began))
	return nil
}

// call also fails a response with GraphQL errors, which come with status 200.
func (c *client) call(r request) ([]byte, error) {
	body, err := c.conn.do(r)
	if bytes.Contains(body, []byte(`"errors":`)) {
		return nil, fmt.Errorf("%s %s: %.300s", r.method, r.path, body)
	}
	return body, err
}
