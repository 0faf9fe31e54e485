package flow

import (
	"errors"
	"time"

	"countersign/domain/access"
	"countersign/domain/definition"
	"countersign/domain/form"
	"countersign/domain/history"
	"countersign/domain/org"
)

// Command is one action, by one actor, at one time. Call one of its methods, once.
type Command struct{}

// Begin returns a command. The actor is zero for [Command.Fire] and [Command.Answer].
func Begin(store Store, directory *org.Directory, now time.Time, actor org.UserID) *Command {
	return &Command{}
}

var errUnbuilt = errors.New("not built yet")

// Request is what starts an instance.
type Request struct {
	Workflow string
	Data     map[string]any
	// Version is the one whose form was filled in, or zero for any.
	Version int
	// OnBehalfOf is the initiator's username, if that is not the actor.
	OnBehalfOf string
	Draft      bool
}

// Remark is a comment and the documents that come with it.
type Remark struct {
	Comment   string
	Documents []form.DocumentID
}

// Decision is what comes with an approval, a completion or a rejection.
type Decision struct {
	Remark
	// Data is ignored in a rejection.
	Data map[string]any
	// Revision is the data revision that the person saw, or zero.
	Revision int
}

// Update is a change to an instance's data.
type Update struct {
	Data     map[string]any
	Revision int
	Reason   string
}

// Resolution is what a supervisor does with an unfinished run.
type Resolution string

// The resolutions.
const (
	ResolveRetry   Resolution = "RETRY"
	ResolveAssign  Resolution = "ASSIGN"
	ResolveApprove Resolution = "APPROVE"
	ResolveReject  Resolution = "REJECT"
)

// Reply is the result of a [Call].
type Reply struct {
	Job JobKey
	// Call is the call's id.
	Call     string
	Approved bool
	// Body is the response's text, which need not be JSON.
	Body string
	// Failure says why the call failed for good, in words that any reader may see.
	Failure string
}

// InstanceAction is something that a viewer may do with an instance.
type InstanceAction string

// ItemAction is something that a viewer may do with a work item.
type ItemAction string

// PlannedStep is a step that the route will come to.
type PlannedStep struct {
	Step      *definition.Step
	Assignees []PlannedAssignee
	Note      string
}

// PlannedAssignee is someone whom a step will go to.
type PlannedAssignee struct {
	User   org.UserID
	Reason string
}

func (c *Command) Start(request Request) (*Effects, error)             { return nil, errUnbuilt }
func (c *Command) Edit(id InstanceID, update Update) (*Effects, error) { return nil, errUnbuilt }
func (c *Command) Submit(id InstanceID, data map[string]any, comment string) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) DeleteDraft(id InstanceID) (*Effects, error)              { return nil, errUnbuilt }
func (c *Command) Withdraw(id InstanceID, reason string) (*Effects, error)  { return nil, errUnbuilt }
func (c *Command) Suspend(id InstanceID, reason string) (*Effects, error)   { return nil, errUnbuilt }
func (c *Command) Resume(id InstanceID, reason string) (*Effects, error)    { return nil, errUnbuilt }
func (c *Command) Terminate(id InstanceID, reason string) (*Effects, error) { return nil, errUnbuilt }
func (c *Command) SendMessage(id InstanceID, name string, payload any) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) Resolve(id RunID, resolution Resolution, usernames []string, reason string) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) Migrate(id InstanceID, to *definition.Definition, reason string) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) Comment(id InstanceID, remark Remark) (*Effects, error) { return nil, errUnbuilt }
func (c *Command) Copy(id InstanceID, usernames []string, comment string) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) Remind(id InstanceID, comment string) (*Effects, error)  { return nil, errUnbuilt }
func (c *Command) RemindItem(id ItemID, comment string) (*Effects, error)  { return nil, errUnbuilt }
func (c *Command) Approve(id ItemID, decision Decision) (*Effects, error)  { return nil, errUnbuilt }
func (c *Command) Complete(id ItemID, decision Decision) (*Effects, error) { return nil, errUnbuilt }
func (c *Command) Reject(id ItemID, decision Decision) (*Effects, error)   { return nil, errUnbuilt }
func (c *Command) Return(id ItemID, toStep string, remark Remark) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) Transfer(id ItemID, username, comment string) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) AddSigners(id ItemID, position SignerPosition, usernames []string, comment string) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) RemoveSigner(id ItemID, username, comment string) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) Recall(id ItemID, comment string) (*Effects, error) { return nil, errUnbuilt }
func (c *Command) MarkRead(id ItemID) (*Effects, error)               { return nil, errUnbuilt }
func (c *Command) MoveFromLeaver(id ItemID, successor org.UserID) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) MoveToSubstitute(id ItemID) (*Effects, error) { return nil, errUnbuilt }
func (c *Command) HandOver(id ItemID, from, to org.UserID, reason string) (*Effects, error) {
	return nil, errUnbuilt
}
func (c *Command) Fire(job JobKey) (*Effects, error)    { return nil, errUnbuilt }
func (c *Command) Answer(reply Reply) (*Effects, error) { return nil, errUnbuilt }

// Preview returns the steps and people that a request would go to if everyone approved.
func (c *Command) Preview(request Request) ([]PlannedStep, error) { return nil, errUnbuilt }

// FieldCandidates returns whom a user field of a workflow's form accepts from the actor.
func (c *Command) FieldCandidates(workflow string, path form.Path) (func(org.UserID) bool, error) {
	return nil, errUnbuilt
}

// View is one instance as one user sees it. It loads only what a question needs, and is safe for concurrent use.
type View struct{}

// ViewOf returns a view. It loads nothing.
func ViewOf(store Store, directory *org.Directory, now time.Time, viewer org.UserID, instance *Instance) *View {
	return &View{}
}

func (v *View) Capacity() (access.Capacity, error)        { return 0, errUnbuilt }
func (v *View) Hidden() (form.Paths, error)               { return nil, errUnbuilt }
func (v *View) SeesItem(item *Item) (bool, error)         { return false, errUnbuilt }
func (v *View) SeesDocument(path form.Path) (bool, error) { return false, errUnbuilt }
func (v *View) Entry(entry history.Entry) (redacted history.Entry, visible bool, err error) {
	return entry, false, errUnbuilt
}
func (v *View) Actions() ([]InstanceAction, error)           { return nil, errUnbuilt }
func (v *View) CanEdit() (form.Editable, error)              { return nil, errUnbuilt }
func (v *View) RouteAhead() ([]PlannedStep, error)           { return nil, errUnbuilt }
func (v *View) Step(run int) (*definition.Step, error)       { return nil, errUnbuilt }
func (v *View) ItemActions(item *Item) ([]ItemAction, error) { return nil, errUnbuilt }
func (v *View) Editable(item *Item) (editable form.Editable, required form.Paths, err error) {
	return nil, nil, errUnbuilt
}
func (v *View) ReturnTargets(item *Item) ([]*definition.Step, error) { return nil, errUnbuilt }
func (v *View) Candidates(item *Item) (func(org.UserID) bool, error) { return nil, errUnbuilt }
func (v *View) RemovableSigners(item *Item) ([]org.UserID, error)    { return nil, errUnbuilt }
