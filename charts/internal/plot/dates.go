package plot

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A calendar puts the dates of one column on an axis.
type calendar struct {
	unit option.TimeUnit
	// zone is nil unless the times are in several zones. They are then all shown in it,
	// and otherwise each as its own clock reads.
	zone *time.Location
	// monthly says that every date is the first of a month.
	monthly bool
}

// withoutDay matches the text of a month, a quarter or a year, such as 2024-01 or 2024년 1월.
var withoutDay = text.LazyRegexp(`^\D*(\d{4}\D*\d{0,2}|\d{1,2}\D+\d{4})\D*$`)

// calendarOf returns the calendar of a column, or nil if it does not hold dates.
func calendarOf(t *sim.Table, column string) *calendar {
	dates, timesOfDay := t.HoldsDates(column)
	if !dates {
		return nil
	} else if timesOfDay {
		return &calendar{unit: option.TimeOfDay}
	}
	var first time.Time
	midnights, firsts, oneZone := true, true, true
	months, quarters, years := true, true, true
	for row := range t.Len() {
		at, text := t.Row(row).Time(column), t.Row(row).Text(column)
		if t.Row(row).IsGap(column) {
			continue
		}
		first = cmp.Or(first, at)
		_, offset := at.Zone()
		_, firstOffset := first.Zone()
		oneZone = oneZone && offset == firstOffset
		midnights = midnights && math.Mod(option.Coordinate(at), option.DayLength) == 0
		firsts = firsts && midnights && at.Day() == 1
		months = months && firsts && withoutDay().MatchString(text)
		quarters, years = quarters && strings.Contains(text, "Q"), years && len(text) == 4
	}
	c := &calendar{monthly: firsts}
	switch {
	case months && years:
		c.unit = option.Year
	case months && quarters:
		c.unit = option.Quarter
	case months:
		c.unit = option.Month
	case midnights:
		c.unit = option.Day
	case !oneZone:
		_, offset := first.Zone()
		c.zone = time.FixedZone(first.Format("UTC-07:00"), offset)
	}
	return c
}

// datesIn returns a slice of time.Time as the column "x" of a table, and its calendar.
// That is nil for any other slice.
func datesIn(list reflect.Value) (*sim.Table, *calendar) {
	type row struct {
		X any `table:"x"`
	}
	var rows []row
	for _, item := range list.Seq2() {
		if _, ok := item.Interface().(time.Time); !ok {
			return nil, nil
		}
		rows = append(rows, row{item.Interface()})
	}
	t := sim.NewTable(rows)
	return t, calendarOf(t, "x")
}

// axisName names the axis of a column, with the zone if that had to be chosen.
func (c *calendar) axisName(column string) i18n.Phrase {
	if c.zone != nil {
		column = strings.TrimSpace(column + " (" + c.zone.String() + ")")
	}
	return i18n.Verbatim(column)
}

// place returns the value of a time on the axis.
func (c *calendar) place(at time.Time) value {
	if c.zone != nil {
		at = at.In(c.zone)
	}
	v := value{float: option.Coordinate(at)}
	if _, offset := at.Zone(); c.unit == option.Moment && (offset != 0 || at.Nanosecond()%1e6 != 0) {
		v.full = at.Format(time.RFC3339Nano) // for the CSV, since a coordinate has no zone
	}
	return v
}

// places returns the value on the axis of each row of a table.
func (c *calendar) places(t *sim.Table, column string) []value {
	places := make([]value, t.Len())
	for row, at := range t.Times(column) {
		if places[row] = c.place(at); t.Row(row).IsGap(column) {
			places[row] = missingValue()
		}
	}
	return places
}

// count numbers a coordinate so that evenly spaced dates have evenly spaced
// numbers: by its month, or else by its day.
func (c *calendar) count(at float64) float64 {
	if c.monthly {
		t := option.TimeAt(at)
		return float64(12*t.Year() + int(t.Month()))
	}
	return at / option.DayLength
}

// holes reports, for each of some rising places, whether dates are missing before it.
// They can be only from a series that mostly keeps one pace. A weekend is no hole in
// a daily series that never has one.
func (c *calendar) holes(xs []value) []bool {
	holes := make([]bool, len(xs))
	if len(xs) < 3 {
		return holes
	}
	weekdays := c.unit == option.Day && !c.monthly && len(xs) > 5 && !slices.ContainsFunc(xs, func(x value) bool {
		day := option.TimeAt(x.float).Weekday()
		return day == time.Saturday || day == time.Sunday
	})
	week := option.Stride{Length: 7 * option.DayLength}
	steps := make([]float64, len(xs)-1)
	for i := range steps {
		from, to := xs[i].float, xs[i+1].float
		if steps[i] = c.count(to) - c.count(from); weekdays {
			steps[i] -= 2 * (week.Floor(to) - week.Floor(from)) / week.Length
		}
	}
	pace, kept := slices.Sorted(slices.Values(steps))[(len(steps)-1)/2], 0
	for _, step := range steps {
		if math.Abs(step-pace) <= pace/5 {
			kept++
		}
	}
	if pace > 0 && 2*kept >= len(steps) && (kept > 1 || pace == 1) {
		for i, step := range steps {
			holes[i+1] = step > 1.5*pace
		}
	}
	return holes
}

// categories returns the dates of a column as places for boxes or tiles, in order
// of time. Unless those would be too many, the dates that are missing have places too.
func (c *calendar) categories(rows *sim.Table, column string) categories {
	const mostEmpty = 2000
	dates := positions(c.places(rows, column), false)
	slices.Sort(dates)
	dates = slices.Compact(dates)
	result := categories{calendar: c}
	if len(dates) > 1 {
		var all []float64
		stride := c.strideThrough(dates)
		for at := dates[0]; at <= dates[len(dates)-1] && len(all) <= len(dates)+mostEmpty; at = stride.Next(at) {
			all = append(all, at)
		}
		skipped := func(at float64) bool {
			_, found := slices.BinarySearch(all, at)
			return !found
		}
		if !slices.ContainsFunc(dates, skipped) {
			dates = all
		} else {
			result.notes = []i18n.Phrase{i18n.Phrasef("The times of %s are in order, but too uneven to be drawn to scale.", column)}
		}
	}
	layouts := option.LayoutsIn(i18n.English)
	result.labels = lists.Map(dates, func(at float64) string { return layouts.Format(at, c.unit) })
	result.dates = dates
	return result
}

// strideThrough returns a stride that meets all of some rising coordinates.
func (c *calendar) strideThrough(dates []float64) option.Stride {
	if c.monthly {
		return option.Stride{Months: cmp.Or(map[option.TimeUnit]int{option.Quarter: 3, option.Year: 12}[c.unit], 1)}
	}
	for _, length := range []float64{7 * option.DayLength, option.DayLength, option.HourLength, 15 * option.MinuteLength, option.MinuteLength} {
		if !slices.ContainsFunc(dates, func(at float64) bool { return math.Mod(at-dates[0], length) != 0 }) {
			return option.Stride{Length: length}
		}
	}
	return option.Stride{Length: option.SecondLength}
}

// markAt returns where a mark at a time.Time, or at the text of a date, goes on the x axis.
func (p *plot) markAt(at any) any {
	text, isText := at.(string)
	date, isTime := at.(time.Time)
	if !isText && !isTime {
		Refuse("Chart.MarkX", `the x axis holds dates; got %v, want a time.Time or a date such as "2024-01-31"`, at)
	}
	if isText {
		date = sim.NewTable([]struct{ date string }{{text}}).Row(0).Time("date")
	}
	x := p.calendar.place(date)
	if p.labels != nil {
		return option.LayoutsIn(i18n.English).Format(x.float, p.calendar.unit)
	}
	return x.float
}

// histogram counts the dates in the ys of each trace between round times, of which
// there are at most about so many.
func (c *calendar) histogram(function string, traces []trace, most int) *plot {
	p := &plot{function: function, shape: bars, touching: true, traces: traces, yName: phrase("Count")}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, t := range traces {
		for _, v := range t.ys {
			lowest, highest = min(lowest, v.float), max(highest, v.float)
		}
	}
	stride := option.StrideOf((highest-lowest)/float64(most), c.unit)
	var starts []float64
	for at := stride.Floor(lowest); at <= highest; at = stride.Next(at) {
		starts = append(starts, at)
	}
	for i, t := range traces {
		traces[i].xs, traces[i].ys = readValues(function, starts), make([]value, len(starts))
		for _, v := range t.ys {
			bin, _ := slices.BinarySearch(starts, stride.Floor(v.float))
			traces[i].ys[bin].float++
		}
	}
	p.calendar = &calendar{unit: cmp.Or(map[int]option.TimeUnit{1: option.Month, 3: option.Quarter, 12: option.Year}[stride.Months], c.unit)}
	p.notes = []i18n.Phrase{phrase("Each bar counts from its own time up to that of the next.")}
	return p
}
