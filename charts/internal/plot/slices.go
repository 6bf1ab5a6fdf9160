package plot

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Line charts a table and the names of its columns, or slices.
func Line(values ...any) *Chart { return chartOf("Line", lines, values) }

// Scatter takes what [Line] takes.
func Scatter(values ...any) *Chart { return chartOf("Scatter", dots, values) }

// Bar takes what [Line] takes, or a map.
func Bar(values ...any) *Chart {
	if len(values) == 1 && reflect.ValueOf(values[0]).Kind() == reflect.Map {
		values = unzip(reflect.ValueOf(values[0]))
	}
	return chartOf("Bar", bars, values)
}

// Stacked piles up bars.
func (c *Chart) Stacked() {
	if c.plot == nil || c.plot.shape != bars {
		Refuse("Chart.Stacked", "only the bars of a Bar or a histogram can be stacked")
	}
	if c.plot.spread[0] != "" {
		Refuse("Chart.Stacked", "bars with error bars cannot be stacked")
	}
	c.plot.stacked = true
	c.redraw()
}

// chartOf charts either a table and the names of its columns, or slices.
func chartOf(function string, shape shape, args []any) *Chart {
	q, isTable := readQuery(function, args)
	if !isTable {
		return newChart(readSlices(function, shape, args))
	}
	if q.build = func(q query) *plot { return q.points(shape) }; shape == bars && q.x == "" {
		q.x, q.counting, q.build = q.ys[0], true, query.counts
	}
	return newTableChart(q)
}

// unzip returns the sorted keys of a map, and their values.
func unzip(m reflect.Value) []any {
	type entry struct{ key, value reflect.Value }
	var entries []entry
	for key, value := range m.Seq2() {
		entries = append(entries, entry{key, value})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		x, _ := readValue(a.key)
		y, _ := readValue(b.key)
		return cmp.Or(cmp.Compare(x.float, y.float), cmp.Compare(fmt.Sprint(a.key), fmt.Sprint(b.key)))
	})
	var keys, values []any
	for _, e := range entries {
		keys, values = append(keys, e.key.Interface()), append(values, e.value.Interface())
	}
	return []any{keys, values}
}

// readSlices reads one slice of values, or x and then slices of values. The
// x values are categories if they are strings, or belong to bars.
func readSlices(function string, shape shape, args []any) *plot {
	if len(args) == 0 {
		Refuse(function, "got no values to chart")
	}
	p := &plot{function: function, shape: shape}
	p.yName = unitOf(args[len(args)-1])
	for _, arg := range args[min(1, len(args)-1):] {
		p.traces = append(p.traces, trace{ys: readValues(function, arg)})
		if unitOf(arg) == nil {
			p.yName = nil
		}
	}
	xs := indexes(len(p.traces[0].ys))
	x := reflect.ValueOf(args[0])
	var dates *sim.Table
	if len(args) > 1 && isList(x) {
		dates, p.calendar = datesIn(x)
	}
	switch {
	case len(args) == 1 && shape == bars:
		p.labels = countFrom(0, len(xs))
	case len(args) == 1:
	case p.calendar != nil:
		if xs, p.xName = p.calendar.places(dates, "x"), p.calendar.axisName(""); shape == bars && dates.GroupBy("x").Len() < len(xs) {
			Refuse(function, "a time occurs twice, so its bars would hide each other; a chart of a table takes their mean")
		}
	case isList(x) && (shape == bars || x.Type().Elem().Kind() == reflect.String):
		xs, p.labels = indexes(x.Len()), lists.Of(x.Len(), func(i int) string { return labelOf(x.Index(i).Interface()) })
	default:
		xs, p.xName = readValues(function, args[0]), unitOf(args[0])
	}
	for i, t := range p.traces {
		if len(t.ys) != len(xs) {
			Refuse(function, "argument %d has %d values, but x has %d", i+2, len(t.ys), len(xs))
		}
		if p.traces[i].xs = xs; p.calendar != nil && shape != dots {
			p.order = p.traces[i].sort()
		}
	}
	return p
}

// unitOf returns the name of an axis for a slice of durations, and otherwise nil.
func unitOf(list any) i18n.Phrase {
	if v := reflect.ValueOf(list); isList(v) && v.Type().Elem() == reflect.TypeFor[time.Duration]() {
		return phrase("Seconds")
	}
	return nil
}
