package charts

import (
	echarts "github.com/go-echarts/go-echarts/v2/charts"

	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Chart plots numbers. In a page it is a still picture that becomes a live
// ECharts chart. Each setter changes one thing, keeps the rest, and returns
// the same chart.
//
// Its colours are Okabe and Ito's, for colour-blind readers. Past seven series they come
// from a spectrum, but up to 14 lines that are not groups of By repeat the palette, dashed.
//
// A still line of more than 1,200 points keeps the first, last, lowest and highest in each
// of 600 columns. A tooltip gives up to 100 digits of an integer, and a click the rest. The
// CSV of a chart that is thinned or rounded has a name that ends in -partial, and a column
// note that says what it lacks.
type Chart struct{ chart plot.Chart }

// Line draws lines. From a table, Line(table, "x", "y1", "y2", ...) draws a line
// for each y column, in order of x, through the mean of the rows that share an
// x; Line(table, "y") goes by the row's number. Dates go on a time axis, where a
// line breaks at those that are missing from a regular series.
//
// From slices, it is Line(y) against the index, or Line(x, y1, y2, ...). A slice
// may hold integers, floats or *big.Int, and x may hold strings or time.Time. NaN
// and nil leave a gap.
//
// A weekend is no hole in a series that never has one. Times in several zones are shown in
// that of the first, which the axis names.
func Line(values ...any) *Chart { return &Chart{*plot.Line(values...)} }

// Scatter draws a dot for each row of a table, or for each pair of numbers. It
// takes what [Line] takes.
func Scatter(values ...any) *Chart { return &Chart{*plot.Scatter(values...)} }

// Bar draws bars. From a table, Bar(table, "label", "y1", "y2", ...) draws the
// mean of the rows that share a label, and Bar(table, "label") counts them.
//
// From slices, it is Bar(values), or Bar(labels, values1, values2, ...) with the
// bars of a label side by side. Bar(m) draws a map, in order of its keys.
func Bar(values ...any) *Chart { return &Chart{*plot.Bar(values...)} }

// BoxPlot draws the quartiles of numbers as a box, with whiskers to the least
// and the greatest: the five numbers of [sim.Groups.Summary].
//
//	BoxPlot(table, "size", "time")   a box of time for each size
//	BoxPlot(table, "time")           one box
//	BoxPlot(values1, values2)        a box for each slice
func BoxPlot(values ...any) *Chart { return &Chart{*plot.BoxPlot(values...)} }

// Histogram counts a slice of numbers in bins of equal width, each of which
// holds its lower edge. It picks round edges, unless given a number of bins.
// Positive values that span more than a factor of a million are counted by
// powers of ten. NaN and nil are left out, and the subtitle says how many.
// A slice of time.Time is counted as [HistogramOf] counts dates.
func Histogram(values any, bins ...int) *Chart { return &Chart{*plot.Histogram(values, bins...)} }

// HistogramOf is [Histogram] for a column of a table. With [Chart.By], each
// group gets its own bars, in the same bins. Dates are counted by the hour, the day,
// the month or another round period, in at most about as many bins as are asked for.
func HistogramOf(table *sim.Table, column string, bins ...int) *Chart {
	return &Chart{*plot.HistogramOf(table, column, bins...)}
}

// Heatmap colours a tile for each number of a slice of rows. Row 1 is at the
// top, and rows and columns count from 1, as on a board. NaN and nil are blank.
func Heatmap(rows any) *Chart { return &Chart{*plot.Heatmap(rows)} }

// HeatmapOf colours tiles by the numbers in a table:
//
//	HeatmapOf(table, "x", "y", "value")   the mean value of the rows at each x and y
//	HeatmapOf(table, "x", "y")            the number of those rows
//	HeatmapOf(pivot)                      a table whose first column names its rows
func HeatmapOf(table *sim.Table, columns ...string) *Chart {
	return &Chart{*plot.HeatmapOf(table, columns...)}
}

// A Spread is many runs that can be summed up as bands between two quantiles.
// The results of a sweep of either problem are one.
type Spread interface {
	Bands(low, high float64) []sim.Band
}

// Band charts the median of many runs over time, inside a band from their 10th
// to their 90th percentile. Each set of rules gets its own line and band.
func Band(results ...Spread) *Chart {
	var bands []sim.Band
	for i, r := range results {
		if cellvalue.IsNil(r) {
			plot.Refuse("Band", "argument %d is nil", i+1)
		}
		bands = append(bands, r.Bands(0.1, 0.9)...)
	}
	if len(bands) == 0 {
		plot.Refuse("Band", "got no runs to chart")
	}
	return &Chart{*plot.Band(bands, bandAxes[[2]string{bands[0].XTitle, bands[0].YTitle}])}
}

// From wraps a chart built with go-echarts, so that it has this package's
// setters and can be saved. Showing such a chart needs no wrapping.
//
// The still picture has line, step, area, bar, scatter, box, heatmap and pie series, with
// stacks, a time axis, a second y axis, colour scales and mark lines at a value. It leaves
// out fonts, spacing and shadows, and, with a warning, a zoom at the start, symbol shapes,
// mark points and areas, and computed mark lines. Any other chart has a note for its still,
// and cannot be saved as an image.
//
// JavaScript in options is dropped, with a warning. Event listeners, AddJSFuncs and named
// themes are ignored. In a tooltip's format, only <br> and <b> are taken as HTML.
func From(chart any) *Chart {
	if c, ok := chart.(*Chart); ok {
		return c
	}
	c, ok := plot.Adopt(chart)
	if !ok {
		plot.Refuse("From", "got %T, want a go-echarts chart such as echarts.NewLine()", chart)
	}
	return &Chart{*c}
}

// ECharts returns the go-echarts chart beneath, for what the setters cannot
// do. Changes to it show in c. Replacing an axis keeps its type and its
// categories, unless the new one sets them. The result is nil for a chart that
// has no x and y axes, such as a pie.
func (c *Chart) ECharts() *echarts.RectChart { return c.chart.ECharts() }

// Display returns the chart in the forms that a front end asks for.
func (c *Chart) Display(options display.Options) (display.Bundle, error) {
	return web.Display(&c.chart, options)
}

// Save writes the chart to a file whose name ends in .png, .svg or .html.
//
// SVG and HTML follow a dark page. PNG is light, at two dots to the pixel.
func (c *Chart) Save(path string) error { return web.Save(&c.chart, path) }

// String returns the chart's title and data as text, shortened in the middle.
func (c *Chart) String() string {
	r, err := c.chart.Render()
	if err != nil {
		return err.Error()
	}
	return r.Text
}
