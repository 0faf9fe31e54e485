package engine

import (
	"fmt"
	"strings"

	"countersign/domain/flow"
	"countersign/domain/history"
)

// letter is the words of a mail. Of the form's data it has only the title, which shows nothing that
// is hidden from anyone.
type letter struct {
	about             *Instance
	headline, opening string
	// item is nil in a letter about the end of an instance.
	item *Item
	step *Step
}

// letter returns nil if the viewer has dealt with the matter meanwhile, or it is gone.
func (v *View) letter(id flow.InstanceID, queued queuedMail) (*letter, error) {
	if queued.Item == 0 {
		instance, err := v.Instance(id)
		if instance == nil {
			return nil, err
		}
		outcome := strings.ToLower(string(instance.Outcome))
		return &letter{about: instance, headline: "Request " + outcome, opening: "Your request has ended as " + outcome + "."}, nil
	}
	item, err := v.Item(flow.ItemID{Instance: id, No: queued.Item})
	if item == nil || item.State != flow.ItemOpen {
		return nil, err
	}
	l := &letter{about: item.Of, item: item}
	l.headline, l.opening = wordsFor(item.Kind)
	switch from := v.Directory().User(queued.From); {
	case queued.Type == history.ItemReminded && from != nil:
		l.headline, l.opening = "Reminder", l.opening+" "+oneLine(from.Name)+" has sent you a reminder."
	case queued.Type == history.ItemReminded:
		l.headline, l.opening = "Overdue", l.opening+" It is past its deadline."
	}
	l.step, err = item.Step()
	return l, err
}

func wordsFor(kind flow.ItemKind) (headline, opening string) {
	switch kind {
	case flow.KindDecision:
		return "To decide", "A request is waiting for your decision."
	case flow.KindTask:
		return "To do", "A request has a task for you."
	case flow.KindRevision:
		return "Sent back", "Your request has been sent back to you."
	default:
		return "For your information", "A request has been shared with you."
	}
}

// subject has quotation marks that are not ASCII, which has the whole of it encoded. A title that looks
// like an encoded word is then shown as it was typed.
func (l *letter) subject() string {
	return fmt.Sprintf("%s: “%s” (%s)", l.headline, oneLine(l.about.Title), l.about.ID.Reference())
}

func (l *letter) body(link string) string {
	directory := l.about.view.Directory()
	lines := []string{
		l.opening,
		"",
		fmt.Sprintf("Request: %s (%s)", oneLine(l.about.Title), l.about.ID.Reference()),
		"From: " + oneLine(directory.User(l.about.Initiator).Name),
	}
	if l.step != nil {
		lines = append(lines, "Step: "+oneLine(l.step.Name))
	}
	if l.item != nil && !l.item.DueAt.IsZero() {
		lines = append(lines, "Due: "+l.item.DueAt.In(directory.Calendar().Location()).Format("Mon 2 Jan 2006, 15:04 MST"))
	}
	return strings.Join(append(lines, "", link, "", "You can turn these messages off in your Countersign settings.", ""), "\n")
}

// oneLine keeps a user's text from passing for a line of the mail's own.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
