package engine

import (
	"context"

	"countersign/dal"
	"countersign/domain/fault"
	"countersign/domain/history"
	"countersign/domain/org"
	"countersign/engine/cache"
	"countersign/engine/writer"
)

// FailedDelivery is a webhook's message, a mail or a request to another engine whose last attempt failed.
type FailedDelivery struct {
	*dal.Delivery
	// Type is that of the log entry that caused it.
	Type history.Type
	// One of these says where it goes.
	Webhook, Engine *Receiver
	Recipient       org.UserID
}

// failuresOf picks the failures of the webhook with a name, or of everything for nil.
func failuresOf(catalog *cache.Catalog, webhook *string) (dal.FailureQuery, error) {
	if webhook == nil {
		return dal.FailureQuery{}, nil
	}
	receiver, err := receiverNamed(catalog, dal.ByWebhook, *webhook)
	if err != nil {
		return dal.FailureQuery{}, err
	}
	return dal.FailureQuery{Lane: receiver.Lane()}, nil
}

// FailedDeliveries returns a page of them to an administrator, newest first. A nil webhook means all.
func (v *View) FailedDeliveries(webhook *string, request PageRequest) (page Page[*FailedDelivery], err error) {
	if !v.Viewer().IsAdmin() {
		return page, errNotAdministrator
	}
	if err := v.lookAgain(); err != nil {
		return page, err
	}
	query, err := failuresOf(v.catalog(), webhook)
	if err != nil {
		return page, err
	}
	before, err := start[int64](request)
	if err != nil {
		return page, err
	}
	stored, err := v.engine.db.FailurePage(v.ctx, query, before, request.Size+1)
	number := func(delivery *dal.Delivery) int64 { return delivery.No }
	total := func() (int, error) { return v.engine.db.CountFailures(v.ctx, query) }
	return MapPage(pageOf(request, stored, number, total), v.failedDelivery), err
}

func (v *View) failedDelivery(delivery *dal.Delivery) *FailedDelivery {
	v.expect(delivery.Instance)
	failed := &FailedDelivery{Delivery: delivery}
	switch delivery.Channel {
	case dal.ByEngine:
		failed.Type, failed.Engine = history.StepStarted, remoteOf(v.catalog(), delivery)
	case dal.ByWithdrawal:
		failed.Type, failed.Engine = history.StepEnded, remoteOf(v.catalog(), delivery)
	default:
		about := payloadOf[notification](delivery)
		failed.Type, failed.Recipient, failed.Webhook = about.Type, about.Recipient, v.catalog().Receiver(delivery.Lane)
	}
	return failed
}

// RetryDeliveries has failed deliveries tried again now, with a full set of attempts, and counts them.
// A nil webhook or list of numbers narrows nothing.
func (e *Engine) RetryDeliveries(ctx context.Context, caller Caller, webhook *string, numbers []int64) (count int, err error) {
	err = e.administer(ctx, caller, func(u *writer.Unit) error {
		if len(numbers) > MaxPageSize {
			return fault.New(fault.LimitExceeded, "at most %d deliveries can be named at once", MaxPageSize)
		}
		query, err := failuresOf(u.Catalog(), webhook)
		if err != nil {
			return err
		}
		query.Numbers = numbers
		count, err = u.Read().CountFailures(u.Context(), query)
		u.Write().RetryFailures(query, u.Now)
		return err
	})
	return count, err
}
