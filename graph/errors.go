package graph

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"countersign/domain/fault"
	"countersign/internal/incident"
)

// maxMessageLength is in characters. A message may quote input of any length.
const maxMessageLength = 2000

// presentError gives a client the code and safe message of err, and nothing else of it.
func presentError(ctx context.Context, err error) *gqlerror.Error {
	presented := graphql.DefaultErrorPresenter(ctx, err)
	switch {
	case !isAboutRequest(presented):
		refusal := refuse(ctx, err)
		refusal.Path, refusal.Locations = presented.Path, presented.Locations
		return refusal
	case !graphql.HasOperationContext(ctx):
		// gqlgen could not decode the body, and quotes all of it.
		return refuse(ctx, errMalformedBody)
	case presented.Extensions == nil:
		presented.Extensions = map[string]any{"code": string(fault.Invalid)}
	}
	presented.Message = shorten(presented.Message)
	return presented
}

// refuse returns err as a client may see it.
func refuse(ctx context.Context, err error) *gqlerror.Error {
	refusal := incident.Report(ctx, err)
	return &gqlerror.Error{Message: shorten(refusal.Message), Extensions: incident.Extensions(refusal)}
}

func shorten(message string) string { return fmt.Sprintf("%.*s", maxMessageLength, message) }

// isAboutRequest reports whether gqlgen itself made err, as it does for a malformed request, rather
// than wrapped one of ours.
func isAboutRequest(err *gqlerror.Error) bool {
	_, ours := errors.AsType[*fault.Error](err)
	return !ours && (err.Err == nil || err.Extensions["code"] != nil)
}

func recoverPanic(_ context.Context, value any) error {
	return fmt.Errorf("panic: %v\n%s", value, debug.Stack())
}
