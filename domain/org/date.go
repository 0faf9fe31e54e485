package org

import "time"

const secondsPerDay = 24 * 60 * 60

// Date is a day of the calendar, the same in every time zone. It counts days from 1970-01-01, so
// dates compare and subtract as numbers.
type Date int32

// ParseDate reads a date such as 2027-03-10.
func ParseDate(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	return DateOf(t), err
}

// DateOf returns the day on which t falls in its own time zone.
func DateOf(t time.Time) Date {
	year, month, day := t.Date()
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Time returns the moment at which the day begins in UTC. See also [Calendar.StartOfDay].
func (d Date) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

func (d Date) String() string { return d.Time().Format(time.DateOnly) }
