package cache_test

import (
	"testing"

	"countersign/dal"
	"countersign/engine/cache"
)

func TestTheLaterOfTwoOverlappingSnapshotsStays(t *testing.T) {
	at := func(clock int64) *cache.Snapshot { return &cache.Snapshot{Head: dal.Head{Clock: clock}} }
	for _, clocks := range [][2]int64{{2, 3}, {3, 2}} {
		c, start := new(cache.Cache), at(1)
		c.Publish(nil, start)
		c.Publish(start, at(clocks[0]))
		c.Publish(start, at(clocks[1]))
		if got := c.Latest().Head.Clock; got != 3 {
			t.Errorf("after %v the latest is %d", clocks, got)
		}

		c.Publish(c.Latest(), start)
		if c.Latest() != start {
			t.Error("the cache does not follow a head that a failover has set back")
		}
	}
}
