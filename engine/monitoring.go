package engine

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"countersign/dal"
	"countersign/domain/definition"
	"countersign/domain/fault"
	"countersign/domain/org"
	"countersign/domain/stats"
)

// Monitor gives the figures of the workflows that a view's user supervises, without that user's own
// requests. Each kind of figure is read when it is first asked for, for all the workflows at once.
type Monitor struct {
	Period    *stats.Period
	Workflows []*Workflow

	view      *View
	monitored dal.Monitored
	instances func() (map[definition.WorkflowID]*stats.Instances, error)
	steps     func() (map[stepOfWorkflow]*stats.Step, error)
}

// allWorkflows stands for the total among the figures of each workflow.
const allWorkflows definition.WorkflowID = 0

type stepOfWorkflow struct {
	workflow definition.WorkflowID
	step     string
}

// Monitor looks at the workflow with a key or, for nil, at all that the viewer supervises.
func (v *View) Monitor(workflow *string, from, until *time.Time) (m *Monitor, err error) {
	m = &Monitor{view: v, monitored: dal.Monitored{Viewer: v.caller.User}}
	if m.Workflows, err = v.supervised(workflow); err != nil {
		return nil, err
	}
	for _, workflow := range m.Workflows {
		m.monitored.Workflows = append(m.monitored.Workflows, workflow.ID)
	}
	m.instances, m.steps = sync.OnceValues(m.readInstances), sync.OnceValues(m.readSteps)
	m.Period, err = stats.NewPeriod(v.Directory().Calendar(), v.now, from, until)
	return m, err
}

func (v *View) supervised(key *string) ([]*Workflow, error) {
	if err := v.lookAgain(); err != nil {
		return nil, err
	}
	workflows := slices.Clone(v.catalog().Workflows())
	if key != nil {
		if workflows = []*Workflow{v.catalog().WorkflowKeyed(*key)}; workflows[0] == nil {
			return nil, fault.New(fault.NotFound, "there is no workflow %.*q", definition.MaxKeyLength, *key)
		}
	}
	reader, err := v.reader()
	if err != nil || reader.Admin {
		return workflows, err
	}
	workflows = slices.DeleteFunc(workflows, func(w *Workflow) bool { return !slices.Contains(reader.Supervised, w.ID) })
	if len(workflows) == 0 {
		return nil, fault.New(fault.Forbidden, "only its supervisors and administrators monitor a workflow")
	}
	return workflows, nil
}

// View returns the view through which the monitor reads.
func (m *Monitor) View() *View { return m.view }

// Totals returns the figures of all the requests.
func (m *Monitor) Totals() (*stats.Instances, error) {
	figures, err := m.instances()
	return figures[allWorkflows], err
}

// Instances returns the figures of one workflow's requests.
func (m *Monitor) Instances(workflow *Workflow) (*stats.Instances, error) {
	figures, err := m.instances()
	return figures[workflow.ID], err
}

func (m *Monitor) readInstances() (map[definition.WorkflowID]*stats.Instances, error) {
	ctx, db := m.view.ctx, m.view.engine.db
	figures := map[definition.WorkflowID]*stats.Instances{allWorkflows: stats.NewInstances(m.Period)}
	for _, workflow := range m.Workflows {
		figures[workflow.ID] = stats.NewInstances(m.Period)
	}
	err := db.EachInstanceTimes(ctx, m.monitored, m.Period, func(row dal.InstanceTimes) {
		figures[row.Workflow].Add(row.SubmittedAt, row.EndedAt, row.Outcome)
		figures[allWorkflows].Add(row.SubmittedAt, row.EndedAt, row.Outcome)
	})
	if err != nil {
		return nil, err
	}
	return figures, db.EachBacklog(ctx, m.monitored, m.view.now, func(workflow definition.WorkflowID, backlog stats.Backlog) {
		figures[workflow].AddBacklog(backlog)
		figures[allWorkflows].AddBacklog(backlog)
	})
}

// StepFigures is the figures of one step, over all versions.
type StepFigures struct {
	*stats.Step
	Key string
	// Current is nil if the current version has no such step.
	Current *Step
}

// Steps returns the figures of a workflow's steps: the current version's in the order written, then
// by key any earlier ones that have something to show.
func (m *Monitor) Steps(workflow *Workflow) ([]StepFigures, error) {
	figures, err := m.steps()
	if err != nil {
		return nil, err
	}
	current, err := m.view.version(workflow.Current)
	if err != nil {
		return nil, err
	}
	var steps, earlier []StepFigures
	for _, step := range current.AllSteps {
		found := cmp.Or(figures[stepOfWorkflow{workflow.ID, step.ID}], stats.NewStep(m.Period))
		steps = append(steps, StepFigures{Step: found, Key: step.ID, Current: &Step{Step: step, In: current}})
	}
	for key, found := range figures {
		if key.workflow == workflow.ID && current.Step(key.step) == nil {
			earlier = append(earlier, StepFigures{Step: found, Key: key.step})
		}
	}
	slices.SortFunc(earlier, func(a, b StepFigures) int { return cmp.Compare(a.Key, b.Key) })
	return append(steps, earlier...), nil
}

func (m *Monitor) readSteps() (map[stepOfWorkflow]*stats.Step, error) {
	ctx, db := m.view.ctx, m.view.engine.db
	figures := make(map[stepOfWorkflow]*stats.Step)
	of := func(key stepOfWorkflow) *stats.Step {
		if figures[key] == nil {
			figures[key] = stats.NewStep(m.Period)
		}
		return figures[key]
	}
	err := db.EachRunTimes(ctx, m.monitored, m.Period, func(row dal.RunTimes) {
		of(stepOfWorkflow{row.Workflow, row.Step}).Add(row.EndedAt, row.Took, row.State)
	})
	if err != nil {
		return nil, err
	}
	return figures, db.EachStepHeld(ctx, m.monitored, m.view.now, func(workflow definition.WorkflowID, step string, held stats.Held) {
		of(stepOfWorkflow{workflow, step}).Held = held
	})
}

// Workload is what one person holds.
type Workload struct {
	stats.Held
	Holder org.UserID
}

// Workloads returns a page of the people who hold open work, those with the most first.
func (m *Monitor) Workloads(request PageRequest) (Page[Workload], error) {
	var all []Workload
	err := m.view.engine.db.EachUserHeld(m.view.ctx, m.monitored, m.view.now, func(user org.UserID, held stats.Held) {
		all = append(all, Workload{held, user})
	})
	if err != nil {
		return Page[Workload]{}, err
	}
	rank := func(w Workload) [2]int64 { return [2]int64{-int64(w.Open), int64(w.Holder)} }
	compare := func(a, b [2]int64) int { return slices.Compare(a[:], b[:]) }
	slices.SortFunc(all, func(a, b Workload) int { return compare(rank(a), rank(b)) })
	return pageIn(request, all, rank, compare)
}
