package engine

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"countersign/dal"
	"countersign/domain/access"
	"countersign/domain/fault"
	"countersign/domain/flow"
	"countersign/domain/history"
	"countersign/engine/writer"
)

// deletionStep is how many instances of a deleted workflow wait in the writer's queue at a time.
const deletionStep = 50

// managed returns a workflow that the user may retire, restore and delete.
func (d desk) managed(key string) (*Workflow, error) {
	workflow, current, err := d.existing(key)
	if err == nil && !access.MayManage(d.directory, current.Definition, workflow.CreatedBy, d.user) {
		err = fault.New(fault.Forbidden, "only its creator, its supervisors and administrators manage the workflow %s", workflow.Key)
	}
	return workflow, err
}

// SetRetired stops new instances of a workflow, or allows them again. Running ones go on.
func (e *Engine) SetRetired(ctx context.Context, caller Caller, key string, retired bool, reason string) (*View, *Workflow, error) {
	var saved *Workflow
	err := e.writer.Do(ctx, writer.Command{Actor: caller.actor(), Apply: func(u *writer.Unit) error {
		workflow, err := deskOf(u).managed(key)
		if err := cmp.Or(err, requireReason(reason)); err != nil {
			return err
		}
		saved = setRetired(u, *workflow, retired, reason)
		return nil
	}})
	return e.ViewAfterCommand(ctx, caller), saved, err
}

func setRetired(u *writer.Unit, workflow Workflow, retired bool, reason string) *Workflow {
	if workflow.Retired != retired {
		workflow.Retired = retired
		entry := history.Entry{Type: history.WorkflowRestored, Workflow: workflow.ID, Note: workflow.Key, Comment: reason}
		if retired {
			entry.Type = history.WorkflowRetired
		}
		u.Write().SaveWorkflow(&workflow)
		u.DefinitionsChanged()
		u.Log(entry)
	}
	return &workflow
}

// Deletion asks for a workflow to be deleted.
type Deletion struct {
	Key    string
	Reason string
	// ConfirmKey repeats the key, to delete a workflow together with its instances.
	ConfirmKey string
}

// DeleteWorkflow deletes a workflow with its versions, tables and documents. One that has finished
// instances or drafts is retired, and loses them a few at a time so that others' work goes on; if
// that is interrupted, the same call finishes it.
func (e *Engine) DeleteWorkflow(ctx context.Context, caller Caller, deletion Deletion) error {
	ctx = context.WithoutCancel(ctx)
	for {
		var remaining []flow.InstanceID
		err := e.writer.Do(ctx, writer.Command{Actor: caller.actor(), Apply: func(u *writer.Unit) (err error) {
			remaining, err = deletion.advance(u)
			return err
		}})
		if err != nil {
			return err
		}
		if len(remaining) == 0 {
			break
		}
		commands := make([]writer.Command, len(remaining))
		for i, id := range remaining {
			commands[i] = writer.Command{Actor: caller.actor(), Subject: flow.ItemID{Instance: id}, Apply: deleteUnlessRunning(id)}
		}
		if err := cmp.Or(e.writer.DoEach(ctx, commands...)...); err != nil {
			return err
		}
	}
	if err := e.db.DropUnusedFormTables(ctx); err != nil {
		slog.WarnContext(ctx, "the empty tables of a deleted workflow will be dropped later", "error", err)
	}
	return nil
}

// advance returns the next instances to delete or, once there are none, deletes the workflow.
func (deletion Deletion) advance(u *writer.Unit) ([]flow.InstanceID, error) {
	d := deskOf(u)
	workflow, err := d.managed(deletion.Key)
	if err != nil {
		return nil, err
	}
	instances, err := u.Read().InstancesOf(u.Context(), workflow.ID, deletionStep)
	if err != nil {
		return nil, err
	}
	if err := deletion.check(d, workflow, len(instances) > 0); err != nil {
		return nil, err
	}
	if len(instances) > 0 {
		setRetired(u, *workflow, true, deletion.Reason)
		return instances, nil
	}
	holder := dal.WorkflowDocuments(int64(workflow.ID))
	templates, err := u.Read().DocumentsOnlyIn(u.Context(), holder)
	u.Write().DiscardDocuments(templates, u.Now)
	u.Write().DetachDocuments(holder)
	u.Write().DeleteWorkflow(workflow.ID)
	dropJobsOf(u, workflow)
	u.DefinitionsChanged()
	u.Log(history.Entry{Type: history.WorkflowDeleted, Workflow: workflow.ID, Note: workflow.Key, Comment: deletion.Reason})
	return nil, err
}

func (deletion Deletion) check(d desk, workflow *Workflow, hasInstances bool) error {
	running, err := d.read().HasRunning(d.ctx, workflow.ID)
	caller, callerErr := d.callerOf(workflow)
	switch key := workflow.Key; {
	case err != nil || callerErr != nil:
		return errors.Join(err, callerErr)
	case running:
		return fault.New(fault.Conflict, "the workflow %s has running requests; retire it, and delete it once they have ended", key)
	case hasInstances && !d.directory.User(d.user).IsAdmin():
		return fault.New(fault.Forbidden, "the workflow %s has finished requests or drafts, so only an administrator may delete it", key)
	case caller != "":
		return fault.New(fault.Conflict, "the workflow %s starts %s as a sub-process", caller, key)
	case hasInstances && deletion.ConfirmKey == "":
		return fault.New(fault.Conflict, "the workflow %s has finished requests or drafts; to delete them too, confirm its key", key)
	case deletion.ConfirmKey != "" && deletion.ConfirmKey != key:
		return fault.At("confirmKey", "is not the workflow's key")
	default:
		return requireReason(deletion.Reason)
	}
}

// callerOf returns the key of another workflow, not retired, that starts this one, if there is any.
func (d desk) callerOf(workflow *Workflow) (string, error) {
	currents, err := d.catalog.Currents(d.ctx, d.read())
	for _, current := range currents {
		if current.Workflow != workflow.ID && slices.Contains(current.Uses.Workflows, workflow.Key) &&
			!d.catalog.Workflow(current.Workflow).Retired {
			return current.Key, nil
		}
	}
	return "", err
}

// deleteUnlessRunning spares a draft that was submitted, after someone restored the workflow.
func deleteUnlessRunning(id flow.InstanceID) func(*writer.Unit) error {
	return func(u *writer.Unit) error {
		instance, err := u.Store().Instance(id)
		if instance == nil || instance.State == flow.Running || instance.State == flow.Suspended {
			return err
		}
		unread, err := u.Store().Items(id, flow.ItemFilter{Undecided: true})
		if err != nil {
			return err
		}
		// These tell subscribers that the notices have left their inboxes.
		for _, notice := range unread {
			u.Log(history.Entry{
				Type: history.ItemCancelled, Workflow: instance.Workflow, Instance: int64(id),
				Item: notice.No, Person: notice.Assignee, Inbox: history.Removed,
			})
		}
		return u.DeleteInstance(instance)
	}
}
