package engine

import (
	"strings"
	"unicode/utf8"

	"countersign/domain/fault"
)

// maxReasonLength is in characters. A hand-over's reason is logged again with every item.
const maxReasonLength = 1000

func checkReason(reason string) error {
	if utf8.RuneCountInString(reason) > maxReasonLength {
		return fault.At("reason", "must be at most %d characters", maxReasonLength)
	}
	return nil
}

// requireReason is [checkReason] for what nobody may do without giving one.
func requireReason(reason string) error {
	if strings.TrimSpace(reason) == "" {
		return fault.At("reason", "is required")
	}
	return checkReason(reason)
}
