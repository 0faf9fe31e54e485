package flow

import "time"

// Stamp is a time in microseconds since 1970, which is short in JSON. Zero is none.
type Stamp int64

func stamp(t time.Time) Stamp {
	if t.IsZero() {
		return 0
	}
	return Stamp(t.UnixMicro())
}

// Time returns the stamp in UTC, or the zero time.
func (s Stamp) Time() time.Time {
	if s == 0 {
		return time.Time{}
	}
	return time.UnixMicro(int64(s)).UTC()
}
