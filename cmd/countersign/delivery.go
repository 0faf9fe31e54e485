package main

import (
	"errors"
	"time"

	"countersign/engine"
	"countersign/internal/mail"
)

// deliveryFlags say how service calls, webhooks and mail leave the server.
type deliveryFlags struct {
	SMTP            string        `name:"smtp" placeholder:"URL" help:"Send notifications by e-mail: smtp://USER:PASSWORD@HOST:PORT, or smtps://."`
	MailFrom        string        `placeholder:"ADDRESS" help:"The sender of those notifications."`
	DeliveryTimeout time.Duration `default:"15s" placeholder:"DURATION" help:"How long an endpoint, a webhook or the mail server has for one attempt (default: ${default})."`
	AllowLinkLocal  bool          `help:"Let endpoints and webhooks have link-local and cloud metadata addresses."`
}

func (f *deliveryFlags) deliveryConfig(publicURL string) (config engine.DeliveryConfig, err error) {
	config = engine.DeliveryConfig{Timeout: f.DeliveryTimeout, AllowLinkLocal: f.AllowLinkLocal}
	switch {
	case f.DeliveryTimeout <= 0:
		return config, errors.New("--delivery-timeout must be positive")
	case f.SMTP == "":
		return config, nil
	case f.MailFrom == "" || publicURL == "":
		return config, errors.New("--smtp needs --mail-from, and --public-url for the links in its mails")
	}
	config.Mail, err = mail.NewServer(f.SMTP, f.MailFrom)
	return config, err
}
