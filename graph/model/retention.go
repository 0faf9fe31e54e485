package model

func (w *Workflow) RetentionDays() (*int, error) {
	days, err := w.view.RetentionDays(w.workflow)
	return nullable(days), err
}
