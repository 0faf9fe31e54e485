package server

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// behindProxies replaces the address of a request that came through one of proxies with its client's.
func behindProxies(proxies []netip.Prefix, next http.Handler) http.Handler {
	if len(proxies) == 0 {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if peer, err := netip.ParseAddrPort(r.RemoteAddr); err == nil {
			client := clientAddress(peer.Addr(), r.Header.Values("X-Forwarded-For"), proxies)
			r.RemoteAddr = netip.AddrPortFrom(client, peer.Port()).String()
		}
		next.ServeHTTP(w, r)
	})
}

// clientAddress follows the hops back for as long as a known proxy vouches for them. What stands
// further left is whatever the client chose to send.
func clientAddress(peer netip.Addr, forwardedFor []string, proxies []netip.Prefix) netip.Addr {
	for _, hop := range slices.Backward(strings.Split(strings.Join(forwardedFor, ","), ",")) {
		known := slices.ContainsFunc(proxies, func(proxy netip.Prefix) bool { return proxy.Contains(peer.Unmap()) })
		address, ok := parseHop(strings.TrimSpace(hop))
		if !known || !ok {
			break
		}
		peer = address
	}
	return peer
}

// parseHop reads an address, to which some proxies add the port.
func parseHop(hop string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), true
	}
	address, err := netip.ParseAddr(hop)
	return address, err == nil
}
