// Package mail sends plain-text e-mail through one SMTP server.
package mail

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/url"
	"strconv"
	"strings"

	gomail "github.com/wneessen/go-mail"
)

// ErrRejected marks the server's final refusal of a message.
var ErrRejected = errors.New("the mail server rejected it")

// Server is an SMTP server, and the address from which mail is sent through it.
type Server struct {
	host        string
	from        *netmail.Address
	implicitTLS bool
	options     []gomail.Option
}

// NewServer reads smtp://USER:PASSWORD@HOST:PORT, which demands STARTTLS unless it ends in ?tls=off,
// or smtps://…, which begins with TLS. It does not connect.
func NewServer(address, from string) (*Server, error) {
	// The parser's own error would quote the password.
	location, err := url.Parse(address)
	if err != nil || location.Scheme != "smtp" && location.Scheme != "smtps" || location.Hostname() == "" {
		return nil, errors.New("the mail server's URL must look like smtp://USER:PASSWORD@HOST:PORT or smtps://…")
	}
	s := &Server{host: location.Hostname(), implicitTLS: location.Scheme == "smtps"}
	if s.from, err = netmail.ParseAddress(from); err != nil {
		return nil, fmt.Errorf("the sender %q must look like NAME <USER@DOMAIN>", from)
	}

	port := gomail.DefaultPortTLS
	switch {
	case location.RawQuery == "tls=off" && !s.implicitTLS:
		s.options = append(s.options, gomail.WithTLSPolicy(gomail.NoTLS))
	case location.RawQuery != "":
		return nil, errors.New("the only option of the mail server's URL is tls=off, after smtp://")
	case s.implicitTLS:
		port, s.options = gomail.DefaultPortSSL, append(s.options, gomail.WithSSL())
	}
	if location.Port() != "" {
		port, _ = strconv.Atoi(location.Port()) // The client refuses what is out of range.
	}
	s.options = append(s.options, gomail.WithPort(port))
	if password, ok := location.User.Password(); ok {
		s.options = append(s.options, gomail.WithUsername(location.User.Username()), gomail.WithPassword(password),
			gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlain, gomail.SMTPAuthLogin))
	}
	if _, err := gomail.NewClient(s.host, s.options...); err != nil {
		return nil, fmt.Errorf("the mail server's URL cannot be used: %w", err)
	}
	return s, nil
}

// Message is one mail to one person. Whatever its texts hold, they stay text.
type Message struct {
	// ID is the same for every attempt, so that mail programs can drop a repeat.
	ID            string
	To            netmail.Address
	Subject, Body string
}

// Send hands a message to the server, and gives up when ctx ends.
func (s *Server) Send(ctx context.Context, message Message) error {
	// The library watches a context only while it dials, and leaves a connection open on some errors.
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	dial := func(dialing context.Context, network, address string) (net.Conn, error) {
		conn, err := s.dial(dialing, network, address)
		if err == nil {
			context.AfterFunc(ctx, func() { _ = conn.Close() })
		}
		return conn, err
	}
	client, err := gomail.NewClient(s.host, append([]gomail.Option{gomail.WithDialContextFunc(dial)}, s.options...)...)
	if err != nil {
		return err
	}

	composed := s.compose(message)
	err = client.DialAndSendWithContext(ctx, composed)
	if composed.IsDelivered() {
		return nil
	}
	if refusal, ok := errors.AsType[*gomail.SendError](err); ok && refusal.ErrorCode() >= 500 {
		return fmt.Errorf("%w with status %d", ErrRejected, refusal.ErrorCode())
	}
	return err
}

func (s *Server) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if s.implicitTLS {
		return new(tls.Dialer).DialContext(ctx, network, address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

func (s *Server) compose(message Message) *gomail.Msg {
	composed := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	composed.FromMailAddress(s.from)
	composed.ToMailAddress(&message.To)
	composed.SetMessageIDWithValue(message.ID + s.from.Address[strings.LastIndexByte(s.from.Address, '@'):])
	// This keeps out-of-office replies from coming back.
	composed.SetGenHeader("Auto-Submitted", "auto-generated")
	composed.Subject(message.Subject)
	composed.SetBodyString(gomail.TypeTextPlain, message.Body)
	return composed
}
