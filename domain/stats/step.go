package stats

import (
	"time"

	"countersign/domain/flow"
)

// Step is the runs of one step that ended in a period, and the work that it holds now.
type Step struct {
	Ended                                   int
	Approved, Rejected, Returned, Cancelled int
	// Days lists every day.
	Days []DayCount
	Held
	// durations has those of the runs that were not cancelled.
	durations

	period *Period
}

// DayCount is how often something happened on one day.
type DayCount struct {
	Date  string
	Count int
}

// NewStep returns the figures of a step that has never run.
func NewStep(period *Period) *Step {
	s := &Step{period: period, Days: make([]DayCount, len(period.dates))}
	for i, date := range period.dates {
		s.Days[i].Date = date
	}
	return s
}

// Add counts a run, if it ended within the period.
func (s *Step) Add(ended time.Time, took time.Duration, state flow.RunState) {
	day, within := s.period.day(ended)
	if !within {
		return
	}
	s.Ended++
	s.Days[day].Count++
	switch state {
	case flow.RunApproved:
		s.Approved++
	case flow.RunRejected:
		s.Rejected++
	case flow.RunReturned:
		s.Returned++
	default:
		s.Cancelled++
		return
	}
	s.add(took)
}

// Held counts open work items.
type Held struct {
	Open, Overdue int
	OldestAt      time.Time
}
