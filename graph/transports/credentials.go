package transports

import (
	"context"

	"countersign/engine"
)

type credentialsKey struct{}

func withCredentials(ctx context.Context, credentials engine.Credentials) context.Context {
	return context.WithValue(ctx, credentialsKey{}, credentials)
}

// Credentials returns what came with an operation, or with the WebSocket that it runs on.
func Credentials(ctx context.Context) engine.Credentials {
	credentials, _ := ctx.Value(credentialsKey{}).(engine.Credentials)
	return credentials
}
