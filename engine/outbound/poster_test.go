package outbound

import (
	"errors"
	"math"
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

func TestRetryAfter(t *testing.T) {
	now := time.Date(2027, 3, 10, 9, 0, 0, 0, time.UTC)
	for header, want := range map[string]time.Duration{
		now.Add(time.Hour).Format(http.TimeFormat): time.Hour,

		"2":                    2 * time.Second,
		"99999999999999999999": math.MaxUint32 * time.Second,
		"":                     0,
		"-5":                   0,
		"soon":                 0,
	} {
		if got := retryAfter(header, now); got != want {
			t.Errorf("Retry-After %q gives %v, want %v", header, got, want)
		}
	}
}
