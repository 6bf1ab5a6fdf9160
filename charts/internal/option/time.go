package option

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
)

// This file places and writes times. A coordinate is the milliseconds since 1970
// of what a calendar and a clock read, so a chart is the same in every time zone.
// The live chart's script has the same rules, in time.js.

// Lengths of time, as coordinates.
const (
	SecondLength = 1000
	MinuteLength = 60 * SecondLength
	HourLength   = 60 * MinuteLength
	DayLength    = 24 * HourLength
	monthLength  = 30.4 * DayLength
)

// A TimeUnit is what each value on a time axis stands for.
type TimeUnit string

// The units. The zero one is a date with a time of day.
const (
	Moment    TimeUnit = ""
	TimeOfDay TimeUnit = "clock"
	Day       TimeUnit = "day"
	Month     TimeUnit = "month"
	Quarter   TimeUnit = "quarter"
	Year      TimeUnit = "year"
)

// Layouts are those of package time, with # for the quarter. A date is written
// whole in a tooltip, and in short under a tick.
type Layouts struct {
	Whole map[TimeUnit]string `json:"whole"`
	Short map[TimeUnit]string `json:"short"`
}

// LayoutsIn returns the layouts of a language. In English, the whole ones are those of files.
func LayoutsIn(lang i18n.Lang) Layouts {
	year := lang.Text("2006|a year")
	return Layouts{
		Whole: map[TimeUnit]string{Day: lang.Text("2006-01-02|a day"), Month: lang.Text("2006-01|a month"), Quarter: lang.Text("2006-Q#|a quarter"), Year: year},
		Short: map[TimeUnit]string{Day: lang.Text("Jan 2|a day"), Month: lang.Text("Jan|a month"), Quarter: lang.Text("Q#|a quarter"), Year: year},
	}
}

// TimeAt returns the time at a coordinate, in UTC.
func TimeAt(at float64) time.Time { return time.UnixMilli(int64(math.Floor(at))).UTC() }

// Coordinate returns the place of what the calendar and the clock of t's zone read.
func Coordinate(t time.Time) float64 {
	_, offset := t.Zone()
	return float64(t.Unix()+int64(offset))*SecondLength + float64(t.Nanosecond())/1e6
}

// parseTime returns the coordinate of a date or a time, or NaN.
func parseTime(text string) float64 {
	for _, layout := range []string{
		time.RFC3339, "2006-1-2T15:04:05", "2006-1-2T15:04", "2006-1-2 15:04:05", "2006-1-2 15:04", "2006-1-2", "2006-1", "2006",
	} {
		if t, err := time.Parse(layout, strings.ReplaceAll(text, "/", "-")); err == nil {
			return Coordinate(t)
		}
	}
	return math.NaN()
}

func formatDate(at float64, layout string) string {
	t := TimeAt(at)
	return strings.Replace(t.Format(layout), "#", strconv.Itoa(int(t.Month()+2)/3), 1)
}

// formatClock writes the time of day, with seconds if it has any.
func formatClock(at float64) string {
	return strings.TrimSuffix(TimeAt(at).Format("15:04:05.999"), ":00")
}

// Format writes the value of a unit that is at a coordinate.
func (l Layouts) Format(at float64, unit TimeUnit) string {
	switch unit {
	case TimeOfDay:
		return formatClock(at)
	case Moment:
		return strings.TrimSuffix(formatDate(at, l.Whole[Day])+" "+formatClock(at), " 00:00")
	}
	return formatDate(at, l.Whole[unit])
}

// A Stride is the distance between round times: some months, or else a length.
type Stride struct {
	Months int
	Length float64
}

// StrideOf returns the shortest usual stride of at least a length, and of at least one unit.
func StrideOf(least float64, unit TimeUnit) Stride {
	least = max(least, map[TimeUnit]float64{Day: DayLength, Month: monthLength, Quarter: 3 * monthLength, Year: 12 * monthLength}[unit])
	for _, length := range []float64{
		number.Step(min(max(least, 1), SecondLength)), 5 * SecondLength, 15 * SecondLength, 30 * SecondLength,
		MinuteLength, 5 * MinuteLength, 15 * MinuteLength, 30 * MinuteLength,
		HourLength, 2 * HourLength, 3 * HourLength, 6 * HourLength, 12 * HourLength, DayLength, 2 * DayLength, 7 * DayLength, 14 * DayLength,
	} {
		if length >= least {
			return Stride{Length: length}
		}
	}
	for _, months := range []int{1, 2, 3, 6} {
		if float64(months)*monthLength >= least {
			return Stride{Months: months}
		}
	}
	return Stride{Months: 12 * int(number.Step(max(least/monthLength/12, 1)))}
}

// Floor returns the last round time that is not after a coordinate. Weeks start on a Monday.
func (s Stride) Floor(at float64) float64 {
	if s.Months == 0 {
		const monday = 4 * DayLength
		return monday + s.Length*math.Floor((at-monday)/s.Length)
	}
	year, month, _ := TimeAt(at).Date()
	months := s.Months * int(math.Floor(float64(12*year+int(month)-1)/float64(s.Months)))
	return Coordinate(time.Date(0, time.Month(months+1), 1, 0, 0, 0, 0, time.UTC))
}

// Next returns the round time after one.
func (s Stride) Next(at float64) float64 {
	return Coordinate(TimeAt(at).AddDate(0, s.Months, 0)) + s.Length
}

// A Tick is a labelled coordinate.
type Tick struct {
	At    float64
	Label string
}

// Ticks returns the round times from lo to hi, about so many steps apart. A second
// line under a label gives the year or the day, at the first tick and where it changes.
func (l Layouts) Ticks(lo, hi, steps float64, unit TimeUnit) []Tick {
	stride := StrideOf((hi-lo)/steps, unit)
	var ticks []Tick
	var previous string
	for at := stride.Floor(lo); at <= hi; at = stride.Next(at) {
		if at < lo {
			continue
		}
		label, context := "", formatDate(at, l.Short[Year])
		switch {
		case stride.Months >= 12:
			label, context = context, ""
		case stride.Months > 0 && unit == Quarter:
			label = formatDate(at, l.Short[Quarter])
		case stride.Months > 0:
			label = formatDate(at, l.Short[Month])
		case unit == TimeOfDay:
			label, context = formatClock(at), ""
		case stride.Length >= DayLength:
			label = formatDate(at, l.Short[Day])
		default:
			label, context = formatClock(at), formatDate(at, l.Whole[Day])
		}
		switch {
		case context == previous:
		case previous != "" && stride.Months == 0 && stride.Length < DayLength:
			label += "\n" + formatDate(at, l.Short[Day])
		default:
			label += "\n" + context
		}
		previous = context
		ticks = append(ticks, Tick{at, label})
	}
	return ticks
}
