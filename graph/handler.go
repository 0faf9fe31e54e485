// Package graph serves the GraphQL API. Its resolvers translate between the schema and the engine,
// and decide nothing themselves.
package graph

//go:generate go run ./generate

import (
	"net/http"

	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/99designs/gqlgen/graphql/handler/transport"

	"countersign/engine"
	"countersign/graph/generated"
	"countersign/graph/limits"
	"countersign/internal/incident"
	"countersign/internal/link"
	"countersign/internal/signin"
)

// NewHandler returns the handler of /graphql. Pages on origins may open WebSockets to it.
func NewHandler(e *engine.Engine, origins []string) http.Handler {
	schema := generated.NewExecutableSchema(generated.Config{Resolvers: &Resolver{engine: e}})
	server := handler.New(schema)
	queries := limits.NewQueries(schema.Schema())

	// The first transport that supports a request serves it.
	server.AddTransport(countedSockets{newWebSocket(e, origins)})
	server.AddTransport(newEventStream(queries))
	server.AddTransport(transport.POST{})
	server.AddTransport(transport.GET{})
	server.AddTransport(multipartForm{})
	server.AddTransport(transport.Options{})
	server.AddTransport(unsupported{})

	server.SetQueryCache(queries)
	server.SetErrorPresenter(presentError)
	server.SetRecoverFunc(recoverPanic)
	server.Use(extension.Introspection{})
	server.Use(queries)
	server.Use(limits.Variables{Schema: schema.Schema()})
	server.Use(limits.Cost{})
	server.AroundResponses(limits.Size)
	server.AroundOperations(requireStreaming)
	server.AroundOperations(limitSocketOperations)
	server.AroundOperations(reportStreamFailure)

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.WithContext(withCredentials(link.WithOrigin(r), signin.Credentials(r)))
		if err := admit(w, r, e); err != nil {
			incident.Respond(w, r, err)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		server.ServeHTTP(w, r)
	})
}
