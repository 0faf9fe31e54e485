package server

import (
	"io"
	"net/http"
	"slices"
	"time"
)

// transferPatience is how long an upload or an answer may stand still. Each step renews it, so a
// transfer may take any time in all.
const transferPatience = time.Minute

// pacedBody drops a client that stops sending.
type pacedBody struct {
	io.Reader
	connection *http.ResponseController
}

func (b pacedBody) Read(buffer []byte) (int, error) {
	if err := b.connection.SetReadDeadline(time.Now().Add(transferPatience)); err != nil {
		return 0, err
	}
	return b.Reader.Read(buffer)
}

// paceResponses drops a client that stops reading, whose answer would stay in memory for ever.
// [http.Server.WriteTimeout] would also count the time that a handler works.
func paceResponses(patience time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A WebSocket takes the connection over.
		if r.Header.Get("Upgrade") == "" {
			w = &pacedResponse{ResponseWriter: w, patience: patience}
		}
		next.ServeHTTP(w, r)
	})
}

type pacedResponse struct {
	http.ResponseWriter
	patience time.Duration
	// selfPaced is set once the handler has set a deadline of its own.
	selfPaced bool
}

func (p *pacedResponse) Write(content []byte) (written int, err error) {
	if p.selfPaced {
		return p.ResponseWriter.Write(content)
	}
	for step := range slices.Chunk(content, relaySize) {
		if err := p.setDeadline(time.Now().Add(p.patience)); err != nil {
			return written, err
		}
		n, err := p.ResponseWriter.Write(step)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// SetWriteDeadline and Unwrap are for [http.ResponseController].
func (p *pacedResponse) SetWriteDeadline(deadline time.Time) error {
	p.selfPaced = true
	return p.setDeadline(deadline)
}

func (p *pacedResponse) Unwrap() http.ResponseWriter { return p.ResponseWriter }

func (p *pacedResponse) setDeadline(deadline time.Time) error {
	return http.NewResponseController(p.ResponseWriter).SetWriteDeadline(deadline)
}
