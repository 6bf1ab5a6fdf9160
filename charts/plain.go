package charts

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"
)

// Line draws lines. From a table, Line(table, "x", "y1", "y2", ...) draws a line
// for each y column, in order of x, through the mean of the rows that share an
// x; Line(table, "y") goes by the row's number.
//
// From slices, it is Line(y) against the index, or Line(x, y1, y2, ...). A slice
// may hold integers, floats or *big.Int, and x may hold strings. NaN and nil
// leave a gap.
func Line(values ...any) *Chart { return chartOf("Line", lines, values) }

// Scatter draws a dot for each row of a table, or for each pair of numbers. It
// takes what [Line] takes.
func Scatter(values ...any) *Chart { return chartOf("Scatter", dots, values) }

// Bar draws bars. From a table, Bar(table, "label", "y1", "y2", ...) draws the
// mean of the rows that share a label, and Bar(table, "label") counts them.
//
// From slices, it is Bar(values), or Bar(labels, values1, values2, ...) with the
// bars of a label side by side. Bar(m) draws a map, in order of its keys.
func Bar(values ...any) *Chart {
	if len(values) == 1 && reflect.ValueOf(values[0]).Kind() == reflect.Map {
		values = unzip(reflect.ValueOf(values[0]))
	}
	return chartOf("Bar", bars, values)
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
		refuse(function, "got no values to chart")
	}
	p := &plot{function: function, shape: shape}
	p.yName = p.unitOf(args[len(args)-1])
	for _, arg := range args[min(1, len(args)-1):] {
		p.traces = append(p.traces, trace{ys: readValues(function, arg)})
		if p.unitOf(arg) == "" {
			p.yName = ""
		}
	}
	xs := indexes(len(p.traces[0].ys))
	switch x := reflect.ValueOf(args[0]); {
	case len(args) == 1 && shape == bars:
		p.labels = countFrom(0, len(xs))
	case len(args) == 1:
	case isList(x) && (shape == bars || x.Type().Elem().Kind() == reflect.String):
		items := make([]any, x.Len())
		for i := range items {
			items[i] = x.Index(i).Interface()
		}
		xs, p.labels = indexes(len(items)), labelsFor(items)
	default:
		xs, p.xName = readValues(function, args[0]), p.unitOf(args[0])
	}
	for i, t := range p.traces {
		if len(t.ys) != len(xs) {
			refuse(function, "argument %d has %d values, but x has %d", i+2, len(t.ys), len(xs))
		}
		p.traces[i].xs = xs
	}
	return p
}

// unitOf returns the name of an axis for a slice of durations, and otherwise "".
func (p *plot) unitOf(list any) string {
	if v := reflect.ValueOf(list); isList(v) && v.Type().Elem() == reflect.TypeFor[time.Duration]() {
		return p.name("Seconds")
	}
	return ""
}

// labelsFor writes the names of categories. A float loses the noise of
// arithmetic, as in 0.30000000000000004, unless only that tells it from another.
func labelsFor(items []any) []string {
	labels, floats := make([]string, len(items)), map[string]map[float64]bool{}
	for i, item := range items {
		labels[i] = fmt.Sprint(item)
		if f, ok := item.(float64); ok {
			tidy, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'g', 12, 64), 64)
			if labels[i] = fmt.Sprint(tidy); f == float64(int64(f)) && f > -1e15 && f < 1e15 {
				labels[i] = strconv.FormatInt(int64(f), 10)
			}
			if floats[labels[i]] == nil {
				floats[labels[i]] = map[float64]bool{}
			}
			floats[labels[i]][f] = true
		}
	}
	for i, item := range items {
		if len(floats[labels[i]]) > 1 {
			labels[i] = fmt.Sprint(item)
		}
	}
	return labels
}

func countFrom(first, n int) []string {
	labels := make([]string, n)
	for i := range labels {
		labels[i] = strconv.Itoa(first + i)
	}
	return labels
}
