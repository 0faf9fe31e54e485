package flow

import "time"

// Limits on input. More is refused with LIMIT_EXCEEDED.
const (
	// MaxCommentLength is the characters in a comment or a reason.
	MaxCommentLength = 10_000
	// MaxDocuments is the documents that come with one comment or decision.
	MaxDocuments = 100
	// MaxPeople is the people named in one command, and the signers on one seat.
	MaxPeople = 200
	// MaxPayloadSize is the bytes of a message's payload, as JSON.
	MaxPayloadSize = 256 << 10
	// MaxEarlyMessages and MaxEarlySize are the messages that an instance keeps for later waits,
	// and their payloads' bytes in all.
	MaxEarlyMessages = 100
	MaxEarlySize     = 4 * MaxPayloadSize
	// ReminderInterval is the least time between two reminders that people send for one item.
	ReminderInterval = time.Hour
)

// Limits on a route. A step that would go past one stalls.
const (
	// MaxRunsInARow is the step runs with nobody and nothing to wait for.
	MaxRunsInARow = 1000
	// MaxRuns is the step runs of one instance.
	MaxRuns = 10_000
	// MaxDepth is how deeply sub-processes nest.
	MaxDepth = 16

	// A loop could stay within MaxRunsInARow and still pass over, or notify, without measure.
	maxVisitsInARow = 10 * MaxRunsInARow
	maxItemsInARow  = 250_000
)
