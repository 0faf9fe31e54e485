package main

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// A busy node's live heap is small, so collecting less often buys a tenth more speed for little memory.
// The same percentage would be gigabytes with thousands of subscribers, and buys a quiet node nothing.
const (
	leastGarbage, mostGarbage     = 8 << 20, 64 << 20
	leastGCPercent, mostGCPercent = 25, 400
	pacesPerSecond                = 4
)

// paceCollector aims at one collection a second, within those bounds, until ctx ends.
func paceCollector(ctx context.Context) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	var allocatedBefore uint64
	for ticks, current := time.Tick(time.Second/pacesPerSecond), 0; ; {
		metrics.Read(samples)
		live, allocated := samples[0].Value.Uint64()+samples[1].Value.Uint64(), samples[2].Value.Uint64()
		// Setting it stops the world.
		if percent := gcPercent(live, (allocated-allocatedBefore)*pacesPerSecond); percent != current {
			debug.SetGCPercent(percent)
			current = percent
		}
		allocatedBefore = allocated
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

func gcPercent(liveBytes, bytesPerSecond uint64) int {
	garbage := min(max(bytesPerSecond, leastGarbage), mostGarbage)
	return int(min(max(100*garbage/max(liveBytes, 1), leastGCPercent), mostGCPercent))
}
