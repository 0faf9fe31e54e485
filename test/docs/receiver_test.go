//go:build unix

package docs_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// receiver plays the endpoints and webhooks of a page. A call waits for the page to answer it.
type receiver struct {
	url     string
	calls   chan string
	answers chan *http.Response
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{calls: make(chan string), answers: make(chan *http.Response)}
	server := httptest.NewServer(r)
	t.Cleanup(server.Close)
	r.url = server.URL
	return r
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	var call strings.Builder
	fmt.Fprintln(&call, request.Method, request.URL)
	for _, name := range []string{"webhook-id", "webhook-timestamp", "webhook-signature"} {
		fmt.Fprintf(&call, "%s: %s\n", name, request.Header.Get(name))
	}
	_, _ = io.Copy(&call, request.Body) // A body that is cut short matches no page.

	for calls := r.calls; ; {
		select {
		case calls <- call.String():
			calls = nil
		case answer := <-r.answers:
			w.WriteHeader(answer.StatusCode)
			_, _ = io.Copy(w, answer.Body) // The request's next state shows whether it arrived.
			return
		case <-request.Context().Done():
			return
		}
	}
}

// next returns the next call, as a page prints it.
func (r *receiver) next() (string, error) {
	select {
	case call := <-r.calls:
		return call, nil
	case <-time.After(patience):
		return "", errors.New("the server sent nothing")
	}
}

func (r *receiver) answer(printed string) error {
	response, err := http.ReadResponse(bufio.NewReader(strings.NewReader(printed)), nil) //nolint:bodyclose // It reads a string.
	if err != nil {
		return err
	}
	select {
	case r.answers <- response:
		return nil
	case <-time.After(patience):
		return errors.New("no call waits for an answer")
	}
}
