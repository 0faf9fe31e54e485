package dal

import (
	"countersign/domain/definition"
	"countersign/domain/flow"
	"countersign/domain/org"
)

// Viewer is what a list needs to know of its reader in order to filter in SQL. The conditions here
// restate package access, and a property test holds them to it.
type Viewer struct {
	User  org.UserID
	Admin bool
	// Supervised lists the workflows that they supervise.
	Supervised []definition.WorkflowID
}

// requester holds for the instances, as i, that are the viewer's own.
func (v Viewer) requester() condition {
	return holds("(i.initiator_id = ? OR i.submitter_id = ?)", v.User, v.User)
}

// reads holds for the instances, as i, whose data the viewer reads.
func (v Viewer) reads() condition { return v.readsThrough(shownItem) }

// readsLog holds for those whose log they read too, for which a notice is not enough.
func (v Viewer) readsLog() condition {
	return v.readsThrough(allOf(shownItem, holds("w.kind <> ?", flow.KindNotice)))
}

func (v Viewer) readsThrough(item condition) condition {
	submitted := holds("i.state <> ?", flow.Draft)
	if v.Admin {
		return anyOf(submitted, v.requester())
	}
	// As one derived table, this lets a member's list start from their own few rows.
	involved := holds(`i.id IN (SELECT id FROM (
			SELECT id FROM instances WHERE initiator_id = ?
			UNION SELECT id FROM instances WHERE submitter_id = ?
			UNION SELECT w.instance_id FROM work_items w WHERE w.assignee_id = ? AND `+item.sql+`) involved)`,
		append([]any{v.User, v.User, v.User}, item.args...)...)
	if len(v.Supervised) == 0 {
		return involved
	}
	return anyOf(allOf(submitted, in("i.workflow_id", v.Supervised)), involved)
}
