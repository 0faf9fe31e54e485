package access_test

import (
	"slices"
	"testing"

	"countersign/domain/access"
	"countersign/domain/definition"
	"countersign/domain/form"
)

func TestAPathIsSeenIfAnyCapacityShowsIt(t *testing.T) {
	def, err := definition.Compile(`key: main
start: {hide: [f.score]}
attachments: [{key: f, type: table, fields: [{key: pay, type: text}, {key: score, type: text}]}]
steps: [{id: a, assignees: [everyone]}]`)
	if err != nil {
		t.Fatal(err)
	}
	var rights access.Rights
	for _, stage := range []struct {
		name     string
		gain     func()
		capacity access.Capacity
		hidden   form.Paths
	}{
		{"a sender", rights.AsSender, access.MessageOnly, form.Paths{"f"}},
		{"notified", func() { rights.AsNotified(form.Paths{"f"}) }, access.NoticeOnly, form.Paths{"f"}},
		{"a requester", func() { rights.AsRequester(def) }, access.Full, form.Paths{"f.score"}},
		{"its supervisor", rights.AsSupervisor, access.Full, form.Paths{"f.score"}},
		{"a holder", func() { rights.AsHolder(form.Paths{"f.pay"}) }, access.Full, nil},
	} {
		if stage.gain(); rights.Capacity != stage.capacity || !slices.Equal(rights.Hidden(def), stage.hidden) {
			t.Errorf("once also %s: capacity %d, hidden %v", stage.name, rights.Capacity, rights.Hidden(def))
		}
	}
	if rights.MayOperate() == nil {
		t.Error("a requester may operate on their own request")
	}
}
