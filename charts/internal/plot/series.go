package plot

import (
	"cmp"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// mostDots is the length up to which a line has a dot for each point.
const mostDots = 41

// A datum is one point as go-echarts takes it, but for its type.
type datum struct {
	remark string
	values []any
}

// series returns the go-echarts series that draw the plot.
func (p *plot) series(logX bool) []echarts.SingleSeries {
	kept := p.keptPoints(logX)
	p.longest = p.longestExact(kept)
	var all []echarts.SingleSeries
	for i, t := range p.traces {
		data := p.data(t, kept[i])
		s := p.dataSeries(t, data)
		p.tellApart(&s, i)
		if p.shape == banded {
			all = append(all, bandOutline(t.name, data))
		}
		all = append(all, s)
		if t.fitted != nil {
			all = append(all, t.fitted.series(s, logX))
		}
	}
	return all
}

func (p *plot) data(t trace, kept []int) []datum {
	columns := append([][]value{t.xs, t.ys}, t.extra...)
	if p.shape == boxes {
		columns = t.extra
	}
	var holes []bool
	if p.calendar != nil && p.hasLines() {
		holes = p.calendar.holes(t.xs)
	}
	data := make([]datum, 0, len(kept))
	for n, i := range kept {
		if holes != nil && n > 0 && holes[i] {
			data = append(data, datum{option.Hole, []any{(t.xs[i-1].float + t.xs[i].float) / 2, nil}})
		}
		var d datum
		for _, column := range columns {
			v := column[i]
			v.rounded = v.rounded || p.longest > 0 && v.digits() > p.longest && n < len(kept)-1
			d.values = append(d.values, v.json())
		}
		if t.remarks != nil {
			d.remark = t.remarks[i].In(p.lang)
		}
		data = append(data, d)
	}
	return data
}

func lineDatum(d datum) opts.LineData { return opts.LineData{Name: d.remark, Value: d.values} }

func (p *plot) dataSeries(t trace, data []datum) echarts.SingleSeries {
	s := echarts.SingleSeries{Name: t.name, Id: string(option.Data)}
	if p.shape == banded {
		s.Id = string(option.Median)
	} else if p.spread[0] != "" {
		s.Id = string(option.Errors)
	}
	switch p.shape {
	case lines, steps, banded:
		points := lists.Map(data, lineDatum)
		s.Type, s.Data = types.ChartLine, points
		p.addDots(&s, points, data)
	case dots:
		s.Type, s.SymbolSize = types.ChartScatter, min(max(3000/max(p.points, 1), 4), 8)
		s.Data = lists.Map(data, func(d datum) opts.ScatterData { return opts.ScatterData{Name: d.remark, Value: d.values} })
		if t.fitted != nil && p.points > 100 {
			s.ItemStyle = &opts.ItemStyle{Opacity: opts.Float(0.45)} // so that the fit shows through
		}
	case bars:
		if s.Type = types.ChartBar; p.touching && (len(p.traces) == 1 || p.stacked) {
			s.BarCategoryGap = "6%"
		}
		if p.stacked {
			s.Stack = "all"
		}
		s.Data = lists.Map(data, func(d datum) opts.BarData { return opts.BarData{Name: d.remark, Value: d.values} })
	case boxes:
		s.Type = types.ChartBoxPlot
		s.Data = lists.Map(data, func(d datum) opts.BoxPlotData { return opts.BoxPlotData{Name: d.remark, Value: d.values} })
	case tiles:
		s.Type, s.Label = types.ChartHeatMap, &opts.Label{Show: opts.Bool(len(p.labels) <= 8 && len(p.rowLabels) <= 16)}
		s.Data = lists.Map(data, func(d datum) opts.HeatMapData { return opts.HeatMapData{Name: d.remark, Value: d.values} })
	}
	return s
}

// addDots gives dots to the points of a short line, to the changes of steps, and
// to a point between two gaps, which nothing else would show.
func (p *plot) addDots(s *echarts.SingleSeries, points []opts.LineData, data []datum) {
	const mostStepDots = 1200
	if p.shape == steps {
		// Dots shrink as they crowd, until they merge into the line.
		s.Step, s.SymbolSize, s.ShowSymbol = "end", min(max(600/len(points), 3), 7), opts.Bool(len(points) <= mostStepDots)
		if len(points) > 1 {
			points[0].Symbol = "none" // the start
		}
		return
	}
	if len(points) <= mostDots && p.shape != banded {
		return
	}
	s.Symbol, s.ShowSymbol = "none", opts.Bool(false)
	isGap := func(i int) bool { return i < 0 || i == len(data) || slices.Contains(data[i].values[:2], nil) }
	for i := range points {
		if !isGap(i) && isGap(i-1) && isGap(i+1) {
			points[i].Symbol, points[i].SymbolSize, s.ShowSymbol = "circle", 6, opts.Bool(true)
		}
	}
}

// tellApart styles the i-th series, if there are more than the palette has
// colours. They get colours from a spectrum, in order, but a few lines that are
// not groups of By repeat the palette, dashed.
func (p *plot) tellApart(s *echarts.SingleSeries, i int) {
	colors := len(scene.Palette())
	switch {
	case len(p.traces) > colors && (p.query != nil && p.query.by != "" || !p.hasLines() || len(p.traces) > 2*colors):
		s.ItemStyle = cmp.Or(s.ItemStyle, &opts.ItemStyle{})
		s.ItemStyle.Color, _ = scene.Along(scene.Spectrum(), float64(i)/float64(len(p.traces)-1)).CSS()
	case i >= colors:
		s.LineStyle = &opts.LineStyle{Type: "dashed"}
	}
}

// bandOutline returns a band as one line that goes out along the top and back
// along the bottom. Unlike stacked series, that is right on a log axis too.
func bandOutline(name string, data []datum) echarts.SingleSeries {
	edge := func(dimension int) []opts.LineData {
		return lists.Map(data, func(d datum) opts.LineData { return opts.LineData{Value: []any{d.values[0], d.values[dimension]}} })
	}
	bottom := edge(2)
	slices.Reverse(bottom)
	return echarts.SingleSeries{
		Name: name, Type: types.ChartLine, Id: string(option.Band), Data: append(edge(3), bottom...),
		Symbol: "none", ConnectNulls: opts.Bool(true),
		LineStyle: &opts.LineStyle{Color: "transparent"}, AreaStyle: &opts.AreaStyle{Opacity: opts.Float(0.18)},
	}
}
