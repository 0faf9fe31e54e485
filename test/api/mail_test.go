package api_test

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	netmail "net/mail"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"countersign/engine"
	"countersign/internal/apitest"
	"countersign/internal/mail"
	"countersign/internal/server"
	"countersign/internal/teststore"
)

// mailbox is an SMTP server on loopback.
type mailbox struct {
	t     *testing.T
	mails chan receivedMail
	// refusal is the status with which recipients are refused, if it is not zero.
	refusal atomic.Int32
}

type receivedMail struct {
	recipients    []string
	header        netmail.Header
	subject, body string
}

type mailSession struct {
	box        *mailbox
	recipients []string
}

func (*mailSession) Mail(string, *smtp.MailOptions) error { return nil }
func (*mailSession) Logout() error                        { return nil }
func (s *mailSession) Reset()                             { s.recipients = nil }

func (s *mailSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	if status := s.box.refusal.Load(); status != 0 {
		return &smtp.SMTPError{Code: int(status), Message: "not now"}
	}
	s.recipients = append(s.recipients, to)
	return nil
}

func (s *mailSession) Data(data io.Reader) error {
	message, err := netmail.ReadMessage(data)
	if err != nil {
		return err
	}
	subject, subjectErr := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	body, bodyErr := io.ReadAll(quotedprintable.NewReader(message.Body))
	s.box.mails <- receivedMail{s.recipients, message.Header, subject, strings.ReplaceAll(string(body), "\r\n", "\n")}
	return errors.Join(subjectErr, bodyErr)
}

// serverWithMailbox starts a server that has the workflow raise, and mails ann and bob.
func serverWithMailbox(t *testing.T, store teststore.Store, urlOptions string) (*apitest.Server, *mailbox) {
	box := &mailbox{t: t, mails: make(chan receivedMail, 100)}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	smtpServer := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &mailSession{box: box}, nil }))
	go func() { _ = smtpServer.Serve(listener) }()
	t.Cleanup(func() { _ = smtpServer.Close() })

	relay, err := mail.NewServer("smtp://"+listener.Addr().String()+urlOptions, "Approvals <approvals@example.test>")
	if err != nil {
		t.Fatal(err)
	}
	s := apitest.Start(t, store, func(config *engine.Config, _ *server.Config) {
		config.Delivery.Mail, config.PublicURL = relay, "https://approvals.example.test"
	})
	s.Organize(`users:
  - {username: ann, email: ann@example.test}
  - {username: bob, email: bob@example.test, name: 'Bob "B" <eve@example.test>, 李'}
  - {username: cy}`)
	s.Publish(fmt.Sprintf(notifyingWorkflow, "raise"))
	return s, box
}

func (b *mailbox) want(recipient, subject string) (got receivedMail) {
	b.t.Helper()
	select {
	case got = <-b.mails:
	case <-time.After(10 * time.Second):
		b.t.Fatalf("no mail arrived, want %q", subject)
	}
	if strings.Join(got.recipients, " ") != recipient || got.subject != subject {
		b.t.Fatalf("%v got %q, want %q for %s", got.recipients, got.subject, subject, recipient)
	}
	return got
}

func (b *mailbox) wantQuiet() {
	b.t.Helper()
	select {
	case got := <-b.mails:
		b.t.Fatalf("%v got the unexpected mail %q", got.recipients, got.subject)
	case <-time.After(300 * time.Millisecond):
	}
}

func TestMailFollowsARequest(t *testing.T) {
	t.Parallel()
	s, box := serverWithMailbox(t, teststore.New(t, teststore.SQLite), "?tls=off")
	const title = "=?utf-8?q?x?= <b> Bcc: eve@example.test"
	id := s.As("ann").Start("raise", `{pay: {reason: "`+title+`", salary: 98765}}`)

	got := box.want("bob@example.test", "To decide: “"+title+"” (CS-1)")
	if to, err := got.header.AddressList("To"); err != nil || len(to) != 1 || to[0].Name != `Bob "B" <eve@example.test>, 李` {
		t.Errorf("the mail is to %v (%v)", to, err)
	}
	for _, line := range []string{"From: ann", "Step: Check", "https://approvals.example.test/requests/" + id} {
		if !strings.Contains(got.body, "\n"+line+"\n") {
			t.Errorf("the line %q is missing from:\n%s", line, got.body)
		}
	}
	if strings.Contains(got.body, "98765") || !strings.HasPrefix(got.header.Get("Content-Type"), "text/plain") {
		t.Errorf("the mail shows hidden data or is not plain text: %v\n%s", got.header, got.body)
	}

	s.As("ann").Do(`mutation($id: ID!) { remindInstance(input: {id: $id}) { __typename } }`, apitest.Vars{"id": id})
	box.want("bob@example.test", "Reminder: “"+title+"” (CS-1)")
	// A mail that was still being recorded would lose its lease, and be sent again.
	box.wantQuiet()
	s.Elapse(25 * time.Hour)
	box.want("bob@example.test", "Overdue: “"+title+"” (CS-1)")
	s.As("bob").Approve(id)
	box.want("ann@example.test", "Request approved: “"+title+"” (CS-1)")

	s.As("bob").Do(`mutation { setEmailNotifications(input: {enabled: false}) { user { id } } }`, nil)
	s.As("bob").Approve(s.As("cy").Start("raise", "{}"))
	box.wantQuiet()
}

func TestMailIsRetriedWhileItIsOfUse(t *testing.T) {
	t.Parallel()
	teststore.Each(t, func(t *testing.T, store teststore.Store) {
		s, box := serverWithMailbox(t, store, "?tls=off")
		box.refusal.Store(550)
		s.As("cy").Start("raise", `{pay: {reason: "Still open"}}`)
		decided := s.As("cy").Start("raise", `{pay: {reason: Decided}}`)
		awaitFailures(t, s, "[1,1]").At("0.{failure,nextAttemptAt,recipient,webhook}").Is(t,
			`{failure: the mail server rejected it with status 550, nextAttemptAt: null, recipient: {username: bob}, webhook: null}`)
		s.As("bob").Approve(decided)

		box.refusal.Store(451)
		s.As("admin").Do(retryDeliveries, apitest.Vars{"input": apitest.Vars{}}).At("retryDeliveries.count").Is(t, "2")
		awaitFailures(t, s, "[1]")
		box.refusal.Store(0)
		box.want("bob@example.test", "To decide: “Still open” (CS-1)")
		awaitFailures(t, s, "[]")
		box.wantQuiet()
	})
}

func TestMailIsNotSentInTheClearUnlessAsked(t *testing.T) {
	t.Parallel()
	s, box := serverWithMailbox(t, teststore.New(t, teststore.SQLite), "")
	s.As("ann").Start("raise", "{}")
	if failure := awaitFailures(t, s, "[1]").Text("0.failure"); !strings.Contains(failure, "STARTTLS") {
		t.Errorf("the failure %q does not name its cause", failure)
	}
	box.wantQuiet()
}
