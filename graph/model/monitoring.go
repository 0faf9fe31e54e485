package model

import (
	"time"

	"countersign/domain/stats"
	"countersign/engine"
)

// The types that the schema takes as they are.
type (
	InstanceStatistics = stats.Instances
	OutcomeCount       = stats.OutcomeCount
	DayVolume          = stats.DayVolume
	DayCount           = stats.DayCount
	WorkloadConnection = Connection[*Workload]
	WorkloadEdge       = Edge[*Workload]
)

// Monitoring is the figures for a period, as one viewer sees them.
type Monitoring struct{ monitor *engine.Monitor }

// NewMonitoring returns a monitor's figures.
func NewMonitoring(monitor *engine.Monitor) *Monitoring { return &Monitoring{monitor} }

func (m *Monitoring) From() time.Time                      { return m.monitor.Period.From }
func (m *Monitoring) Until() time.Time                     { return m.monitor.Period.Until }
func (m *Monitoring) Totals() (*InstanceStatistics, error) { return m.monitor.Totals() }

func (m *Monitoring) Workflows() []*WorkflowStatistics {
	return Each(m.monitor.Workflows, func(workflow *engine.Workflow) *WorkflowStatistics {
		return &WorkflowStatistics{m.monitor, workflow}
	})
}

func (m *Monitoring) Workload(first *int, after *string) (*WorkloadConnection, error) {
	page, err := m.monitor.Workloads(PageRequest(first, after))
	return NewConnection(page, func(workload engine.Workload) *Workload { return &Workload{workload, m.monitor.View()} }), err
}

// WorkflowStatistics is how one workflow is doing.
type WorkflowStatistics struct {
	monitor  *engine.Monitor
	workflow *engine.Workflow
}

func (s *WorkflowStatistics) Workflow() *Workflow { return NewWorkflow(s.monitor.View(), s.workflow) }

func (s *WorkflowStatistics) Instances() (*InstanceStatistics, error) {
	return s.monitor.Instances(s.workflow)
}

func (s *WorkflowStatistics) Steps() ([]*StepStatistics, error) {
	steps, err := s.monitor.Steps(s.workflow)
	return Each(steps, func(figures engine.StepFigures) *StepStatistics { return &StepStatistics{figures} }), err
}

// StepStatistics is how one step is doing.
type StepStatistics struct{ engine.StepFigures }

func (s *StepStatistics) Step() *Step { return NewStep(s.Current) }

// Workload is what one person holds.
type Workload struct {
	engine.Workload
	view *engine.View
}

func (w *Workload) User() (*User, error) { return FindUser(w.view, w.Holder) }
