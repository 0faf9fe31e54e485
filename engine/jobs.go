package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"countersign/dal"
	"countersign/engine/jobs"
	"countersign/engine/writer"
	"countersign/internal/mail"
)

const defaultDeliveryTimeout = 15 * time.Second

// DeliveryConfig says how service calls, webhooks and mail leave the server.
type DeliveryConfig struct {
	// Timeout bounds one attempt, if it is not zero.
	Timeout time.Duration
	// AllowLinkLocal lets endpoints and webhooks have link-local and metadata addresses.
	AllowLinkLocal bool
	// Mail is nil if no mail is sent.
	Mail *mail.Server
}

func (e *Engine) timers() jobs.Timers { return jobs.Timers{DB: e.db, Writer: e.writer, Now: e.now} }

// FireDueTimers returns when no timer is due. Timers fire without it: it is for a caller that has
// moved [Config.Now] forward and needs to see what follows.
func (e *Engine) FireDueTimers(ctx context.Context) error { return e.timers().FireDue(ctx) }

func (e *Engine) runJobs(ctx context.Context) {
	poster := jobs.NewPoster(e.delivery.AllowLinkLocal)
	defer poster.Close()
	courier := &jobs.Courier{
		DB:      e.db,
		Writer:  e.writer,
		Now:     e.now,
		Timeout: cmp.Or(e.delivery.Timeout, defaultDeliveryTimeout),
		Carriers: map[dal.Channel]jobs.Carrier{
			dal.ByCall:    callCarrier{cache: e.cache, poster: poster},
			dal.ByWebhook: webhookCarrier{cache: e.cache, poster: poster},

			dal.ByEngine:     remoteFollower{remoteCarrier{cache: e.cache, poster: poster}},
			dal.ByWithdrawal: remoteWithdrawer{remoteCarrier{cache: e.cache, poster: poster}},
		},
	}
	if e.delivery.Mail != nil {
		courier.Carriers[dal.ByMail] = mailCarrier{engine: e}
	}

	var running sync.WaitGroup
	running.Go(func() { e.timers().Run(ctx) })
	running.Go(func() { courier.Run(ctx) })
	repeat := func(interval time.Duration, warning string, work func(context.Context) error) {
		running.Go(func() { jobs.Repeat(ctx, interval, warning, work) })
	}
	repeat(handoverPoll, "a hand-over will be tried again", e.finishHandovers)
	repeat(sweepInterval, "expired documents cannot be swept", e.SweepDocuments)
	repeat(retentionInterval, "old requests cannot be removed", e.ApplyRetention)
	repeat(retentionInterval, "unused form tables cannot be dropped", e.db.DropUnusedFormTables)
	running.Wait()
}

// payloadOf reads back what this package stored with a delivery.
func payloadOf[T any](delivery *dal.Delivery) (payload T) {
	// A row that has been tampered with reads as empty, and fails as a delivery.
	_ = json.Unmarshal([]byte(delivery.Payload), &payload)
	return payload
}

func mustJSON(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("%T cannot be sent: %w", value, err))
	}
	return text
}

// dropJobsOf removes what a deleted workflow would leave behind, once its instances are gone.
func dropJobsOf(u *writer.Unit, workflow *Workflow) {
	u.Write().DeleteNotificationsOf(workflow.ID)
	u.Write().SetRetention(workflow.ID, 0)
	// Whoever publishes this key next must not inherit its rights.
	for _, receiver := range slices.Concat(u.Catalog().ReceiversBy(Endpoint), u.Catalog().ReceiversBy(RemoteEngine)) {
		if i := slices.Index(receiver.Workflows, workflow.Key); i >= 0 {
			without := *receiver
			without.Workflows = slices.Concat(receiver.Workflows[:i], receiver.Workflows[i+1:])
			u.Write().SaveReceiver(&without)
		}
	}
}
