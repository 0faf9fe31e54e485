package transports

import (
	"bufio"
	"cmp"
	"context"
	"net"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/coder/websocket"

	"countersign/domain/fault"
	"countersign/engine"
	"countersign/internal/incident"
	"countersign/internal/signin"
)

const (
	// pingInterval is short enough for the proxies that close a connection after an idle minute.
	pingInterval = 25 * time.Second
	// writePatience is how long a subscriber may leave a message unread before it is dropped.
	writePatience = 30 * time.Second
	// socketBufferSize holds a usual event. Longer messages bypass the buffer.
	socketBufferSize = 512

	socketProtocol = "graphql-transport-ws"
	closeForbidden = 4403
)

func newWebSocket(e *engine.Engine, origins []string) transport.Websocket {
	return transport.Websocket{
		Implementation: socketAcceptor{transport.CoderWebsocketImplementation{
			AcceptOptions: websocket.AcceptOptions{OriginPatterns: origins},
		}},
		InitTimeout:      10 * time.Second,
		PingPongInterval: pingInterval,
		InitFunc: func(ctx context.Context, payload transport.InitPayload) (context.Context, *transport.InitPayload, error) {
			ctx, err := authenticateSocket(ctx, e, payload)
			return ctx, nil, err
		},
	}
}

// authenticateSocket takes the credentials from connection_init, or else from the request that
// opened the socket.
func authenticateSocket(ctx context.Context, e *engine.Engine, payload transport.InitPayload) (context.Context, error) {
	credentials := Credentials(ctx)
	credentials.Token = cmp.Or(signin.Token(payload.Authorization()), credentials.Token)
	credentials.ActAs = cmp.Or(payload.GetString("actAs"), credentials.ActAs)
	_, err := e.Authenticate(ctx, credentials)
	if err == nil {
		return withCredentials(ctx, credentials), nil
	}

	refusal, closeCode := incident.Report(ctx, err), closeForbidden
	if refusal.Code == fault.Unavailable || refusal.Code == fault.Internal {
		closeCode = int(websocket.StatusTryAgainLater)
	}
	ctx = transport.AppendCloseReason(ctx, string(refusal.Code))
	return transport.WithWebsocketCloseCode(ctx, closeCode), fault.New(refusal.Code, "%s", refusal.Message)
}

// socketAcceptor offers only the current protocol, and gives each write a deadline.
type socketAcceptor struct {
	transport.CoderWebsocketImplementation
}

func (a socketAcceptor) Accept(w http.ResponseWriter, r *http.Request, options transport.WebsocketAcceptOptions) (transport.WebsocketConn, error) {
	options.Subprotocols = []string{socketProtocol}
	conn, err := a.CoderWebsocketImplementation.Accept(smallBuffers{w}, r, options)
	if err != nil {
		return nil, err
	}
	return impatientSocket{conn.(socket), r.Context()}, nil
}

// smallBuffers gives a WebSocket less than net/http's 4 KiB each way, since a node holds thousands
// that are idle.
type smallBuffers struct{ http.ResponseWriter }

func (w smallBuffers) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil || buffers.Reader.Buffered() > 0 {
		return conn, buffers, err
	}
	// They are replaced in place, because net/http keeps its pointers to them.
	*buffers.Reader = *bufio.NewReaderSize(conn, socketBufferSize)
	*buffers.Writer = *bufio.NewWriterSize(conn, socketBufferSize)
	return conn, buffers, nil
}

type socket interface {
	transport.WebsocketConn
	transport.WebsocketReadLimiter
	transport.WebsocketReadDeadliner
}

type impatientSocket struct {
	socket
	request context.Context
}

// WriteClose tells a client that the server is stopping, where gqlgen would call that a normal end.
func (s impatientSocket) WriteClose(code int, reason string) error {
	if s.request.Err() != nil {
		code, reason = int(websocket.StatusGoingAway), "the server is stopping"
	}
	return s.socket.WriteClose(code, reason)
}

func (s impatientSocket) WriteJSON(message any) error {
	timeout := time.AfterFunc(writePatience, func() { _ = s.Close() })
	defer timeout.Stop()
	return s.socket.WriteJSON(message)
}
