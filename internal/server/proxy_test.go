package server

import (
	"net/netip"
	"testing"
)

func TestClientAddress(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}
	for _, c := range []struct {
		name, peer string
		header     []string
		want       string
	}{
		{"a stranger's header is ignored", "203.0.113.5", []string{"198.51.100.1"}, "203.0.113.5"},
		{"a proxy's is believed", "192.0.2.1", []string{"203.0.113.5"}, "203.0.113.5"},
		{"but not what the client put before it", "192.0.2.1", []string{"198.51.100.1, 203.0.113.5"}, "203.0.113.5"},
		{"through two proxies", "192.0.2.1", []string{"203.0.113.5", "192.0.2.2"}, "203.0.113.5"},
		{"with a port", "::ffff:192.0.2.1", []string{"[2001:db8::1]:443"}, "2001:db8::1"},
		{"without a header", "192.0.2.1", nil, "192.0.2.1"},
		{"with nonsense", "192.0.2.1", []string{"203.0.113.5, unknown"}, "192.0.2.1"},
	} {
		if got := clientAddress(netip.MustParseAddr(c.peer), c.header, proxies); got.String() != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
