package column

// This file reads dates and times of day from text.

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// A DateOrder says how to read a date that does not explain itself.
type DateOrder uint8

// The orders. The last three each read what the first two do.
const (
	// Evident reads only text that can be nothing but one date: its year has four
	// digits and comes first, or its month is a word.
	Evident    DateOrder = iota
	Digits               // also what could be a number: 20240131, 202401, 2024.01 and 2024
	YearFirst            // also 24.01.31
	DayFirst             // also 31/01/2024 and 31.1.24
	MonthFirst           // also 01/31/2024 and 1/31/24
)

// A dateForm is one way to write the calendar's part of a date. Its pattern's
// groups are the fields, in order: y, m, d, q for a quarter, or n for a month's name.
type dateForm struct {
	order   DateOrder
	fields  string
	pattern func() *regexp.Regexp
}

func newDateForm(order DateOrder, fields, pattern string) dateForm {
	const weekday = `(?: ?\([월화수목금토일]\)| [월화수목금토일]요일)?`
	return dateForm{order, fields, text.LazyRegexp(`^(?:` + pattern + `)` + weekday + `$`)}
}

var dateForms = []dateForm{
	newDateForm(Evident, "ymd", `([12]\d{3})(?:[-/]|\. ?)(\d\d?)(?:[-/]|\. ?)(\d\d?)\.?`),
	newDateForm(Evident, "ymd", `(\d{4}) ?[년年] ?(\d\d?) ?[월月] ?(\d\d?) ?[일日]`),
	newDateForm(Evident, "ym", `((?:1[6-9]|2[01])\d\d)[-/](\d\d)`),
	newDateForm(Evident, "ym", `(\d{4}) ?[년年] ?(\d\d?) ?[월月]`),
	newDateForm(Evident, "ym", `(\d{4})\. (\d\d?)\.?`),
	newDateForm(Evident, "yq", `(\d{4})[- ]?Q([1-4])`),
	newDateForm(Evident, "yq", `(\d{4})년 ?([1-4])분기`),
	newDateForm(Evident, "y", `(\d{4})년`),
	newDateForm(Evident, "ndy", `(\pL{3,9})\.? (\d\d?),? (\d{4})`),
	newDateForm(Evident, "dny", `(\d\d?)[- ](\pL{3,9})[- ](\d{4})`),
	newDateForm(Evident, "ny", `(\pL{3,9})[- ](\d{4})`),
	newDateForm(Digits, "ymd", `(\d{4})(\d\d)(\d\d)`),
	newDateForm(YearFirst, "ymd", `(\d\d)[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?`),
	newDateForm(Digits, "ym", `(\d{4})[-/.](\d\d?)\.?`),
	newDateForm(Digits, "ym", `(\d{4})(\d\d)`),
	newDateForm(Digits, "y", `(\d{4})`),
	newDateForm(DayFirst, "dmy", `(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)`),
	newDateForm(DayFirst, "dny", `(\d\d?)[- ](\pL{3,9})[- ](\d\d)`),
	newDateForm(MonthFirst, "mdy", `(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)`),
}

// clockPattern matches a time of day and its zone. What may follow the zone is
// the rest of what fmt prints for a time.Time.
var clockPattern = text.LazyRegexp(`^(?:(오전|오후) ?)?(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?: ?([AaPp][Mm]))?` +
	`(?: ?(Z|UTC|GMT)| ?([-+]\d\d):?([0-5]\d)?(?: [-+\w]+(?: m=\S+)?)?)?$`)

// ParseDate reads a day, a month, a quarter, a year, a time of day, or a day with
// a time and perhaps a zone. It reports false for one that no calendar has.
func ParseDate(text string, order DateOrder) (t Time, ok bool) {
	const maxLength = 80
	s := strings.TrimSpace(text)
	if len(s) > maxLength || !strings.ContainsAny(s, "0123456789") {
		return t, false
	}
	if t, ok = parseTimestamp(s); ok {
		t.Text = text
		return t, true
	}
	calendar, clock := splitClock(s)
	t = Time{At: time.Unix(0, 0).UTC(), Text: text}
	if calendar != "" {
		if t.At, t.Unit, ok = parseCalendar(calendar, order); !ok || clock == "" {
			return t, ok
		}
		if t.Unit != Day {
			return t, false
		}
		t.Unit = Moment
	}
	t.At, t.Zoned, ok = addClock(t.At, clock)
	// After a time alone, as in 09:00-10:00, what looks like a zone is the end of a range.
	return t, ok && (t.Unit == Moment || !t.Zoned)
}

// parseTimestamp is the fast path for the forms in which programs write many different
// times: 2024-01-31 09:30, also with points or slashes, a T, seconds, and a zone as in RFC 3339.
func parseTimestamp(s string) (t Time, ok bool) {
	const toMinutes, toSeconds = len("2024-01-31 09:30"), len(time.DateTime)
	if len(s) < toMinutes || s[0] != '1' && s[0] != '2' || s[4] != s[7] || s[4] < '-' || s[4] > '/' || s[10] != ' ' && s[10] != 'T' || s[13] != ':' {
		return t, false
	}
	standard := append(make([]byte, 0, len(time.RFC3339Nano)), s...)
	standard[4], standard[7], standard[10] = '-', '-', 'T'
	if len(s) == toMinutes {
		standard = append(standard, ":00"...)
	}
	zoned := strings.ContainsAny(s[min(len(s), toSeconds):], "Z+-")
	if !zoned {
		standard = append(standard, 'Z')
	}
	at, err := time.ParseInLocation(time.RFC3339, string(standard), time.UTC)
	_, offset := at.Zone()
	return Time{At: at, Unit: Moment, Zoned: zoned}, err == nil && max(offset, -offset) <= maxZoneOffset
}

const maxZoneOffset = 14 * 3600

// splitClock splits text before its time of day. Either part may be empty.
func splitClock(s string) (calendar, clock string) {
	colon := strings.IndexByte(s, ':')
	if colon < 0 {
		return s, ""
	}
	before := strings.TrimRight(s[:colon], "0123456789")
	before = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(before, " "), "오전"), "오후")
	return strings.TrimRight(before, " T,"), strings.TrimSpace(s[len(before):])
}

func parseCalendar(s string, order DateOrder) (start time.Time, unit Unit, ok bool) {
	if day, err := time.Parse(time.DateOnly, s); err == nil { // also in a year far from ours
		return day, Day, true
	}
	for _, form := range dateForms {
		if form.order > min(order, Digits) && form.order != order {
			continue
		}
		if m := form.pattern().FindStringSubmatch(s); m != nil {
			return form.read(m[1:])
		}
	}
	return start, unit, false
}

func (f dateForm) read(groups []string) (start time.Time, unit Unit, ok bool) {
	year, month, day, unit := 0, 1, 1, Year
	for i, group := range groups {
		switch n := atoi(group); f.fields[i] {
		case 'y':
			if year = n; len(group) == 2 {
				year = 1969 + (n+31)%100 // from 1969 to 2068, as in POSIX
			}
		case 'q':
			month, unit = 3*n-2, Quarter
		case 'm':
			month, unit = n, min(unit, Month)
		case 'n':
			month, unit = monthNamed(group), min(unit, Month)
		case 'd':
			day, unit = n, Day
		}
	}
	start = time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return start, unit, int(start.Month()) == month && start.Day() == day
}

// monthNamed returns the number of an English month, or 0.
func monthNamed(name string) int {
	for month := time.January; month <= time.December; month++ {
		if full := month.String(); len(name) <= len(full) && strings.EqualFold(name, full[:len(name)]) {
			return int(month)
		}
	}
	return 0
}

// addClock returns the moment of a day at which the clock reads as given. A day
// ends at 24:00, as hourly records have it.
func addClock(day time.Time, clock string) (at time.Time, zoned, ok bool) {
	m := clockPattern().FindStringSubmatch(clock)
	if m == nil {
		return at, false, false
	}
	half, utc, zoneHours, zoneMinutes := strings.ToLower(cmp.Or(m[1], m[6])), m[7], m[8], m[9]
	hour, minute, second, nano := atoi(m[2]), atoi(m[3]), atoi(m[4]), atoi((m[5] + "000000000")[:9])
	ok = minute < 60 && second < 60 && (hour < 24 || hour == 24 && minute+second+nano == 0)
	if half != "" {
		ok, hour = ok && hour <= 12, hour%12
	}
	if half == "pm" || half == "오후" {
		hour += 12
	}
	zone := time.UTC
	if offset := 3600*atoi(zoneHours) + 60*atoi(zoneHours[:min(1, len(zoneHours))]+zoneMinutes); offset != 0 {
		zone, ok = time.FixedZone("", offset), ok && max(offset, -offset) <= maxZoneOffset
	}
	year, month, dayOfMonth := day.Date()
	return time.Date(year, month, dayOfMonth, hour, minute, second, nano, zone), utc != "" || zoneHours != "", ok
}

// atoi returns the number that digits spell, or 0 if there are none.
func atoi(digits string) int {
	if digits == "" {
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return n
}
