package server

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"countersign/engine"
)

// farewellPatience is how long a stopping server waits for each step of its WebSockets' end.
const farewellPatience = 2 * time.Second

// sockets keeps track of WebSockets, of which [http.Server.Shutdown] does not know.
type sockets struct {
	open    atomic.Int64
	closing context.Context
	cancel  func()
}

func newSockets() *sockets {
	closing, cancel := context.WithCancel(context.Background())
	return &sockets{closing: closing, cancel: cancel}
}

func (s *sockets) track(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
			// Java's HTTP client offers h2c by default, and gqlgen takes any offer for a WebSocket.
			r.Header.Del("Upgrade")
		} else {
			s.open.Add(1)
			defer s.open.Add(-1)
			// A socket closes when the context of its request ends.
			ctx, cancel := context.WithCancel(r.Context())
			defer cancel()
			defer context.AfterFunc(s.closing, cancel)()
			r = r.WithContext(ctx)
		}
		next.ServeHTTP(w, r)
	})
}

// close lets the subscriptions that the engine has ended say so, and then closes every socket with
// the protocol's handshake.
func (s *sockets) close(e *engine.Engine) {
	waitBriefly(func() bool { return e.Stats().Subscriptions == 0 })
	s.cancel()
	waitBriefly(func() bool { return s.open.Load() == 0 })
}

func waitBriefly(done func() bool) {
	for deadline := time.Now().Add(farewellPatience); !done() && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
}
