package link

import (
	"context"
	"net/http"
)

type requestKey struct{}

// WithOrigin returns the context of r, from which [Origin] can then tell where r was sent.
func WithOrigin(r *http.Request) context.Context {
	return context.WithValue(r.Context(), requestKey{}, r)
}

// Origin returns the scheme and host by which the request reached the server, or nothing outside a
// request. Its sender chooses them, so they are only fit for links in the answer to that request.
func Origin(ctx context.Context) string {
	r, ok := ctx.Value(requestKey{}).(*http.Request)
	switch {
	case !ok:
		return ""
	case r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https":
		return "https://" + r.Host
	default:
		return "http://" + r.Host
	}
}
