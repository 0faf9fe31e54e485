package dal

import (
	"context"
	"database/sql"
	"time"

	"countersign/domain/flow"
)

var timersTable = &table{
	name:    "timers",
	key:     []string{"instance_id", "kind", "no"},
	columns: []string{"due_at"},
}

// SaveJob adds or replaces a timer or a call.
func (b *Batch) SaveJob(job flow.Job) {
	if job.Call == nil {
		b.upsert(timersTable, job.Instance, job.Kind, job.No, micros(job.At))
		return
	}
	b.SaveDelivery(&Delivery{
		Lane:     LaneTo(ByCall, job.Call.Endpoint),
		Instance: job.Instance,
		No:       int64(job.No),
		Payload:  jsonText(job.Call),
		DueAt:    job.At,
	})
}

// CancelJob removes a timer or a call, if it exists.
func (b *Batch) CancelJob(key flow.JobKey) {
	if key.Kind == flow.JobCall {
		b.delete(deliveriesTable, key.Instance, ByCall, key.No)
		return
	}
	b.delete(timersTable, key.Instance, key.Kind, key.No)
}

// DeleteJobs removes an instance's timers, and all that is still to be sent about it.
func (b *Batch) DeleteJobs(instance flow.InstanceID) {
	b.delete(timersTable, instance)
	b.delete(deliveriesTable, instance)
}

// DueTimers returns up to limit of the timers that are due, earliest first.
func (r Reader) DueTimers(ctx context.Context, now time.Time, limit int) ([]flow.JobKey, error) {
	return scanAll(ctx, r.prepared(), func(rows *sql.Rows) (key flow.JobKey, err error) {
		err = rows.Scan(number(&key.Instance), &key.Kind, number(&key.No))
		return key, err
	}, "SELECT instance_id, kind, no FROM timers WHERE due_at <= ? ORDER BY due_at, instance_id, kind, no"+limitTo(limit), micros(now))
}

// TimerIsDue reports whether a timer exists and is due.
func (r Reader) TimerIsDue(ctx context.Context, key flow.JobKey, now time.Time) (bool, error) {
	count, err := r.count(ctx, "SELECT COUNT(*) FROM timers WHERE instance_id = ? AND kind = ? AND no = ? AND due_at <= ?",
		key.Instance, key.Kind, key.No, micros(now))
	return count > 0, err
}

// PostponeTimer moves a timer to a later time, if it still exists and is not later already.
func (b *Batch) PostponeTimer(key flow.JobKey, until time.Time) {
	b.exec(timersTable, "UPDATE timers SET due_at = ? WHERE instance_id = ? AND kind = ? AND no = ? AND due_at < ?",
		micros(until), key.Instance, key.Kind, key.No, micros(until))
}
