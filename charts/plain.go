package charts

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
)

// mostMarks is the number of dots, bars or tiles that a chart can hold. Unlike
// the points of a line, they cannot be thinned without changing what it says.
const mostMarks = 250_000

// Line draws lines through numbers: Line(y) against the index, or
// Line(x, y1, y2, ...) with a line for each y. A slice may hold integers, floats
// or *big.Int, and x may hold strings. NaN and nil leave a gap.
func Line(values ...any) *Chart {
	t := readColumns("Line", values, false)
	line := echarts.NewLine()
	c := newChart(line, t.xAxis(), t.yAxis())
	for _, ys := range t.ys {
		var data []opts.LineData
		kept := thin(t.xs, ys)
		checkMarks("Line", len(kept))
		for _, i := range kept {
			data = append(data, opts.LineData{Name: ys[i].digits(), Value: []any{t.xs[i].json(), ys[i].json()}})
		}
		addLine(line, data, opts.LineChart{ShowSymbol: opts.Bool(len(data) <= mostDots || hasLonePoint(ys))})
	}
	return c.number(len(t.ys))
}

// hasLonePoint reports whether a value has gaps on both sides, so that only a
// dot would show it.
func hasLonePoint(ys []value) bool {
	for i, y := range ys {
		if !y.missing() && (i == 0 || ys[i-1].missing()) && (i == len(ys)-1 || ys[i+1].missing()) {
			return true
		}
	}
	return false
}

// Scatter draws a dot for each pair of numbers. It takes what [Line] takes.
func Scatter(values ...any) *Chart {
	t := readColumns("Scatter", values, false)
	checkMarks("Scatter", len(t.xs)*len(t.ys))
	x, y := t.xAxis(), t.yAxis()
	y.Scale = opts.Bool(true)
	scatter := echarts.NewScatter()
	c := newChart(scatter, x, y)
	c.config.Trigger = "item"
	style := opts.ScatterChart{SymbolSize: min(max(3000/max(len(t.xs), 1), 4), 8)}
	for _, ys := range t.ys {
		data := make([]opts.ScatterData, len(ys))
		for i, y := range ys {
			data[i] = opts.ScatterData{Name: y.digits(), Value: []any{t.xs[i].json(), y.json()}}
		}
		scatter.AddSeries("", data, echarts.WithSeriesId(option.ExactID), echarts.WithScatterChartOpts(style))
	}
	return c.number(len(t.ys))
}

// Bar draws a bar for each number: Bar(values), Bar(labels, values1, values2, ...)
// with the bars of a label side by side, or Bar(m) for a map, in order of its keys.
func Bar(values ...any) *Chart {
	if len(values) == 1 && reflect.ValueOf(values[0]).Kind() == reflect.Map {
		values = unzip(reflect.ValueOf(values[0]))
	}
	t := readColumns("Bar", values, true)
	checkMarks("Bar", len(t.xs)*len(t.ys))
	return t.bars().number(len(t.ys))
}

func (t columns) bars(options ...echarts.SeriesOpts) *Chart {
	bar := echarts.NewBar()
	c := newChart(bar, t.xAxis(), t.yAxis())
	for _, ys := range t.ys {
		data := make([]opts.BarData, len(ys))
		for i, y := range ys {
			data[i] = opts.BarData{Name: y.digits(), Value: []any{i, y.json()}}
		}
		bar.AddSeries("", data, append(options, echarts.WithSeriesId(option.ExactID))...)
	}
	return c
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

// Heatmap colours a tile for each number of a slice of rows. Row 1 is at the
// top, and rows and columns count from 1, as on a board. NaN and nil are blank.
func Heatmap(rows any) *Chart {
	grid := reflect.ValueOf(rows)
	if !isList(grid) {
		refuse("Heatmap", "got %T, want a slice of rows of numbers", rows)
	}
	var data []opts.HeatMapData
	width := 0
	for y := range grid.Len() {
		row := readValues("Heatmap", grid.Index(y).Interface())
		width = max(width, len(row))
		checkMarks("Heatmap", width*grid.Len())
		for x, v := range row {
			if !v.missing() {
				data = append(data, opts.HeatMapData{Value: []any{x, y, v.json()}})
			}
		}
	}
	heatmap := echarts.NewHeatMap()
	c := newChart(heatmap,
		opts.XAxis{Type: "category", Data: countFrom(1, width)},
		opts.YAxis{Type: "category", Data: countFrom(1, grid.Len()), Inverse: opts.Bool(true)})
	c.config.Trigger = "item"
	heatmap.AddSeries("", data, echarts.WithLabelOpts(opts.Label{Show: opts.Bool(width <= 8 && grid.Len() <= 16)}))
	return c
}

func countFrom(first, n int) []string {
	labels := make([]string, n)
	for i := range labels {
		labels[i] = strconv.Itoa(first + i)
	}
	return labels
}

func checkMarks(function string, n int) {
	if n > mostMarks {
		refuse(function, "got %d values, and the limit is %d", n, mostMarks)
	}
}

// number gives several series their default names.
func (c *Chart) number(series int) *Chart {
	if series == 1 {
		return c
	}
	names := make([]string, series)
	for i := range names {
		names[i] = "series " + strconv.Itoa(i+1)
	}
	return c.Names(names...)
}

// columns are the arguments of a plain chart.
type columns struct {
	xs     []value  // places, or indexes into labels
	labels []string // nil unless x is categories
	ys     [][]value
}

// readColumns reads one slice of values, or x and then slices of values. The
// x values are categories if they are strings, or if asked.
func readColumns(function string, args []any, categories bool) columns {
	if len(args) == 0 {
		refuse(function, "got no values to chart")
	}
	var t columns
	for _, arg := range args[min(1, len(args)-1):] {
		t.ys = append(t.ys, readValues(function, arg))
	}
	n := len(t.ys[0])
	switch x := reflect.ValueOf(args[0]); {
	case len(args) == 1 && categories:
		t.labels = countFrom(0, n)
	case len(args) == 1:
	case isList(x) && (categories || x.Type().Elem().Kind() == reflect.String):
		n, t.labels = x.Len(), make([]string, x.Len())
		for i := range n {
			t.labels[i] = fmt.Sprint(x.Index(i))
		}
	default:
		t.xs = readValues(function, args[0])
		n = len(t.xs)
	}
	if t.xs == nil {
		t.xs = indexes(n)
	}
	for i, ys := range t.ys {
		if len(ys) != n {
			refuse(function, "argument %d has %d values, but x has %d", i+2, len(ys), n)
		}
	}
	return t
}

func (t columns) xAxis() opts.XAxis {
	if t.labels != nil {
		return opts.XAxis{Type: "category", Data: t.labels}
	}
	axis := opts.XAxis{Type: "value", Scale: opts.Bool(true)}
	if allWhole(t.xs) {
		axis.MinInterval = 1
	}
	return axis
}

func (t columns) yAxis() opts.YAxis {
	if slices.ContainsFunc(t.ys, func(ys []value) bool { return !allWhole(ys) }) {
		return opts.YAxis{Type: "value"}
	}
	return countAxis("")
}
