package charts_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// liveOptions is what the tests read of the options that reach a page.
type liveOptions struct {
	Legend       struct{ Show bool }
	XAxis, YAxis []struct {
		Type, Name string
		Data       []string
		AxisLabel  struct{ Formatter string }
	}
	Series []struct {
		Name, Step string
		Data       []datum
		ItemStyle  struct{ Color string }
		MarkLine   struct{ Data []struct{ YAxis float64 } }
	}
}

type datum struct {
	Name   string
	Value  []*float64
	Digits []string // the true values, where Value cannot hold them
}

// UnmarshalJSON also takes a datum that is only its values, or only one.
func (d *datum) UnmarshalJSON(text []byte) error {
	switch text[0] {
	case '{':
		type fields datum
		return json.Unmarshal(text, (*fields)(d))
	case '[':
		return json.Unmarshal(text, &d.Value)
	}
	d.Value = make([]*float64, 1)
	return json.Unmarshal(text, &d.Value[0])
}

// digits returns every digit of a datum's y.
func (d datum) digits() string {
	if d.Digits != nil {
		return d.Digits[1]
	}
	return strconv.FormatFloat(*d.Value[1], 'f', -1, 64)
}

func live(t *testing.T, v any) liveOptions {
	t.Helper()
	_, text, _ := strings.Cut(form(t, charts.From(v), display.MIMEHTML), `<script type="application/x-chart-2+json">`)
	text, _, _ = strings.Cut(text, "</script>")
	var data struct{ Option liveOptions }
	testenv.Must(t, json.Unmarshal([]byte(text), &data))
	return data.Option
}

// column returns one dimension of the data as text, with "-" for a gap.
func column(data []datum, dimension int) string {
	var words []string
	for _, d := range data {
		if v := d.Value[dimension]; v != nil {
			words = append(words, fmt.Sprint(*v))
		} else {
			words = append(words, "-")
		}
	}
	return strings.Join(words, " ")
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, what, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in the %s:\n%.2000s", want, what, got)
		}
	}
}

func TestPopulation(t *testing.T) {
	tank := wizardshark.Sample(5)
	short := live(t, charts.Population(tank.Run(8)))
	expect(t, "counts", column(short.Series[0].Data, 1), "5 9 13 17 26 35 58 93 150")
	expect(t, "axis", short.YAxis[0].Type, "value")
	expect(t, "axis titles", short.XAxis[0].Name+" "+short.YAxis[0].Name, "Round Fish")
	expect(t, "legend for one run", short.Legend.Show, false)

	run := tank.Run(200)
	long := live(t, charts.Population(run))
	expect(t, "axis", long.YAxis[0].Type, "log")
	for round, d := range long.Series[0].Data {
		expect(t, "digits", d.digits(), run.Population(round).String())
	}
}

func TestPopulationPastFloat64(t *testing.T) {
	run := wizardshark.Sample(5).Run(5000)
	chart := charts.Population(run, run.Board(0).Run(8)).MarkY(1e100, "googol")
	check := func(o liveOptions) {
		t.Helper()
		expect(t, "labels", o.YAxis[0].AxisLabel.Formatter, "10^{value}")
		data := o.Series[0].Data
		expect(t, "points", len(data), 5001)
		expect(t, "last round", *data[len(data)-1].Value[0], 5000)
		for _, d := range data {
			digits := run.Population(int(*d.Value[0])).String()
			expect(t, "digits by the exponent", int(*d.Value[1])+1, len(digits))
			expect(t, "digits", d.digits(), digits)
		}
		expect(t, "a short run beside it", *o.Series[1].Data[8].Value[1], 2.176091)
		expect(t, "the mark", o.Series[1].MarkLine.Data[0].YAxis, 100)
	}
	check(live(t, chart))
	check(live(t, chart.LogY(false)))
	check(live(t, chart.ECharts().SetGlobalOptions(echarts.WithYAxisOpts(opts.YAxis{
		Type: "value", AxisLabel: &opts.AxisLabel{Formatter: "{value} fish"},
	}))))
}

func TestRelabellingKeepsTheAxes(t *testing.T) {
	relabel := func(c *charts.Chart) liveOptions {
		return live(t, c.ECharts().SetGlobalOptions(
			echarts.WithXAxisOpts(opts.XAxis{Name: "라운드"}), echarts.WithYAxisOpts(opts.YAxis{Name: "물고기"})))
	}
	o := relabel(charts.Population(wizardshark.Sample(5).Run(100)))
	expect(t, "x", o.XAxis[0].Type+" "+o.XAxis[0].Name, "value 라운드")
	expect(t, "y", o.YAxis[0].Type+" "+o.YAxis[0].Name, "log 물고기")
	expect(t, "categories", fmt.Sprint(relabel(charts.Bar([]string{"a", "b"}, []int{1, 2})).XAxis[0].Data), "[a b]")
	expect(t, "rows", fmt.Sprint(relabel(charts.Heatmap([][]int{{1}, {2}})).YAxis[0].Data), "[1 2]")
}

func TestLegendsTellRunsApart(t *testing.T) {
	tank := wizardshark.Sample(5)
	o := live(t, charts.Population(tank.Run(3), tank.WithRules(wizardshark.Rules{}.WithSmell(5)).Run(3), tank.Run(4)))
	var names []string
	for _, s := range o.Series {
		names = append(names, s.Name)
	}
	expect(t, "names", strings.Join(names, "|"), "sample 5 (1)|sample 5, smell=5|sample 5 (2)")
	expect(t, "legend", o.Legend.Show, true)
}

func TestSharkSize(t *testing.T) {
	s := live(t, charts.SharkSize(babyshark.Sample(3).Run())).Series[0]
	expect(t, "step", s.Step, "end")
	expect(t, "seconds", column(s.Data, 0), "0 3 9 10 14")
	expect(t, "sizes", column(s.Data, 1), "2 2 3 3 3")
}

func TestBandOfASweep(t *testing.T) {
	results := wizardshark.Sweep{Boards: 9, Seed: 1, Rounds: 60, Rules: []wizardshark.Rules{{}, wizardshark.Rules{}.WithSmell(5)}}.Run()
	o := live(t, charts.Band(results))
	expect(t, "axis", o.YAxis[0].Type, "log")
	for i, band := range results.Bands(0.1, 0.9) {
		outline, median := o.Series[2*i], o.Series[2*i+1]
		expect(t, "names", outline.Name+"|"+median.Name, band.Label+"|"+band.Label)
		for _, c := range []struct {
			got datum
			log float64
		}{{outline.Data[60], band.High[60]}, {outline.Data[61], band.Low[60]}, {median.Data[60], band.Median[60]}} {
			if got := math.Log10(*c.got.Value[1]); math.Abs(got-c.log) > 1e-3 {
				t.Errorf("%s: a quantile of round 60 is 10^%v, want 10^%v", band.Label, got, c.log)
			}
		}
	}
}

func TestPlainSlices(t *testing.T) {
	for _, c := range []struct {
		chart                *charts.Chart
		categories, xs, want string
	}{
		{charts.Line([]int{3, 0, -1}), "", "0 1 2", "3 0 -1"},
		{charts.Line([]float32{0.1, 2}, [2]uint8{7, 8}), "", "0.1 2", "7 8"},
		{charts.Line([]float64{1, math.NaN(), 0, 100}).LogY(true), "", "0 1 2 3", "1 - - 100"},
		{charts.Line([]string{"a", "a"}, []any{1, big.NewInt(2)}), "a a", "0 1", "1 2"},
		{charts.Line([]time.Duration{time.Second, 20 * time.Millisecond}), "", "0 1", "1 0.02"},
		{charts.Scatter([]int{5, 1}, []int64{2, 4}), "", "5 1", "2 4"},
		{charts.Bar(map[int]int{10: 1, 9: 2, -1: 3}), "-1 9 10", "0 1 2", "3 2 1"},
		{charts.Bar(map[string]float64{"b": 1, "a": 0}), "a b", "0 1", "0 1"},
		{charts.Histogram([]int{2, 4, 4, 5}), "2 3 4 5", "0 1 2 3", "1 0 2 1"},
		{charts.Histogram([]int{0, 19, 20, 70}), "0–19 20–39 40–59 60–79", "0 1 2 3", "2 1 0 1"},
		{charts.Histogram([]float64{0.1, 0.3, 0.3, math.NaN(), 0.4}), "0.1–0.2 0.2–0.3 0.3–0.4 0.4–0.5", "0 1 2 3", "1 0 2 1"},
		{charts.Histogram([]float64{-1, 0, 3}, 2), "-1 to 1 1–3", "0 1", "2 1"},
		{charts.Histogram([]float64{1, 1e7, 1e10}), "10⁰–10⁵ 10⁵–10¹⁰ 10¹⁰–10¹⁵", "0 1 2", "1 1 1"},
		{charts.Histogram([]int{7, 7}), "7", "0", "2"},
		{charts.Histogram([]int{}), "", "", ""},
		{charts.Heatmap([][]int{{1, 2}, {3}}), "1 2", "0 1 0", "0 0 1"},
	} {
		o := live(t, c.chart)
		got := []string{strings.Join(o.XAxis[0].Data, " "), column(o.Series[0].Data, 0), column(o.Series[0].Data, 1)}
		if want := []string{c.categories, c.xs, c.want}; !slices.Equal(got, want) {
			t.Errorf("categories, x and y = %q, want %q", got, want)
		}
	}
}

func TestLongLinesKeepSpikesAndDigits(t *testing.T) {
	ys := make([]int64, 100_000)
	ys[31_337], ys[77_777] = math.MaxInt64, -5
	chart := charts.Line(ys)
	data := live(t, chart).Series[0].Data
	contains(t, "text", chart.String(), fmt.Sprintf("Thinned to %d,%03d of 100,000 points", len(data)/1000, len(data)%1000))
	if len(data) > 50_000 || !strings.Contains(column(data, 0), " 77777 ") {
		t.Errorf("kept %d points, or lost the dip", len(data))
	}
	if !slices.ContainsFunc(data, func(d datum) bool { return d.digits() == "9223372036854775807" }) {
		t.Error("the spike's digits are lost")
	}
}

func TestHandBuiltCharts(t *testing.T) {
	// SetGlobalOptions returns only the inner part of the chart.
	inner := stackedBars().SetGlobalOptions(echarts.WithYAxisOpts(opts.YAxis{Name: "round"}))
	expect(t, "text", form(t, charts.From(inner), display.MIMEText),
		"Bar chart\n\nround   caught\nfirst   3\nsecond  5\nthird   -2\n\nround   left\nfirst   4\nsecond  1\nthird   6")

	nan := echarts.NewLine().AddSeries("", []opts.LineData{{Value: math.NaN()}})
	_, err := charts.From(nan).Display(display.Options{})
	testenv.Fails(t, err, "NaN")

	cloud := echarts.NewWordCloud().AddSeries("", []opts.WordCloudData{{Name: "shark", Value: 1}})
	_, err = charts.From(cloud).Display(display.Options{})
	testenv.Fails(t, err, "not supported")

	var warnings []string
	radar := echarts.NewRadar().AddSeries("a", []opts.RadarData{{Value: []int{1, 2, 3}}})
	radar.SetGlobalOptions(echarts.WithTooltipOpts(opts.Tooltip{Formatter: opts.FuncOpts("() => 1")}))
	bundle := show(t, charts.From(radar), display.Options{Raster: true, Warn: func(w string) { warnings = append(warnings, w) }})
	if all := strings.Join(warnings, "\n"); !strings.Contains(all, "JavaScript function") || !strings.Contains(all, "radar series") {
		t.Errorf("warnings = %q", warnings)
	}
	expect(t, "text", string(bundle.Forms[display.MIMEText]), "Radar chart\n\nitem  a\n0     1 2 3")
	if !strings.Contains(string(bundle.Forms[display.MIMESVG]), "only the live chart") {
		t.Error("the still picture does not say what it lacks")
	}
}

func TestTextAndAlt(t *testing.T) {
	bundle := show(t, charts.Population(wizardshark.Sample(5).Run(3)), display.Options{TextOnly: true})
	expect(t, "forms", len(bundle.Forms), 1)
	expect(t, "text", string(bundle.Forms[display.MIMEText]), "Fish per round\n\nRound  Fish (sample 5)\n0      5\n1      9\n2      13\n3      17")
	expect(t, "alt", bundle.Alt, "Line chart: Fish per round. Fish (sample 5) goes from 5 at Round 0 to 17 at Round 3.")
}
