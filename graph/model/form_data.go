package model

import (
	"countersign/domain/form"
	"countersign/engine"
	"countersign/internal/export"
)

type (
	Comparison    = form.Comparison
	ExportFormat  = export.Format
	InstanceTotal = engine.Total
)
