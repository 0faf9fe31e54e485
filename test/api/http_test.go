package api_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"countersign/domain/fault"
	"countersign/engine"
	"countersign/internal/apitest"
	"countersign/internal/server"
)

func TestOnlyNamedOriginsMayCall(t *testing.T) {
	const app, stranger = "https://app.example.com", "https://other.example.com"
	s := apitest.One(t, func(_ *engine.Config, config *server.Config) { config.Origins = []string{app} })

	for origin, allowed := range map[string]bool{app: true, stranger: false} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodOptions, s.URL+"/graphql", nil)
		request.Header.Set("Origin", origin)
		request.Header.Set("Access-Control-Request-Method", http.MethodPost)
		request.Header.Set("Access-Control-Request-Headers", "authorization,content-type")
		answer, err := s.Anonymous().Send(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = answer.Body.Close()
		if got := answer.Header.Get("Access-Control-Allow-Origin") == origin; got != allowed {
			t.Errorf("the preflight from %s is allowed: %t", origin, got)
		}

		//nolint:bodyclose // The library closes it.
		socket, _, err := websocket.Dial(t.Context(), s.URL+"/graphql", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}})
		if (err == nil) != allowed {
			t.Errorf("a WebSocket from %s gave %v", origin, err)
		}
		if err == nil {
			_ = socket.CloseNow()
		}
	}
}

func TestASocketWithoutCredentialsIsClosed(t *testing.T) {
	s := apitest.One(t)
	//nolint:bodyclose // The library closes it.
	socket, _, err := websocket.Dial(t.Context(), s.URL+"/graphql", &websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}})
	if err != nil {
		t.Fatal(err)
	}
	if err := wsjson.Write(t.Context(), socket, apitest.Vars{"type": "connection_init"}); err != nil {
		t.Fatal(err)
	}
	if _, message, err := socket.Read(t.Context()); websocket.CloseStatus(err) != 4403 {
		t.Errorf("read %q and %v, want the close code 4403", message, err)
	}
}

func TestMalformedInputIsInvalid(t *testing.T) {
	s := apitest.One(t)
	s.Publish(oneStep)
	ann := s.As("ann")
	ann.Refused(fault.Invalid, `mutation { startInstance(input: {workflow: "one", data: [1]}) { instance { id } } }`, nil)
	ann.Refused(fault.Invalid, `{ instances(filter: {submittedAfter: "yesterday"}) { totalCount } }`, nil)
	ann.Refused(fault.Invalid, `query($n: Int) { inbox(first: $n) { totalCount } }`, apitest.Vars{"n": 1 << 40})
	ann.Refused(fault.NotFound, approveItem, apitest.Vars{"id": "'; DROP TABLE log"})
	ann.Refused("GRAPHQL_VALIDATION_FAILED", `{ noSuchField }`, nil)
	s.Anonymous().Refused(fault.Unauthenticated, `{ inbox { totalCount } }`, nil)
}

func httpGet(t *testing.T, c *apitest.Client, path string) (status int, body string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, c.URL+path, nil)
	answer, err := c.Send(request)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	text, _ := io.ReadAll(answer.Body)
	return answer.StatusCode, string(text)
}

func TestHealth(t *testing.T) {
	s := apitest.One(t)
	for _, path := range []string{"/healthz", "/readyz"} {
		if status, body := httpGet(t, s.Anonymous(), path); status != http.StatusOK {
			t.Errorf("%s answers %d: %s", path, status, body)
		}
	}
}

func TestMetricsAreClosedToStrangers(t *testing.T) {
	s := apitest.One(t, func(_ *engine.Config, config *server.Config) { config.MetricsToken = "scraper" })
	scraper := s.Anonymous()
	scraper.Token = "scraper"
	for client, want := range map[*apitest.Client]int{
		s.Anonymous(): http.StatusUnauthorized,
		s.As("ann"):   http.StatusForbidden,
		s.As("admin"): http.StatusOK,
		scraper:       http.StatusOK,
	} {
		status, body := httpGet(t, client, "/metrics")
		if status != want || strings.Contains(body, `countersign_request_seconds_count{route="/graphql"}`) != (want == http.StatusOK) {
			t.Errorf("%+v gets %d, want %d:\n%s", client, status, want, body)
		}
	}
}
