// Package graph serves the GraphQL API. Its resolvers translate between the schema and the engine,
// and decide nothing themselves.
package graph

//go:generate go run ./generate

import (
	"context"
	"mime"
	"net/http"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/99designs/gqlgen/graphql/handler/lru"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/vektah/gqlparser/v2/ast"

	"countersign/domain/fault"
	"countersign/engine"
	"countersign/graph/generated"
	"countersign/internal/incident"
	"countersign/internal/link"
	"countersign/internal/signin"
)

const (
	// maxBodySize leaves room for an organization of 50,000 people in one mutation.
	maxBodySize = 16 << 20
	// maxMultipartSize is a file of 32 MiB and the operation that goes with it.
	maxMultipartSize = 33 << 20
	maxQueryTokens   = 5_000

	cachedQueries      = 500
	maxCachedQuerySize = 32 << 10
)

// NewHandler returns the handler of /graphql. Pages on origins may open WebSockets to it.
func NewHandler(e *engine.Engine, origins []string) http.Handler {
	resolver := &Resolver{engine: e}
	server := handler.New(generated.NewExecutableSchema(generated.Config{Resolvers: resolver}))

	// The first transport that supports a request serves it.
	server.AddTransport(newWebSocket(e, origins))
	server.AddTransport(newEventStream())
	server.AddTransport(transport.POST{})
	server.AddTransport(transport.GET{})
	server.AddTransport(transport.MultipartForm{MaxUploadSize: maxMultipartSize, MaxMemory: 1 << 20})
	server.AddTransport(transport.Options{})

	server.SetQueryCache(queryCache{lru.New[*ast.QueryDocument](cachedQueries)})
	server.SetParserTokenLimit(maxQueryTokens)
	server.SetErrorPresenter(presentError)
	server.SetRecoverFunc(recoverPanic)
	server.Use(extension.Introspection{})
	server.Use(costLimit{})
	server.AroundOperations(reportStreamFailure)

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		credentials := signin.Credentials(r)
		if err := admit(w, r, e, credentials); err != nil {
			incident.Respond(w, r, err)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		server.ServeHTTP(w, r.WithContext(withCredentials(link.WithOrigin(r), credentials)))
	})
}

// admit bounds the body of r. gqlgen buffers a multipart body whole, so only a user may send one.
func admit(w http.ResponseWriter, r *http.Request, e *engine.Engine, credentials engine.Credentials) error {
	limit := int64(maxBodySize)
	if isMultipart(r) {
		if _, err := e.Authenticate(r.Context(), credentials); err != nil {
			return err
		}
		limit = maxMultipartSize
	}
	if r.ContentLength > limit {
		return fault.New(fault.LimitExceeded, "the request is larger than %d MiB", limit>>20)
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	return nil
}

func isMultipart(r *http.Request) bool {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	return mediaType == "multipart/form-data"
}

// queryCache leaves out long queries, since the cache counts entries and not bytes.
type queryCache struct {
	graphql.Cache[*ast.QueryDocument]
}

func (c queryCache) Add(ctx context.Context, query string, document *ast.QueryDocument) {
	if len(query) <= maxCachedQuerySize {
		c.Cache.Add(ctx, query, document)
	}
}
