package server

import (
	"log/slog"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"countersign/internal/logging"
)

// observe gives each request an id, and times it. The log names its route and never its URL, which
// can hold a signed link or the variables of a query.
func observe(m *metrics, mux *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id, began := strconv.FormatUint(rand.Uint64(), 36), time.Now()
		w.Header().Set("X-Request-Id", id)
		r = r.WithContext(logging.WithRequestID(r.Context(), id))
		mux.ServeHTTP(w, r)

		took := time.Since(began)
		if !isStream(w, r) {
			m.requests.WithLabelValues(r.Pattern).Observe(took.Seconds())
		}
		slog.LogAttrs(r.Context(), slog.LevelDebug, "request",
			slog.String("route", r.Pattern), slog.String("client", r.RemoteAddr), slog.Duration("took", took))
	})
}

func isStream(w http.ResponseWriter, r *http.Request) bool {
	return r.Header.Get("Upgrade") != "" || w.Header().Get("Content-Type") == "text/event-stream"
}
