package stats

import (
	"slices"
	"sync"
	"time"
)

// durations gives exact percentiles. Once they have all been added it is safe for concurrent use.
type durations struct {
	all     []time.Duration
	sorting sync.Once
}

func (d *durations) add(duration time.Duration) { d.all = append(d.all, duration) }

// MedianSeconds is the middle duration, or the mean of the two in the middle. It is nil for none.
func (d *durations) MedianSeconds() *float64 {
	if len(d.all) == 0 {
		return nil
	}
	return new((d.seconds((len(d.all)-1)/2) + d.seconds(len(d.all)/2)) / 2)
}

// P90Seconds is the shortest duration that nine in ten do not exceed. It is nil for none.
func (d *durations) P90Seconds() *float64 {
	if len(d.all) == 0 {
		return nil
	}
	return new(d.seconds((9*len(d.all)+9)/10 - 1))
}

func (d *durations) seconds(rank int) float64 {
	d.sorting.Do(func() { slices.Sort(d.all) })
	return d.all[rank].Seconds()
}
