package apitest

import "testing"

// Remote returns a client of a server that runs in another process.
func Remote(t testing.TB, url, token, actAs string) *Client {
	return &Client{t: t, URL: url, Token: token, ActAs: actAs}
}
