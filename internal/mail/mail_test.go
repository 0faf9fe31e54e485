package mail_test

import (
	"strings"
	"testing"

	"countersign/internal/mail"
)

func TestNewServerChecksItsSettingsWithoutQuotingThePassword(t *testing.T) {
	const from = "Approvals <approvals@example.test>"
	for _, c := range []struct {
		address, from string
		sound         bool
	}{
		{"smtp://127.0.0.1", from, true},
		{"smtps://user:hunter2@127.0.0.1:2465", "approvals@example.test", true},
		{"smtp://127.0.0.1:2525?tls=off", from, true},
		{"127.0.0.1:25", from, false},
		{"smtp://user:hunter2%@127.0.0.1", from, false},
		{"smtp://user:hunter2@127.0.0.1:99999", from, false},
		{"smtps://user:hunter2@127.0.0.1?tls=off", from, false},
		{"smtp://127.0.0.1", "Approvals", false},
	} {
		if _, err := mail.NewServer(c.address, c.from); (err == nil) != c.sound || err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s from %s gives %v", c.address, c.from, err)
		}
	}
}
