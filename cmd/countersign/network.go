package main

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strings"

	"countersign/internal/server"
)

// networkFlags say how the server is reached.
type networkFlags struct {
	Listen         string    `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Address to listen on (default: ${default})."`
	PublicURL      origin    `name:"public-url" placeholder:"URL" help:"Where people reach this server, for links."`
	Origins        []origin  `placeholder:"ORIGIN" help:"Origins of the web apps that may call the API."`
	TLSCert        string    `name:"tls-cert" and:"tls" placeholder:"FILE" help:"Serve HTTPS with this PEM certificate chain."`
	TLSKey         string    `name:"tls-key" and:"tls" placeholder:"FILE" help:"The certificate's private key."`
	TrustedProxies []network `placeholder:"CIDR" help:"Proxies whose X-Forwarded-For names the client."`
	MetricsToken   string    `placeholder:"TOKEN" help:"A bearer token that reads /metrics, as administrators do."`
}

// listen also returns the URL at which the listener answers.
func (f *networkFlags) listen() (listener net.Listener, address string, err error) {
	if f.TLSCert == "" {
		if listener, err = net.Listen("tcp", f.Listen); err != nil {
			return nil, "", err
		}
		return listener, "http://" + listener.Addr().String(), nil
	}
	certificate, err := tls.LoadX509KeyPair(f.TLSCert, f.TLSKey)
	if err != nil {
		return nil, "", fmt.Errorf("load the TLS certificate: %w", err)
	}
	config := &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{"h2", "http/1.1"}}
	if listener, err = tls.Listen("tcp", f.Listen, config); err != nil {
		return nil, "", err
	}
	return listener, "https://" + listener.Addr().String(), nil
}

func (f *networkFlags) serverConfig() server.Config {
	config := server.Config{MetricsToken: f.MetricsToken}
	for _, allowed := range f.Origins {
		config.Origins = append(config.Origins, string(allowed))
	}
	for _, proxy := range f.TrustedProxies {
		config.TrustedProxies = append(config.TrustedProxies, netip.Prefix(proxy))
	}
	return config
}

// origin is a scheme and a host, as browsers send them.
type origin string

func (o *origin) UnmarshalText(text []byte) error {
	address, err := url.Parse(strings.ToLower(strings.TrimSpace(string(text))))
	if err != nil || address.Scheme == "" || address.Host == "" || strings.Trim(address.Path, "/") != "" {
		return fmt.Errorf("%q must be a scheme and a host, such as https://app.example.com", text)
	}
	*o = origin(address.Scheme + "://" + address.Host)
	return nil
}

// network is a range of addresses, or a single one.
type network netip.Prefix

func (n *network) UnmarshalText(text []byte) error {
	if address, err := netip.ParseAddr(string(text)); err == nil {
		*n = network(netip.PrefixFrom(address, address.BitLen()))
		return nil
	}
	return (*netip.Prefix)(n).UnmarshalText(text)
}
