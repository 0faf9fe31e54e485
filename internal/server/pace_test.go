package server

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"
)

func TestOnlyAnAnswerThatStandsStillIsDropped(t *testing.T) {
	const patience = time.Second
	// More than the sockets' buffers hold.
	answer, outcome := make([]byte, 32<<20), make(chan error, 1)
	server := httptest.NewServer(paceResponses(patience, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, err := w.Write(answer)
		outcome <- err
	})))
	defer server.Close()
	get := func() io.ReadCloser {
		response, err := server.Client().Get(server.URL)
		if err != nil {
			t.Fatal(err)
		}
		return response.Body
	}

	slow := get()
	defer slow.Close()
	for range 16 {
		time.Sleep(patience / 10)
		if _, err := io.CopyN(io.Discard, slow, int64(len(answer)/16)); err != nil {
			t.Fatal(err)
		}
	}
	if err := <-outcome; err != nil {
		t.Errorf("writing to a slow reader gave %v", err)
	}

	stalled := get()
	defer stalled.Close()
	select {
	case err := <-outcome:
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("writing to a stalled reader gave %v", err)
		}
	case <-time.After(30 * patience):
		t.Error("the server still waits for a stalled reader")
	}
}
