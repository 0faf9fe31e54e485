package engine

import (
	"context"
	"errors"
)

// EnsureAdmin creates the first user.
func (e *Engine) EnsureAdmin(context.Context, string) (string, error) {
	return "", errors.ErrUnsupported
}
