package stats_test

import (
	"slices"
	"testing"
	"time"

	"countersign/domain/flow"
	"countersign/domain/org"
	"countersign/domain/stats"
)

func TestDaysAreTheCalendarsAcrossDaylightSaving(t *testing.T) {
	calendar, err := org.NewCalendar(org.CalendarSpec{TimeZone: "Europe/Berlin"}.Over(org.DefaultCalendar().Spec()))
	if err != nil {
		t.Fatal(err)
	}
	march := func(day, hour int) time.Time { return time.Date(2027, 3, day, hour, 0, 0, 0, time.UTC) }
	// The clocks go forward on the 28th, which runs from 23:00 to 22:00 UTC.
	period, err := stats.NewPeriod(calendar, march(29, 12), new(march(27, 12)), nil)
	if err != nil {
		t.Fatal(err)
	}
	step := stats.NewStep(period)
	for _, ended := range []time.Time{march(27, 11), march(27, 12), march(27, 23), march(28, 21), march(28, 22), march(29, 22)} {
		step.Add(ended, time.Second, flow.RunApproved)
	}
	want := []stats.DayCount{{Date: "2027-03-27", Count: 1}, {Date: "2027-03-28", Count: 2}, {Date: "2027-03-29", Count: 1}}
	if !slices.Equal(step.Days, want) {
		t.Errorf("the days are %v, want %v", step.Days, want)
	}
}

func TestPercentiles(t *testing.T) {
	now := time.Date(2027, 3, 10, 9, 0, 0, 0, time.UTC)
	period, err := stats.NewPeriod(org.DefaultCalendar(), now, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if none := stats.NewStep(period); none.MedianSeconds() != nil || none.P90Seconds() != nil {
		t.Error("no runs have a median or a percentile")
	}
	for runs, want := range map[int][2]float64{1: {1, 1}, 2: {1.5, 2}, 10: {5.5, 9}, 11: {6, 10}, 100: {50.5, 90}} {
		step := stats.NewStep(period)
		step.Add(now, time.Hour, flow.RunCancelled)
		for seconds := runs; seconds > 0; seconds-- {
			step.Add(now, time.Duration(seconds)*time.Second, flow.RunApproved)
		}
		if got := [2]float64{*step.MedianSeconds(), *step.P90Seconds()}; got != want {
			t.Errorf("runs of 1 to %d seconds give %v, want %v", runs, got, want)
		}
	}
}
