package transports

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/transport"

	"countersign/graph/limits"
	"countersign/internal/incident"
)

// eventStream is gqlgen's transport for server-sent events, with a deadline on each write.
type eventStream struct {
	transport.SSE
	queries limits.Queries
}

func newEventStream(queries limits.Queries) eventStream {
	return eventStream{transport.SSE{KeepAlivePingInterval: pingInterval}, queries}
}

func (t eventStream) Do(w http.ResponseWriter, r *http.Request, executor graphql.GraphExecutor) {
	// gqlgen would log a body that it cannot decode, with whatever secrets are in it.
	var params graphql.RawParams
	body, err := io.ReadAll(r.Body)
	if err != nil || json.Unmarshal(body, &params) != nil {
		incident.Respond(w, r, ErrMalformedBody)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))

	// Some clients, urql for one, offer to take a stream with every operation.
	if strings.Contains(r.Header.Get("Accept"), "json") && !t.queries.IsSubscription(r.Context(), &params) {
		transport.POST{}.Do(w, r, executor)
		return
	}
	w.Header().Set("X-Accel-Buffering", "no")
	stream := &streamWriter{ResponseWriter: w, controller: http.NewResponseController(w)}
	defer stream.close()
	t.SSE.Do(stream, streaming(r), executor)
}

// streamWriter also drops what gqlgen's keep-alive goroutine writes after the handler has returned,
// which net/http would answer with a panic.
type streamWriter struct {
	http.ResponseWriter
	controller *http.ResponseController

	mu     sync.Mutex
	closed bool
}

func (w *streamWriter) Write(event []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return 0, http.ErrHandlerTimeout
	}
	if err := w.controller.SetWriteDeadline(time.Now().Add(writePatience)); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(event)
}

func (w *streamWriter) Flush() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed {
		_ = w.controller.Flush() // A failure cancels the request's context.
	}
}

func (w *streamWriter) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
}
