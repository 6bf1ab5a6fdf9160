package column

import (
	"strconv"
	"time"
)

// A Time is a value of kind Date.
type Time struct {
	// At is when it begins: in UTC unless it is Zoned, and on 1970-01-01 for a TimeOfDay.
	At    time.Time
	Text  string // as it was written, or empty for a time.Time from a program
	Unit  Unit
	Zoned bool // whether it is an instant, and not just what a calendar and a clock read
}

// A Unit is the stretch of time that a Time stands for.
type Unit uint8

// The units. From Moment on, each is longer than the one before.
const (
	TimeOfDay Unit = iota
	Moment
	Day
	Week
	Month
	Quarter
	Year
)

// TimeOf returns a program's time as a value. The zero time is a gap.
func TimeOf(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return Time{At: t.Round(0), Unit: Moment, Zoned: true}
}

// String returns the time as it was written, or else in the form of RFC 3339.
func (t Time) String() string {
	if t.Text == "" {
		return t.At.Format(time.RFC3339Nano)
	}
	return t.Text
}

// Evident returns the time as it was written if [ParseDate] needs no order to read
// that, and otherwise in the form of ISO 8601.
func (t Time) Evident() string {
	if _, ok := ParseDate(t.Text, Evident); ok {
		return t.Text
	}
	switch {
	case t.Unit >= Day:
		return t.Period(t.Unit).Text
	case t.Zoned:
		return t.At.Format(time.RFC3339Nano)
	}
	return t.At.Format("2006-01-02 15:04:05.999999999")
}

// Days returns the days since 1970-01-01 UTC, with a fraction for the time of day.
func (t Time) Days() float64 {
	const secondsPerDay = 24 * 60 * 60
	return (float64(t.At.Unix()) + float64(t.At.Nanosecond())/1e9) / secondsPerDay
}

// Period returns the day, week, month, quarter or year that holds t, by the
// calendar of t's own zone. A week is written as its Monday.
func (t Time) Period(unit Unit) Time {
	year, month, day := t.At.Date()
	layout := time.DateOnly
	switch unit {
	case Week:
		day -= (int(t.At.Weekday()) + 6) % 7
	case Month:
		day, layout = 1, "2006-01"
	case Quarter:
		month, day, layout = month-(month-1)%3, 1, "2006-Q"
	case Year:
		month, day, layout = time.January, 1, "2006"
	}
	start := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	text := start.Format(layout)
	if unit == Quarter {
		text += strconv.Itoa(int(month+2) / 3)
	}
	return Time{At: start, Text: text, Unit: unit}
}

// withoutZone returns what the calendar and the clock of t's zone read.
func (t Time) withoutZone() Time {
	_, offset := t.At.Zone()
	t.At, t.Zoned = t.At.UTC().Add(time.Duration(offset)*time.Second), false
	return t
}

// covers reports whether other is t, or lies in the day or longer period that t
// is. If only one of them has a zone, the other is taken to be in that zone.
func (t Time) covers(other Time) bool {
	switch {
	case t.Unit >= Day:
		return other.Period(t.Unit).At.Equal(t.At)
	case t.Zoned != other.Zoned:
		t, other = t.withoutZone(), other.withoutZone()
	}
	return t.At.Equal(other.At)
}

// asDays turns a program's times into plain days if all are at midnight in UTC.
func asDays(times []Time) {
	for _, t := range times {
		if _, offset := t.At.Zone(); t.Text == "" && (offset != 0 || !t.At.Equal(t.At.Truncate(24*time.Hour))) {
			return
		}
	}
	for i, t := range times {
		if t.Text == "" {
			times[i] = t.Period(Day)
		}
	}
}

// HoldsDates reports whether the column has dates and nothing else but gaps, and
// whether those are all times of day.
func (c *Column) HoldsDates() (dates, timesOfDay bool) {
	if !c.Holds(Date) || c.Holds(Number) || c.Holds(Text) {
		return false, false
	}
	return true, !c.holdsTime(func(t Time) bool { return t.Unit != TimeOfDay })
}

// holdsTime reports whether any row has a Time that passes the test.
func (c *Column) holdsTime(test func(Time) bool) bool {
	for row := range c.len {
		if t, ok := c.Time(row); ok && test(t) {
			return true
		}
	}
	return false
}

// Time returns the value in a row, if it is of kind Date.
func (c *Column) Time(row int) (t Time, ok bool) {
	switch {
	case c.nils.has(row):
	case c.layout == dates:
		return c.times[c.ints.at(row)], true
	case c.layout == mixed:
		t, ok = c.values[row].(Time)
	}
	return t, ok
}
