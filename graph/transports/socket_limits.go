package transports

import (
	"context"
	"net/http"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"countersign/domain/fault"
	"countersign/graph/limits"
)

// maxSocketOperations leaves room for queries beside all the subscriptions that a user may have.
const maxSocketOperations = 250

// runningKey holds the *atomic.Int32 that counts the operations of a WebSocket.
type runningKey struct{}

// countedSockets gives each WebSocket its count of operations. It does the upgrade itself, since
// gqlgen would log a refused one and answer it a second time.
type countedSockets struct{ transport.Websocket }

func (t countedSockets) Do(w http.ResponseWriter, r *http.Request, executor graphql.GraphExecutor) {
	conn, err := t.Implementation.Accept(w, r, transport.WebsocketAcceptOptions{})
	if err != nil {
		return // The client has been told why.
	}
	t.Implementation = accepted{conn}
	r = r.WithContext(context.WithValue(r.Context(), runningKey{}, new(atomic.Int32)))
	t.Websocket.Do(w, streaming(r), executor)
}

type accepted struct{ conn transport.WebsocketConn }

func (a accepted) Accept(http.ResponseWriter, *http.Request, transport.WebsocketAcceptOptions) (transport.WebsocketConn, error) {
	return a.conn, nil
}

func limitSocketOperations(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	running, onSocket := ctx.Value(runningKey{}).(*atomic.Int32)
	if !onSocket {
		return next(ctx)
	}
	if running.Add(1) > maxSocketOperations {
		running.Add(-1)
		err := fault.New(fault.LimitExceeded, "a WebSocket runs at most %d operations at once", maxSocketOperations)
		return graphql.OneShot(&graphql.Response{Errors: gqlerror.List{limits.Refuse(ctx, err)}})
	}
	context.AfterFunc(ctx, func() { running.Add(-1) })
	return next(ctx)
}
