package dal

import (
	"cmp"
	"context"
	"math"
	"slices"

	"countersign/domain/flow"
	"countersign/domain/history"
)

// fewInstances is how many instances' rows are quicker to gather by index than to come across in the log.
const fewInstances = 1000

// generalTypes are those of the entries that belong to no instance.
var generalTypes = history.Types[slices.Index(history.Types, history.OrganizationChanged) : slices.Index(history.Types, history.RetentionChanged)+1]

// logSearch is a [LogQuery] with the shortest way to its rows. Every index of the log slows every
// command, so it has only those by instance and by actor. Other filters are turned into instances or numbers.
type logSearch struct {
	LogQuery
	hint  string
	scope []condition
}

// rows returns its FROM and WHERE.
func (s *logSearch) rows() condition {
	return within(" FROM log l"+s.hint+" WHERE %s", allOf(s.condition(), allOf(s.scope...)))
}

func (r Reader) searchLog(ctx context.Context, q LogQuery) (*logSearch, error) {
	s := &logSearch{LogQuery: q}
	byInstance := r.dialect.through("log_by_instance")
	if q.Viewer != nil {
		s.scope = []condition{holds("l.types <> 0")}
	}
	if q.Instance != 0 {
		if s.hint = byInstance; q.Viewer != nil {
			s.scope = append(s.scope, q.Viewer.readsLogOf(q.Instance))
		}
		return s, nil
	}
	if q.Author != 0 {
		s.hint = r.dialect.through("log_by_actor")
	}
	if err := r.boundByTime(ctx, &s.LogQuery); err != nil || q.Viewer == nil {
		return s, err
	}

	viewer := q.Viewer.in(q.Workflow)
	s.scope = append(s.scope, viewer.readsLogRow())
	ids, few, err := r.instancesBehind(ctx, q, viewer)
	if viewer.oversees() {
		ids = append(ids, 0)
	}
	if few {
		s.hint, s.scope = byInstance, append(s.scope, in("l.instance_id", ids))
	}
	return s, err
}

// boundByTime adds the bounds by number that those by time imply.
func (r Reader) boundByTime(ctx context.Context, q *LogQuery) error {
	if !q.Since.IsZero() {
		first, err := r.firstSince(ctx, logTable, "at", q.Since)
		if err != nil {
			return err
		}
		q.After = max(q.After, first-1)
	}
	if q.Until.IsZero() {
		return nil
	}
	later, err := r.firstSince(ctx, logTable, "at", q.Until)
	q.Before = min(cmp.Or(q.Before, math.MaxInt64), later)
	return err
}

// instancesBehind returns the instances whose entries a query can match, if they are few.
func (r Reader) instancesBehind(ctx context.Context, q LogQuery, viewer Viewer) (ids []flow.InstanceID, few bool, err error) {
	if len(q.Types) > 0 && !slices.ContainsFunc(q.Types, func(t history.Type) bool { return !slices.Contains(generalTypes, t) }) {
		return nil, true, nil
	}
	if viewer.Admin && q.Workflow == 0 {
		return nil, false, nil
	}
	query := InstanceQuery{Viewer: viewer, Workflow: q.Workflow}.newestIDs(r.dialect, 0, fewInstances)
	ids, err = selectAll[flow.InstanceID](ctx, r, query.sql, query.args...)
	return ids, len(ids) < fewInstances, err
}

func (v Viewer) readsLogRow() condition {
	if !v.oversees() {
		return within("l.instance_id IN (SELECT i.id FROM instances i WHERE %s)", v.readsLog())
	}
	general := holds("l.instance_id = 0")
	if !v.Admin {
		general = allOf(general, in("l.workflow_id", v.Supervised))
	}
	return anyOf(general, within("EXISTS (SELECT 1 FROM instances i WHERE i.id = l.instance_id AND %s)", v.readsLog()))
}
