package dal

import (
	"encoding/json"
	"fmt"
	"time"
)

// micros is a time as it is stored.
func micros(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMicro()
}

// timeAt is the inverse of [micros].
func timeAt(micros int64) time.Time {
	if micros == 0 {
		return time.Time{}
	}
	return time.UnixMicro(micros).UTC()
}

// jsonText encodes value for a text column. MySQL's own JSON type would round long decimals.
func jsonText(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("dal: %T cannot be stored: %w", value, err))
	}
	return string(text)
}
