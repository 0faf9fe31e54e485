package jobs

import (
	"errors"
	"net/http"
	"testing"
	"time"
)

// The guard is called as a function here. Nothing is dialled.
func TestRefuseLinkLocal(t *testing.T) {
	for address, refused := range map[string]bool{
		"169.254.169.254:80":          true,
		"169.254.170.2:80":            true,
		"[::ffff:169.254.169.254]:80": true,
		"[64:ff9b::a9fe:a9fe]:80":     true,
		"[fe80::1%eth0]:443":          true,
		"[fd00:ec2::254]:80":          true,
		"[fd00:ec2::254%eth0]:80":     true,
		"100.100.100.200:80":          true,
		"127.0.0.1:8080":              false,
		"10.1.2.3:443":                false,
		"192.0.2.1:443":               false,
		"[64:ff9b::c000:201]:443":     false,
		"[2001:db8::1]:443":           false,
	} {
		if err := refuseLinkLocal("tcp", address, nil); errors.Is(err, errLinkLocal) != refused || !refused && err != nil {
			t.Errorf("%s gives %v, want refused: %t", address, err, refused)
		}
	}
}

func TestPauseGrowsFourfoldUpToADay(t *testing.T) {
	for failures, want := range map[int]time.Duration{1: time.Second, 2: 4 * time.Second, 7: 4096 * time.Second, 10: maxPause, 100: maxPause} {
		if got := (Result{}).pause(failures); got != want {
			t.Errorf("the pause after %d failures is %v, want %v", failures, got, want)
		}
	}
}

func TestPauseFollowsRetryAfter(t *testing.T) {
	now := time.Date(2027, 3, 10, 9, 0, 0, 0, time.UTC)
	const scheduled = 16 * time.Second
	for header, want := range map[string]time.Duration{
		"2":                    2 * time.Second,
		"99999999999999999999": maxPause,
		now.Add(time.Hour).Format(http.TimeFormat):  time.Hour,
		now.Add(-time.Hour).Format(http.TimeFormat): scheduled,
		"":     scheduled,
		"-5":   scheduled,
		"soon": scheduled,
	} {
		if got := (Result{RetryAfter: retryAfter(header, now)}).pause(3); got != want {
			t.Errorf("Retry-After %q gives %v, want %v", header, got, want)
		}
	}
}
