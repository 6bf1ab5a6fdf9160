package charts_test

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func lineData(values ...any) (data []opts.LineData) {
	for _, v := range values {
		data = append(data, opts.LineData{Value: v})
	}
	return data
}

func barData(values ...any) (data []opts.BarData) {
	for _, v := range values {
		data = append(data, opts.BarData{Value: v})
	}
	return data
}

func lineOf(xs any, values []any, options ...echarts.GlobalOpts) *echarts.Line {
	line := echarts.NewLine().SetXAxis(xs).AddSeries("s", lineData(values...))
	line.SetGlobalOptions(options...)
	return line
}

func barOf(values ...any) *echarts.Bar {
	return echarts.NewBar().SetXAxis([]string{"a", "b", "c"}).AddSeries("s", barData(values...))
}

// An agreement is a chart whose still picture could easily differ from the live one.
type agreement struct {
	name  string
	chart any
	// both are the texts that the still and the live chart must draw, and neither
	// those that they must not. svg are parts of the still's source.
	both, neither, svg []string
	warning            string
}

func agreements() []agreement {
	abc := []string{"a", "b", "c"}
	xAxis := func(axis opts.XAxis) echarts.GlobalOpts { return echarts.WithXAxisOpts(axis) }
	var days, samples, long []string
	var squares []any
	for d := 1; d <= 31; d++ {
		days, squares = append(days, fmt.Sprintf("2024-03-%02d", d)), append(squares, d*d)
	}
	for n := 1; n <= 6; n++ {
		samples, long = append(samples, fmt.Sprint("Baby Shark sample ", n)), append(long, fmt.Sprint("smell=5,turn=cw,steps=", n))
	}
	tenths := map[float64]int{}
	for d := 0.1; d < 0.85; d += 0.1 {
		tenths[d] = len(tenths) + 1
	}
	donut := echarts.NewPie().AddSeries("p", []opts.PieData{{Name: "a", Value: 1}, {Name: "b", Value: 2}, {Name: "c", Value: 5}},
		echarts.WithPieChartOpts(opts.PieChart{RoseType: "area", Radius: []string{"40%", "70%"}}),
		echarts.WithLabelOpts(opts.Label{Formatter: "{b} {d}%"}))
	pairs := echarts.NewScatter().SetXAxis([]int{10, 20, 30}).AddSeries("s", []opts.ScatterData{{Value: []any{10, 1}}, {Value: []any{20, 2}}, {Value: []any{30, 3}}})
	hidden := barOf(1, 5, 10).AddSeries("hidden", barData(100, 100, 100)).SetGlobalOptions(
		echarts.WithVisualMapOpts(opts.VisualMap{Max: 10, InRange: &opts.VisualMapInRange{Color: []string{"green", "red"}}}),
		echarts.WithLegendOpts(opts.Legend{Selected: map[string]bool{"hidden": false}}))
	dark := lineOf(abc, []any{1, 2, 3}, echarts.WithInitializationOpts(opts.Initialization{BackgroundColor: "#100c2a"}),
		echarts.WithColorsOpts(opts.Colors{"rgb(255,0,0)", "hsl(120,100%,40%)", "tomato"})).
		AddSeries("green", lineData(2, 3, 4)).AddSeries("tomato", lineData(3, 4, 5))
	pieces := echarts.NewHeatMap().
		AddSeries("h", []opts.HeatMapData{{Value: [3]any{0, 0, 1}}, {Value: [3]any{1, 0, 2}}, {Value: [3]any{0, 1, 5}}, {Value: [3]any{1, 1, 9}}})
	pieces.SetGlobalOptions(xAxis(opts.XAxis{Type: "category", Data: []string{"x1", "x2"}}),
		echarts.WithYAxisOpts(opts.YAxis{Type: "category", Data: []string{"y1", "y2"}}),
		echarts.WithVisualMapOpts(opts.VisualMap{Max: 10, Pieces: []opts.Piece{{Lt: 3, Color: "red"}, {Gte: 3, Color: "blue"}}}))
	stacked := lineOf(abc, []any{1, -2, 3}).AddSeries("t", lineData(-2, 3, 1))
	stacked.SetSeriesOptions(echarts.WithLineChartOpts(opts.LineChart{Stack: "x"}),
		echarts.WithMarkLineNameYAxisItemOpts(opts.MarkLineNameYAxisItem{Name: "limit", YAxis: 2}))
	percents := barOf(1, 5, 10).XYReversal()
	percents.SetSeriesOptions(echarts.WithLabelOpts(opts.Label{Show: opts.Bool(true), Formatter: "{c}%"}))
	stepped := echarts.NewLine().SetXAxis(abc)
	for i, step := range []any{"start", "end", true} {
		stepped.AddSeries(fmt.Sprint(step), lineData(3*i+1, 3*i+2, 3*i+3), echarts.WithLineChartOpts(opts.LineChart{Step: step}))
	}
	stepped.AddSeries("smooth", lineData(12, 10, 14), echarts.WithLineChartOpts(opts.LineChart{Smooth: opts.Bool(true)}))
	pinned := barOf(1, 5, 10)
	pinned.SetSeriesOptions(echarts.WithMarkPointNameTypeItemOpts(opts.MarkPointNameTypeItem{Type: "max"}))
	return []agreement{
		{name: "turned labels", both: days, svg: []string{"rotate(-60 "},
			chart: lineOf(days, squares, xAxis(opts.XAxis{AxisLabel: &opts.AxisLabel{Interval: "0", Rotate: 60}}))},
		{name: "float labels", chart: charts.Bar(tenths), both: strings.Fields("0.1 0.2 ≈0.3 0.4 0.5 0.6 0.7 ≈0.8")},
		{name: "long labels", chart: charts.Bar(samples, []int{0, 3, 14, 60, 48, 39}), both: []string{"sample 1", "sample 6"}},
		{name: "long words", chart: charts.Bar(long, []int{1, 2, 3, 4, 5, 6}), both: long},
		{name: "dates", both: []string{"Mar 5", "2025"}, neither: []string{"1970"},
			chart: lineOf([]string{"2025-03-01", "2025-03-02", "2025-03-09"}, []any{5, 9, 7}, xAxis(opts.XAxis{Type: "time"}))},
		{name: "dataMin", both: []string{"100", "105"}, neither: []string{"0"},
			chart: lineOf(abc, []any{100, 105, 103}, echarts.WithYAxisOpts(opts.YAxis{Min: "dataMin", Max: "dataMax"}))},
		{name: "too many values", chart: barOf(1, "-", 3, 40, 50), both: []string{"a", "c", "4", "50"}},
		{name: "rose donut", chart: donut, both: []string{"a 12.5%", "c 62.5%"}},
		{name: "pairs on categories", chart: pairs, both: []string{"10", "30"}, svg: []string{"<circle"}},
		{name: "value axis", chart: lineOf([]int{10, 20, 30}, []any{5, 9, 7}, xAxis(opts.XAxis{Type: "value"})), both: []string{"30"}},
		{name: "hidden series", chart: hidden, both: []string{"hidden", "10"}, neither: []string{"100"}, svg: []string{`fill="#804000"`}},
		{name: "dark background", chart: dark, both: abc, svg: []string{`fill="#100c2a"`, `stroke="#00cc00"`, `fill="#e6eaf0">green`}},
		{name: "pieces", chart: pieces, both: []string{"x2", "y2", "< 3", "≥ 3"}, svg: []string{`fill="#ff0000"`, `fill="#0000ff"`}},
		{name: "mixed stack", chart: stacked, both: []string{"limit", "-2", "4"}},
		{name: "label format", chart: percents, both: []string{"1%", "5%", "10%"}},
		{name: "categories in options", chart: lineOf(nil, []any{5, 9, 7}, xAxis(opts.XAxis{Data: []string{"mon", "tue", "wed"}})), both: []string{"mon", "wed"}},
		{name: "steps", chart: stepped, both: []string{"start", "end", "true"}},
		{name: "mark point", chart: pinned, both: abc, svg: []string{"only the live chart shows: markPoint"}, warning: "markPoint"},
		{name: "far marks", chart: charts.Line([]int{1, 2, 3}).MarkY(100, "target").MarkX(10, "end"), both: []string{"target", "100", "end", "10"}},
		{name: "far mark on a log axis", chart: charts.Line([]int{1, 20}).LogY(true).MarkY(1e6, "target"), both: []string{"target", "1M"}},
		{name: "colour key", chart: charts.Heatmap([][]float64{{0.071, 19999.99}}), both: []string{"0.071", "19999.99"}, neither: []string{"0", "20k"}},
		{name: "months", chart: charts.Bar(sales().Period("date", "month"), "date", "revenue").By("region").Stacked(), both: []string{"Nov", "Feb", "2023", "2024"}},
	}
}

func (a agreement) check(t *testing.T, form string, drawn []string) {
	t.Helper()
	for _, text := range slices.Concat(a.both, a.neither) {
		if want := slices.Contains(a.both, text); slices.Contains(drawn, text) != want {
			t.Errorf("%s: the %s chart draws %q: want %v; it draws %q", a.name, form, text, want, drawn)
		}
	}
}

func TestStillsFollowTheOptionsOrWarn(t *testing.T) {
	for _, a := range agreements() {
		var warnings []string
		svg := string(show(t, charts.From(a.chart), display.Options{Warn: func(w string) { warnings = append(warnings, w) }}).Forms[display.MIMESVG])
		a.check(t, "still", texts(t, svg))
		contains(t, "still of "+a.name, svg, a.svg...)
		if all := strings.Join(warnings, "\n"); !strings.Contains(all, a.warning) || a.warning == "" && all != "" {
			t.Errorf("%s: warnings = %q, want %q", a.name, warnings, a.warning)
		}
	}
}

func TestOptionsThatWouldLoseDataAreRefused(t *testing.T) {
	timeAxis := echarts.WithXAxisOpts(opts.XAxis{Type: "time"})
	for want, chart := range map[string]any{
		"give SetXAxis a number or a time": lineOf(nil, []any{5}, timeAxis),
		"write a date as 2025-03-01":       lineOf([]string{"March"}, []any{5}, timeAxis),
		`a pie cannot show "loss"`:         echarts.NewPie().AddSeries("p", []opts.PieData{{Name: "gain", Value: 2}, {Name: "loss", Value: -1}}),
		"has no limit":                     barOf(1, -1).SetGlobalOptions(echarts.WithVisualMapOpts(opts.VisualMap{Pieces: []opts.Piece{{Lt: 0, Color: "red"}}})),
	} {
		_, err := charts.From(chart).Display(display.Options{})
		contains(t, "error", fmt.Sprint(err), want)
	}
}

func TestValuesGoWithTheirDates(t *testing.T) {
	chart := charts.From(lineOf([]string{"2025-03-01", "2025/3/2 14:30", "2025-03-09T08:00:00+09:00"}, []any{5, 9, 7},
		echarts.WithXAxisOpts(opts.XAxis{Type: "time"})))
	expect(t, "text", rowsOf(chart), "x s|2025-03-01 5|2025-03-02 14:30 9|2025-03-09 08:00 7")
	expect(t, "live", column(live(t, chart).Series[0].Data[:1], 0), "1.7407872e+12")
}

func TestNoDigitIsFalse(t *testing.T) {
	const exact = 2172795924496282274
	for want, chart := range map[string]any{
		"x value|0 2172795924496282274": charts.Line([]int64{exact}),
		"x value|0 ≈2.1728×10¹⁸":        charts.Line([]float64{exact}),
		"x s|0 2172795924496282274":     lineOf(nil, []any{big.NewInt(exact)}),
		"x s|0 ≈2.1728×10¹⁸":            lineOf(nil, []any{float64(exact)}),
	} {
		expect(t, "text", rowsOf(charts.From(chart)), want)
	}
}

func TestThinningSaysSo(t *testing.T) {
	stillOf := func(c *charts.Chart) string { return strings.Join(texts(t, form(t, c, display.MIMESVG)), " ") }
	if text := stillOf(charts.Line(make([]int, 5001))); !regexp.MustCompile(`thinned to 1,2\d\d of 5,001 points`).MatchString(text) {
		t.Errorf("the still does not say that it is thinned: %s", text)
	}
	if text := stillOf(charts.Line(make([]int, 1200))); strings.Contains(text, "hinned") {
		t.Errorf("a whole line says that it is thinned: %s", text)
	}
	band := charts.Band(wizardshark.Sweep{Boards: 2, Rounds: 1500}.Run())
	expect(t, "points of a live band", len(live(t, band).Series[1].Data), 1501)
	contains(t, "its still", stillOf(band), " of 1,501 points")
	sampled := growth("", 0.1, 2)
	sampled.X = []float64{0, 10_000, 20_000}
	contains(t, "a band that skips rounds", charts.Band(bands{sampled}).String(), "Thinned to 3 of 20,001 points")
}

func TestValuesTooCloseToDrawSaySo(t *testing.T) {
	const note, start = "differ too little", int64(1.7e18)
	near, apart, small := []int64{start, start + 7}, []int64{start, start + 7e9}, []int{1, 2}
	contains(t, "x", charts.Line(near, small).String(), note)
	contains(t, "y", charts.Scatter(small, near).String(), note)
	for _, chart := range []*charts.Chart{charts.Scatter(apart, small), charts.Line(small, near), charts.Scatter([]int64{start, start}, small)} {
		if strings.Contains(chart.String(), note) {
			t.Errorf("a needless note in\n%s", chart)
		}
	}
}

func TestDigitsHaveALimit(t *testing.T) {
	huge := make([]*big.Int, 3000)
	for i := range huge {
		huge[i] = new(big.Int).Lsh(big.NewInt(1), uint(4*i))
	}
	chart := charts.Line(huge)
	data := live(t, chart).Series[0].Data
	contains(t, "text", chart.String(), "digits are rounded")
	expect(t, "a short number", data[2000].digits(), huge[2000].String())
	expect(t, "a long number", data[2997].digits(), new(big.Float).SetInt(huge[2997]).Text('g', 9))
	expect(t, "the last number", data[2999].digits(), huge[2999].String())
}
