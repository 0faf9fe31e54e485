package model

import (
	"context"

	"countersign/domain/fault"
	"countersign/internal/incident"
)

// The types that the schema takes as they are.
type (
	ErrorCode = fault.Code
	Refusal   = fault.Error
)

// NewRefusal returns what a client may be told of err, or nil for nil.
func NewRefusal(ctx context.Context, err error) *Refusal {
	if err == nil {
		return nil
	}
	return incident.Report(ctx, err)
}
