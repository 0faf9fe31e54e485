package engine

import "context"

func (e *Engine) finishHandovers(context.Context) {}
