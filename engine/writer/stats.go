package writer

import "time"

// Stats counts what a writer has done since it started.
type Stats struct {
	// Queued is how many commands are waiting now.
	Queued int
	// Commands counts refused ones too.
	Commands, Batches, FailedBatches int64
	// Busy is the time spent in batches, waiting for the head included.
	Busy time.Duration
}

// Stats returns the counts so far.
func (w *Writer) Stats() Stats {
	w.mu.Lock()
	defer w.mu.Unlock()
	stats := w.stats
	stats.Queued, _ = w.queue.state()
	return stats
}

func (s *Stats) add(commands int, took time.Duration, err error) {
	s.Batches++
	s.Busy += took
	if err != nil {
		s.FailedBatches++
	} else {
		s.Commands += int64(commands)
	}
}
