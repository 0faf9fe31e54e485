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
	stats.Queued = len(w.queue)
	return stats
}

func (w *Writer) count(commands int, began time.Time, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stats.Batches++
	w.stats.Busy += time.Since(began)
	if err != nil {
		w.stats.FailedBatches++
	} else {
		w.stats.Commands += int64(commands)
	}
}
