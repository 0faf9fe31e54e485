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

// presentError gives a client the code and safe message of err, and nothing else of it.
func presentError(ctx context.Context, err error) *gqlerror.Error {
	presented := graphql.DefaultErrorPresenter(ctx, err)
	if isAboutRequest(presented) {
		if presented.Extensions == nil {
			presented.Extensions = map[string]any{"code": string(fault.Invalid)}
		}
		return presented
	}

	refusal := incident.Report(ctx, err)
	return &gqlerror.Error{
		Message:    refusal.Message,
		Path:       presented.Path,
		Locations:  presented.Locations,
		Extensions: incident.Extensions(refusal),
	}
}

// isAboutRequest reports whether gqlgen itself made err, as it does for a malformed request, rather
// than wrapped one of ours.
func isAboutRequest(err *gqlerror.Error) bool {
	_, ours := errors.AsType[*fault.Error](err)
	return !ours && (err.Err == nil || err.Extensions["code"] != nil)
}

func recoverPanic(_ context.Context, value any) error {
	return fmt.Errorf("panic: %v\n%s", value, debug.Stack())
}
