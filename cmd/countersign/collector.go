package main

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// The live heap is usually small, so collecting less often buys a tenth more speed for little memory.
// With thousands of subscribers the same percentage would be gigabytes.
const (
	garbageAllowance = 64 << 20
	leastGCPercent   = 25
	mostGCPercent    = 400
)

// paceCollector keeps the garbage between collections near its allowance, until ctx ends.
func paceCollector(ctx context.Context) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	for ticks, current := time.Tick(250*time.Millisecond), 0; ; {
		metrics.Read(samples)
		// Setting it stops the world.
		if percent := gcPercent(samples[0].Value.Uint64() + samples[1].Value.Uint64()); percent != current {
			debug.SetGCPercent(percent)
			current = percent
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

func gcPercent(liveBytes uint64) int {
	return int(min(max(100*garbageAllowance/max(liveBytes, 1), leastGCPercent), mostGCPercent))
}
