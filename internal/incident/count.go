package incident

import (
	"sync/atomic"

	"countersign/domain/fault"
)

var counts = func() map[fault.Code]*atomic.Int64 {
	counts := make(map[fault.Code]*atomic.Int64, len(statusOf))
	for code := range statusOf {
		counts[code] = new(atomic.Int64)
	}
	return counts
}()

// Counts yields how many errors of each code this process has reported.
func Counts(yield func(fault.Code, *atomic.Int64) bool) {
	for code, count := range counts {
		if !yield(code, count) {
			return
		}
	}
}
