package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestConnStaysInStepAcrossEveryKindOfResponse(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch r.URL.Path {
		case "/chunked":
			w.(http.Flusher).Flush()
		case "/closing":
			w.Header().Set("Connection", "close")
		case "/empty":
			w.WriteHeader(http.StatusNoContent)
		case "/refused":
			w.WriteHeader(http.StatusConflict)
		}
		_, _ = io.WriteString(w, r.Header.Get("Authorization")+string(body))
	}))
	defer server.Close()
	c := conn{address: server.Listener.Addr().String()}
	defer c.close()

	long := strings.Repeat("é", 10_000)
	for _, step := range []struct{ path, body, want, wantErr string }{
		{path: "/", body: "{}", want: "Bearer t{}"},
		{path: "/chunked", body: long, want: "Bearer t" + long},
		{path: "/empty"},
		{path: "/closing", want: "Bearer t"},
		{path: "/refused", wantErr: "POST /refused: status 409: Bearer t"},
		{path: "/", want: "Bearer t"},
	} {
		got, err := c.do(request{method: "POST", path: step.path, token: "t", body: step.body})
		var gotErr string
		if err != nil {
			gotErr = err.Error()
		}
		if string(got) != step.want || gotErr != step.wantErr {
			t.Errorf("%s: got %.40q and error %q, want %.40q and %q", step.path, got, gotErr, step.want, step.wantErr)
		}
	}
}
