package flow_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"countersign/domain/access"
	"countersign/domain/document"
	"countersign/domain/fault"
	"countersign/domain/flow"
	"countersign/domain/form"
	"countersign/domain/history"
)

// route writes a plan as "step:person,person", with a ? where it is not known.
func (w *world) route(plan []flow.PlannedStep) string {
	var steps []string
	for _, planned := range plan {
		var people []string
		for _, assignee := range planned.Assignees {
			if people = append(people, w.directory.User(assignee.User).Username); assignee.Reason == "" {
				w.t.Errorf("%s has someone without a reason", planned.Step.ID)
			}
		}
		if strings.HasPrefix(planned.Note, "Not known") {
			people = append(people, "?")
		}
		steps = append(steps, planned.Step.ID+":"+strings.Join(people, ","))
	}
	return strings.Join(steps, " ")
}

func TestTheRouteIsPreviewedWithoutHiddenOrFutureData(t *testing.T) {
	w := worldWith(t, `key: main
steps:
  - {id: line, assignees: [{managers: 2}], sequential: true, hide: [f.who, f.amount]}
  - {id: chosen, assignees: [{field: f.who}]}
  - {id: big, when: f.amount > 100, assignees: [{group: trio}], except: [{decidedBy: chosen}]}
  - {id: quote, type: service, endpoint: erp, output: {f.fee: result.fee}}
  - {id: dear, when: (f.fee ?? 0) > 5, assignees: [{user: cfo}]}
  - {id: last, assignees: [{user: hal}]}`+formOf)
	data := f(object{"amount": 900, "who": "bob"})
	plan := value(w.as("ann").Preview(flow.Request{Workflow: "main", Data: data}))
	same(t, "the preview", w.route(plan), "line:mia,ceo chosen:bob big:cy,dee quote: dear:?")
	same(t, "the note", plan[2].Note, "Because f.amount > 100")
	same(t, "the ids taken", w.lastID, 0)

	id := w.start(data)
	same(t, "ann's route", w.route(value(w.view("ann", id).RouteAhead())), "line:ceo chosen:bob big:cy,dee quote: dear:?")
	same(t, "mia's route", w.route(value(w.view("mia", id).RouteAhead())), "line:ceo chosen:? big:?")
	same(t, "a stranger's route", w.route(value(w.view("eve", id).RouteAhead())), "")
}

func TestTheRouteAheadLeavesOutWhatStandsOnAPass(t *testing.T) {
	w := worldWith(t, `key: main
steps:
  - {id: big, when: f.amount > 100, assignees: [{user: cfo}]}
  - {id: kept, assignees: [{user: bob}]}
  - {id: told, type: notice, assignees: [{user: gus}]}
  - {id: again, assignees: [{user: cy}], reviews: [f.amount]}
  - {id: tell, type: notice, assignees: [{field: f.who}]}
  - {id: last, assignees: [{user: hal}]}`+formOf)
	id := w.start(f(object{"amount": 1}))
	w.approve("bob", id, nil)
	w.approve("cy", id, nil)
	w.do(w.as("admin").Edit(id, flow.Update{Data: f(object{"amount": 900, "who": "eve"}), Reason: "audit"}))
	w.approve("hal", id, nil)
	same(t, "the route", w.route(value(w.view("ann", id).RouteAhead())), "again:cy tell:eve")
}

func TestEachReaderHasTheirCapacity(t *testing.T) {
	w := worldWith(t, `key: main
supervisors: [{role: hr}]
steps:
  - {id: tell, type: notice, assignees: [{user: gus}]}
  - {id: a, assignees: [{user: bob}, {user: cy}], sequential: true, hide: [f.amount]}
  - {id: w, type: wait, message: go, from: [{user: fin}]}`+formOf)
	id := w.start(nil)
	for username, want := range map[string]access.Capacity{
		"ann": access.Full, "bob": access.Full, "hal": access.Full, "admin": access.Full,
		"gus": access.NoticeOnly, "fin": access.MessageOnly, "cy": access.None,
	} {
		same(t, username+"'s capacity", value(w.view(username, id).Capacity()), want)
	}

	changed := w.do(w.as("hal").Edit(id, flow.Update{Data: f(object{"amount": 1, "fee": 2}), Reason: "audit"})).Entries[0]
	for username, want := range map[string]string{"ann": "true 2", "bob": "true 1", "gus": "false 0"} {
		entry, visible, _ := w.view(username, id).Entry(changed)
		same(t, username+"'s entry", fmt.Sprint(visible, len(entry.Changes)), want)
	}

	if err := w.publish("{key: main, steps: [{id: a, assignees: [{user: bob}]}]}"); err != nil {
		t.Fatal(err)
	}
	same(t, "a former supervisor's capacity", value(w.view("hal", id).Capacity()), access.None)
}

func TestAllIsHiddenFromThoseWhoDoNotReadTheData(t *testing.T) {
	w := worldWith(t, `key: main
steps:
  - {id: a, assignees: [{user: bob}, {user: cy}], sequential: true}
  - {id: w, type: wait, message: go, from: [{user: fin}]}`+formOf)
	id := w.start(nil)
	bobs, queued := w.itemOf("bob", id), w.itemOf("cy", id)
	for username, want := range map[string]string{"ann": "[]", "bob": "[]", "cy": "[f]", "fin": "[f]", "eve": "[f]"} {
		for _, item := range []*flow.Item{nil, bobs, queued} {
			same(t, "what is hidden from "+username, fmt.Sprint(value(w.view(username, id).Hidden(item))), want)
		}
	}
	w.itemsLoaded = 0
	value(w.view("bob", id).Hidden(bobs))
	same(t, "the items loaded for an inbox row", w.itemsLoaded, 0)
}

func TestADocumentIsAttachedByItsUploaderToOneRequest(t *testing.T) {
	w := worldWith(t, "key: main\nsteps: [{id: a, assignees: [{user: bob}], hide: [f.scan]}]"+formOf)
	w.documents[1], w.documents[2] = &flow.Document{Uploader: w.user("ann")}, &flow.Document{Uploader: w.user("bob")}
	start := func(scan string) (*flow.Effects, error) {
		return w.as("ann").Start(flow.Request{Workflow: "main", Data: f(object{"scan": scan})})
	}
	refused(t, "another's upload", refusal(start("doc_2")), fault.Invalid)
	effects := w.do(start("doc_1"))
	id := effects.Instance.ID
	same(t, "the attachment", effects.Documents[0], document.Use{Document: 1, Workflow: 1, Instance: int64(id), Path: "f.scan"})
	refused(t, "a second request", refusal(start("doc_1")), fault.Invalid)
	same(t, "bob sees the scan", value(w.view("bob", id).SeesDocument("f.scan")), false)

	refused(t, "passing it on", refusal(w.as("bob").Comment(id, flow.Remark{Documents: []form.DocumentID{1}})), fault.Invalid)
	effects = w.do(w.as("bob").Comment(id, flow.Remark{Documents: []form.DocumentID{2}}))
	same(t, "the comment's attachment", effects.Documents[0], document.Use{Document: 2, Workflow: 1, Instance: int64(id)})
	long := flow.Remark{Comment: strings.Repeat("é", flow.MaxCommentLength+1)}
	refused(t, "a long comment", refusal(w.as("bob").Comment(id, long)), fault.LimitExceeded)
}

func TestRemindersComeAtTheDeadlineAndAtMostHourlyFromPeople(t *testing.T) {
	w := worldWith(t, "{key: main, steps: [{id: a, assignees: [{user: bob}], deadline: {after: 2h, remindEvery: 1h}}]}")
	id := w.start(nil)
	refused(t, "an approver's reminder", refusal(w.as("bob").Remind(id, "")), fault.Forbidden)
	w.do(w.as("ann").Remind(id, ""))
	refused(t, "a second reminder", refusal(w.as("admin").Remind(id, "")), fault.LimitExceeded)
	w.sleep(time.Hour)
	w.do(w.as("ann").Remind(id, ""))

	w.do(w.as("admin").Suspend(id, "audit"))
	w.sleep(10 * time.Hour)
	w.do(w.as("admin").Resume(id, "done"))
	same(t, "the due time", w.itemOf("bob", id).DueAt, w.now.Add(time.Hour))
	w.sleep(3 * time.Hour)
	byEngine := slices.DeleteFunc(w.log, func(e history.Entry) bool { return e.Type != history.ItemReminded || e.Author() != 0 })
	same(t, "the engine's reminders", len(byEngine), 3)
}

type brokenStore struct{ *world }

var errBroken = errors.New("the store is down")

func (brokenStore) Items(flow.InstanceID, flow.ItemFilter) ([]*flow.Item, error) {
	return nil, errBroken
}

func TestAStoresErrorComesBackAsItIs(t *testing.T) {
	w := worldWith(t, "{key: main, steps: [{id: a, assignees: [{group: trio}], rule: any}]}")
	id := w.start(nil)
	effects, err := flow.Begin(brokenStore{w}, w.directory, w.now, w.user("bob")).Approve(w.itemOf("bob", id).ID(), flow.Decision{})
	same(t, "the command's effects", effects, nil)
	same(t, "the command's error", err, errBroken)
	_, err = flow.ViewOf(brokenStore{w}, w.directory, w.now, w.user("bob"), w.instances[id]).Capacity()
	same(t, "the view's error", err, errBroken)
}

func TestReferences(t *testing.T) {
	for text, want := range map[string]bool{"CS-42": true, " cs-42 ": true, "42": false, "CS-042": false, "CS-0": false} {
		id, ok := flow.ParseReference(text)
		same(t, "reading "+text, ok && id == 42, want)
	}
}
