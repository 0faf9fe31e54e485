package engine

import (
	"context"
	"errors"
	netmail "net/mail"
	"slices"
	"strings"

	"countersign/dal"
	"countersign/domain/flow"
	"countersign/domain/history"
	"countersign/domain/org"
	"countersign/engine/jobs"
	"countersign/engine/writer"
	"countersign/internal/mail"
	"countersign/internal/publicid"
)

// queuedMail says what a mail is to be about. Its words are chosen when it is sent, outside the writer.
type queuedMail struct {
	notification
	// Item is zero in a mail about the end of an instance.
	Item int `json:"item,omitzero"`
	// From is who sent a reminder, if a person did.
	From org.UserID `json:"from,omitzero"`
}

func queueMails(u *writer.Unit, entry *history.Entry, instance *flow.Instance) {
	for _, recipient := range mailRecipients(entry, instance) {
		if wantsMail(u.Directory().User(recipient)) {
			queued := queuedMail{notification: notificationOf(entry), Item: entry.Item, From: entry.Author()}
			queued.Recipient = recipient
			queueNotification(u, dal.Lane{Channel: dal.ByMail}, entry, mustJSON(queued))
		}
	}
}

func mailRecipients(entry *history.Entry, instance *flow.Instance) []org.UserID {
	switch {
	case entry.Inbox == history.Added && entry.Type != history.ItemResumed,
		entry.Type == history.ItemReminded:
		return []org.UserID{entry.Person}
	// The end of a sub-process is not the end of the request.
	case entry.Type == history.InstanceEnded && instance.Parent.Instance == 0:
		return slices.Compact([]org.UserID{instance.Initiator, instance.Submitter})
	default:
		return nil
	}
}

func wantsMail(user *org.User) bool {
	return user != nil && user.Active && user.Email != "" && !user.MailMuted
}

// mailCarrier writes and sends the mails that are still of use.
type mailCarrier struct {
	notificationCarrier
	engine *Engine
}

func (c mailCarrier) Send(ctx context.Context, delivery *dal.Delivery) jobs.Result {
	queued := payloadOf[queuedMail](delivery)
	// Reading as the recipient keeps out of the mail whatever they may not see.
	view := c.engine.ViewAfterCommand(ctx, Caller{User: queued.Recipient})
	if !wantsMail(view.Viewer()) {
		return jobs.Result{}
	}
	letter, err := view.letter(delivery.Instance, queued)
	if err != nil {
		return jobs.Interrupted(err, "the request could not be read")
	}
	if letter == nil {
		return jobs.Result{}
	}
	err = c.engine.delivery.Mail.Send(ctx, mail.Message{
		ID:      queued.ID,
		To:      netmail.Address{Name: view.Viewer().Name, Address: view.Viewer().Email},
		Subject: letter.subject(),
		Body:    letter.body(c.engine.publicURL + "/requests/" + publicid.Instance(delivery.Instance)),
	})
	switch {
	case errors.Is(err, mail.ErrRejected):
		return jobs.Refused("%v", err)
	case err != nil:
		return jobs.Interrupted(err, "the mail server did not take it: %.300s", strings.ToValidUTF8(err.Error(), ""))
	default:
		return jobs.Result{}
	}
}
