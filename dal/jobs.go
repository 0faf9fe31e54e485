package dal

import "countersign/domain/flow"

var jobsTable = &table{
	name:    "jobs",
	key:     []string{"instance_id", "kind", "no"},
	columns: []string{"due_at", "payload"},
}

// SaveJob adds or replaces a job.
func (b *Batch) SaveJob(job flow.Job) {
	b.upsert(jobsTable, job.Instance, job.Kind, job.No, micros(job.At), jsonText(job.Call))
}

// CancelJob removes a job, if it exists.
func (b *Batch) CancelJob(key flow.JobKey) { b.delete(jobsTable, key.Instance, key.Kind, key.No) }
