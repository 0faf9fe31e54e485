package outbound

import (
	"errors"
	"net/netip"
	"slices"
	"syscall"
)

var errLinkLocal = errors.New("the address is link-local or that of a metadata service")

// metadataServices has the addresses outside the link-local ranges at which clouds hand a machine its
// credentials.
var metadataServices = []netip.Addr{
	netip.MustParseAddr("100.100.100.200"), // Alibaba Cloud
	netip.MustParseAddr("168.63.129.16"),   // Azure
	netip.MustParseAddr("192.0.0.192"),     // Oracle Cloud
	netip.MustParseAddr("fd00:ec2::23"),    // AWS, for pods
	netip.MustParseAddr("fd00:ec2::254"),   // AWS
	netip.MustParseAddr("fd20:ce::254"),    // Google Cloud
}

// nat64 has the IPv6 addresses that a gateway turns into the IPv4 address in their last four bytes.
var nat64 = netip.MustParsePrefix("64:ff9b::/96")

// refuseLinkLocal is a [net.Dialer.Control]. It judges the address that a name has resolved to, so no
// DNS answer gets round it. Private and loopback addresses pass: a company's own services have them.
func refuseLinkLocal(_, address string, _ syscall.RawConn) error {
	target, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	ip := target.Addr().Unmap().WithZone("")
	if nat64.Contains(ip) {
		ip = netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
	}
	if ip.IsLinkLocalUnicast() || ip.IsLinkLocalMulticast() || slices.Contains(metadataServices, ip) {
		return errLinkLocal
	}
	return nil
}
