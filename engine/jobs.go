package engine

import (
	"context"

	"countersign/engine/writer"
)

func (e *Engine) runJobs(context.Context) {}

func (e *Engine) notify(*writer.Unit) error { return nil }
