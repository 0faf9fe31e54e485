package engine

import "context"

type documentLoaders struct{}

func (e *Engine) sweepDocuments(context.Context) {}
