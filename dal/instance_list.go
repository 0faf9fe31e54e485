package dal

import (
	"context"
	"strings"
	"time"

	"countersign/domain/definition"
	"countersign/domain/flow"
	"countersign/domain/org"
)

// InstanceQuery picks among the instances that a viewer reads. A zero field narrows nothing.
type InstanceQuery struct {
	Viewer                          Viewer
	Workflow                        definition.WorkflowID
	States                          []flow.InstanceState
	Outcomes                        []flow.Outcome
	Initiator                       org.UserID
	Requested, Stalled, Overdue     *bool
	SubmittedAfter, SubmittedBefore time.Time
	Search                          string
	Data                            DataFilter
	Now                             time.Time
}

func (q InstanceQuery) condition() condition {
	where := []condition{q.Viewer.reads()}
	if q.Workflow != 0 {
		where = append(where, holds("i.workflow_id = ?", q.Workflow))
	}
	if len(q.States) > 0 {
		where = append(where, in("i.state", q.States))
	}
	if len(q.Outcomes) > 0 {
		where = append(where, in("i.outcome", q.Outcomes))
	}
	if q.Initiator != 0 {
		where = append(where, holds("i.initiator_id = ?", q.Initiator))
	}
	if q.Requested != nil {
		where = append(where, is(*q.Requested, q.Viewer.requester()))
	}
	// Naming the states lets the index narrow these two to unfinished instances.
	if q.Stalled != nil {
		where = append(where, is(*q.Stalled, holds("i.state IN (?, ?) AND i.stalled = 1", flow.Running, flow.Suspended)))
	}
	if q.Overdue != nil {
		where = append(where, is(*q.Overdue, allOf(holds("i.state = ?", flow.Running),
			within("EXISTS (SELECT 1 FROM work_items w WHERE w.instance_id = i.id AND %s)", overdueItem(q.Now)))))
	}
	if !q.SubmittedAfter.IsZero() {
		where = append(where, holds("i.submitted_at >= ?", max(1, micros(q.SubmittedAfter))))
	}
	if !q.SubmittedBefore.IsZero() {
		where = append(where, holds("i.submitted_at > 0 AND i.submitted_at < ?", micros(q.SubmittedBefore)))
	}
	if q.Search != "" {
		where = append(where, titleMatches(q.Search))
	}
	return allOf(append(where, q.Data.conditions...)...)
}

// titleMatches holds for the instance, as i, with that reference, and for those whose title has all
// the words. It looks for them anywhere, since Chinese has no spaces to mark where a word begins.
func titleMatches(search string) condition {
	var words []condition
	for word := range strings.FieldsSeq(org.Fold(search)) {
		words = append(words, contains("i.folded_title", word))
	}
	if id, ok := flow.ParseReference(search); ok {
		return anyOf(holds("i.id = ?", id), allOf(words...))
	}
	return allOf(words...)
}

// InstancePage returns up to limit of the instances that match, newest first, from below the id
// before unless that is zero.
func (r Reader) InstancePage(ctx context.Context, q InstanceQuery, before flow.InstanceID, limit int) ([]*flow.Instance, error) {
	if q.Data.index != nil {
		return r.instancePageByIndex(ctx, q, before, limit)
	}
	where := q.condition()
	if before != 0 {
		where = allOf(where, holds("i.id < ?", before))
	}
	return scanAll(ctx, r, scanInstance,
		"SELECT "+instanceColumns+" FROM instances i WHERE "+where.sql+" ORDER BY i.id DESC"+limitTo(limit), where.args...)
}

// CountInstances counts the instances that match.
func (r Reader) CountInstances(ctx context.Context, q InstanceQuery) (int, error) {
	where := q.narrowed()
	return r.count(ctx, "SELECT COUNT(*) FROM instances i WHERE "+where.sql, where.args...)
}
