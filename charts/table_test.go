package charts_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// hunts is a small table whose statistics are easy to check. Within each kind,
// time is a straight line of fish.
func hunts() *sim.Table {
	type row struct {
		kind       string
		size, fish int
		time       any
	}
	return sim.NewTable([]row{
		{"slow", 4, 3, 9}, {"fast", 2, 1, 3}, {"slow", 2, 1, 3}, {"fast", 4, 3, 7},
		{"fast", 2, 2, 5}, {"slow", 4, 2, 6}, {"slow", 4, 4, nil},
	})
}

// manyHunts is a table that looks like a sweep's.
func manyHunts(sizes int) *sim.Table {
	type row struct {
		rule       string
		size, fish int
		time       float64
	}
	var rows []row
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 600 {
		size, fish := 4+2*(i%sizes), 1+random.IntN(300)
		rows = append(rows, row{[]string{"judge", "ties=left"}[random.IntN(2)], size, fish, float64(size*fish)/10 + 20 + 30*random.ExpFloat64()})
	}
	return sim.NewTable(rows).WithColumn("density", func(r sim.Row) float64 { return r.Float("fish") / 400 })
}

func tableGallery() []display.Displayer {
	t := manyHunts(3)
	return []display.Displayer{
		charts.Scatter(t, "density", "time").By("size").Fit(),
		charts.Scatter(manyHunts(12), "fish", "time").By("size").Fit().LogX(true).LogY(true),
		charts.Line(manyHunts(8), "size", "time").By("rule").ErrorBars().Title("Time by size"),
		charts.Bar(t, "size", "time").By("rule").ErrorBars(),
		charts.BoxPlot(t, "size", "time").By("rule"),
		charts.HistogramOf(t, "time").By("rule"),
		charts.HeatmapOf(manyHunts(8), "size", "rule", "time"),
		charts.Population(wizardshark.Sample(5).Run(30)).FitExponential(),
		charts.Line(sales(), "date", "revenue").By("region").Fit(),
		charts.Bar(sales().Period("date", "month"), "date").By("region").Stacked(),
	}
}

// rowsOf returns the lines of a chart's text, with single spaces.
func rowsOf(c *charts.Chart) string {
	var rows []string
	for line := range strings.Lines(c.String()) {
		if words := strings.Fields(line); len(words) > 0 {
			rows = append(rows, strings.Join(words, " "))
		}
	}
	return strings.Join(rows[1:], "|")
}

func TestChartsOfTables(t *testing.T) {
	const gap = "Rows with a gap, which is not drawn: 1 of 7.|"
	const box = "A box holds the middle half. Its whiskers reach the least and the greatest.|"
	table := hunts()
	whole := table.Head(6)
	summary := whole.GroupBy("size").Summary("time")
	type timed struct {
		n    int
		took time.Duration
	}
	for want, chart := range map[string]*charts.Chart{
		gap + "fish time|3 9|1 3|1 3|3 7|2 5|2 6|4 -":                         charts.Scatter(table, "fish", "time"),
		gap + "fish time (fast)|1 3|2 5|3 7|fish time (slow)|1 3|2 6|3 9|4 -": charts.Line(table, "fish", "time").By("kind"),
		"fish mean time|1 3 (n = 2)|2 5.5 (n = 2)|3 8 (n = 2)":                charts.Line(whole, "fish", "time"),
		"fish 초 (fast)|1 3|2 5|3 7|fish 초 (slow)|1 3|2 6|3 9":                 charts.Line(whole, "fish", "time").YLabel("초").By("kind"),
		"row time|0 9|1 3":                             charts.Line(table.Head(2), "time"),
		"size fish|2 1|4 3|size time|2 3|4 9":          charts.Line(table.Head(2), "size", "fish", "time"),
		"kind mean time|slow 6 (n = 3)|fast 5 (n = 3)": charts.Bar(whole, "kind", "time"),
		"size max|4 9|2 5":                             charts.Bar(summary.Sort("-max"), "size", "max"),
		"kind Count (size=2)|slow 1|fast 2|kind Count (size=4)|slow 3|fast 1": charts.Bar(table, "kind").By("size"),
		"Round population|0 5|1 9":      charts.Line(wizardshark.Sample(5).Run(1), "round", "population").XLabel("Round"),
		"n took (seconds)|1 0.02|2 1.5": charts.Line(sim.NewTable([]timed{{2, 1500 * time.Millisecond}, {1, 20 * time.Millisecond}}), "n", "took"),

		// The half width of the interval of 3, 5 and 7 is t(2) × 2/√3 = 4.968.
		"Error bars are the 95% confidence interval of the mean.|kind mean time|fast 5 (≈0.0317246 to ≈9.96828)": charts.Bar(whole.Where("kind", "fast"), "kind", "time").ErrorBars(),
		"Error bars are the 95% confidence interval of the mean.|kind mean|fast 5 (≈0.0317246 to ≈9.96828)":      charts.Scatter(whole.GroupBy("kind").Summary("time"), "kind", "mean").ErrorBars(),
		"Error bars run from min to max.|size median|2 3 (3 to 5)|4 7 (6 to 9)":                                  charts.Line(summary, "size", "median").ErrorBars("min", "max"),
		"Error bars are ± n.|size median|2 3 (0 to 6)|4 7 (4 to 10)":                                             charts.Bar(summary, "size", "median").ErrorBars("n"),
		"x value|0 0.3 (0.2 to 0.4)|1 2": charts.Line([]float64{0.3, 2}).ErrorBars([]any{0.1, nil}),

		box + gap + "size time|2 median 3, quartiles 3 to 4, range 3 to 5 (n = 3)|4 median 7, quartiles 6.5 to 8, range 6 to 9 (n = 3)": charts.BoxPlot(table, "size", "time"),
		box + "x value|median 2.5, quartiles 1.75 to 3.25, range 1 to 4 (n = 4)":                                                        charts.BoxPlot([]int{4, 1, 3, 2}),

		"fish Count (fast)|1 1|2 1|3 1|4 0|fish Count (slow)|1 1|2 1|3 1|4 1":                                         charts.HistogramOf(table, "fish").By("kind"),
		"Colour: mean time.|cell mean time|fast, 2 4 (n = 2)|slow, 2 3 (n = 1)|fast, 4 7 (n = 1)|slow, 4 7.5 (n = 2)": charts.HeatmapOf(whole, "size", "kind", "time"),
		"Colour: Count.|cell Count|fast, 2 2|slow, 2 1|fast, 4 1|slow, 4 3":                                           charts.HeatmapOf(table, "size", "kind"),
		"Colour: time.|cell time|fast · 2, 1 3|fast · 4, 3 7|fast · 2, 2 5|slow · 4, 3 9":                             charts.HeatmapOf(whole, "fish", "size", "time").By("kind"),
		"Colour: count.|cell count|fast, 2 2|slow, 2 1|fast, 4 1|slow, 4 3":                                           charts.HeatmapOf(table.GroupBy("kind", "size").Count().Pivot("kind", "size", "count")),
	} {
		if got := rowsOf(chart); !strings.HasPrefix(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		texts(t, form(t, chart, display.MIMESVG))
	}
}

func TestFits(t *testing.T) {
	table := hunts()
	formulas := []string{"fast: time ≈ 1 + 2·fish (R² = 1, n = 3)", "slow: " + table.Where("kind", "slow").Fit("fish", "time").String()}
	for _, chart := range []*charts.Chart{
		charts.Scatter(table, "fish", "time").By("kind").Fit().MarkY(5, "five"),
		charts.Scatter(table, "fish", "time").MarkY(5, "five").Fit().By("kind"),
	} {
		contains(t, "text", chart.String(), formulas...)
		series := live(t, chart).Series
		fast, marks := series[1], series[3].MarkLine.Data
		expect(t, "series", len(series), 4)
		expect(t, "the fit", fast.Name+" "+column([]datum{fast.Data[0], fast.Data[50], fast.Data[100]}, 1), "fast 3 5 7")
		expect(t, "marks", len(marks), 1)
	}
	contains(t, "fit of means", charts.Line(table, "size", "time").Fit().String(), table.Fit("size", "time").String())
	contains(t, "text", charts.Scatter(table, "size", "time").By("fish").Fit().String(), "No fit for fish=1, fish=3, fish=4")

	run := wizardshark.Sample(5).Run(2000)
	contains(t, "text", charts.Line(run, "round", "population").FitExponential().String(), run.Table().FitExponential("round", "population").String())
	doubling := live(t, charts.Scatter([]int{1, 100}, []float64{2, 0x1p100}).FitExponential().LogX(true))
	if middle := doubling.Series[1].Data[50]; math.Abs(*middle.Value[0]-10) > 1e-9 || math.Abs(*middle.Value[1]-1024) > 1e-6 {
		t.Errorf("the middle of a log axis has the fit at %v, %v; want 10, 1024", *middle.Value[0], *middle.Value[1])
	}
}

func TestTextRoundsFractionsAsATableDoes(t *testing.T) {
	means := charts.Bar(hunts().Where("kind", "fast"), "kind", "time").ErrorBars()
	contains(t, "text", means.String(), "5 (≈0.0317246 to ≈9.96828)")
	contains(t, "live data", column(live(t, means).Series[0].Data, 2), "0.03172457")
	fractions := charts.Bar([]float64{1.0 / 3, 1.9999999, 1234567.891, -2e-7 / 3, 12345678})
	contains(t, "fractions", fractions.String()+"\n", " ≈0.333333\n", " 1.9999999\n", " 1234567.891\n", " ≈-6.66667×10⁻⁸\n", " 12345678\n")
}

func TestFitKeepsEveryDigitOfX(t *testing.T) {
	const start = int64(1.7e18)
	contains(t, "text", charts.Scatter([]int64{start, start + 1, start + 2}, []int{0, 2, 4}).Fit().String(), "+ 2·x (R² = 1, n = 3)")
}

func TestHeatmapOfAPivotNamesBothAxes(t *testing.T) {
	pivot := hunts().GroupBy("kind", "size").Count().Pivot("kind", "size", "count").Reverse()
	o := live(t, charts.HeatmapOf(pivot))
	expect(t, "axes", o.XAxis[0].Name+" "+o.YAxis[0].Name, "size kind")
	expect(t, "with a column from elsewhere", live(t, charts.HeatmapOf(pivot.WithColumn("row", sim.Row.Index))).XAxis[0].Name, "")
}

func TestManyGroupsHaveTheirOwnColors(t *testing.T) {
	colors := map[string]bool{}
	for _, s := range live(t, charts.Scatter(manyHunts(19), "fish", "time").By("size")).Series {
		colors[s.ItemStyle.Color] = true
	}
	expect(t, "colours", len(colors), 19)
}

func TestLogAxesSayWhatTheyLeaveOut(t *testing.T) {
	chart := charts.Scatter([]int{0, 1, 100}, []int{1, 2, 3}).LogX(true)
	expect(t, "x", column(live(t, chart).Series[0].Data, 0), "- 1 100")
	contains(t, "still", strings.Join(texts(t, form(t, chart, display.MIMESVG)), "|"), "which a log axis cannot show: 1.", "|1|10|100")
}

func TestHugeValuesInTables(t *testing.T) {
	type row struct{ n *big.Int }
	var rows []row
	for _, exponent := range []int64{400, 500, 600} {
		rows = append(rows, row{new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil)})
	}
	table := sim.NewTable(rows).WithColumn("all", func(sim.Row) string { return "all" })
	box := live(t, charts.BoxPlot(table, "n")).Series[0].Data[0]
	expect(t, "exponents", fmt.Sprint(*box.Value[0], *box.Value[2], *box.Value[4]), "400 500 600")
	contains(t, "text", charts.Bar(table, "all", "n").String(), "≈3.33333×10⁵⁹⁹")
	contains(t, "an interval that reaches below 0", charts.Bar(table, "all", "n").ErrorBars().String(), "(≈-1.10088×10⁶⁰⁰ to ≈1.76755×10⁶⁰⁰)")
}

func TestEmptyTables(t *testing.T) {
	none := hunts().Head(0)
	for _, chart := range []*charts.Chart{
		charts.Line(none, "fish", "time").By("kind").ErrorBars().Fit(), charts.Bar(none, "kind"), charts.BoxPlot(none, "size", "time"),
		charts.BoxPlot(none, "time"), charts.HistogramOf(none, "time").By("kind"), charts.HeatmapOf(none, "size", "fish", "time"),
	} {
		if drawn := texts(t, form(t, chart, display.MIMESVG)); !slices.ContainsFunc(drawn, func(text string) bool { return slices.Contains(none.Columns(), text) }) {
			t.Errorf("no axis has the name of a column: %q", drawn)
		}
	}
}

func TestRefusalsOfTables(t *testing.T) {
	table := hunts()
	summary := wizardshark.Sweep{Boards: 5, Rules: []wizardshark.Rules{{}, wizardshark.Rules{}.WithSmell(5)}}.Run().Summary("growth")
	contains(t, "bars of a summary", rowsOf(charts.Bar(summary, "rules", "mean")), "|smell=5 ")
	expectRefusals(t, map[string]func(){
		"Texts":                                 func() { charts.Bar(summary.Column("rules"), summary.Column("mean")) },
		`no column "tim": the columns are kind`: func() { charts.Line(table.Head(0), "fish", "tim") },
		`no column "sort"`:                      func() { charts.Line(table, "fish", "time").By("sort") },
		`column "kind"`:                         func() { charts.Scatter(table, "fish", "kind") },
		"want the names of columns after it":    func() { charts.Line(table) },
		"argument 3 is []int, want the name":    func() { charts.Line(table, "fish", []int{1}) },
		"charts.HistogramOf: the table is nil":  func() { charts.HistogramOf(nil, "a") },
		"HeatmapOf takes a table":               func() { charts.Heatmap(table) },
		"want x, y and the values":              func() { charts.HeatmapOf(table, "time") },
		"the chart has no table":                func() { charts.Line([]int{1}).By("size") },
		"has 600 different values":              func() { charts.Scatter(manyHunts(3), "fish", "size").By("time") },
		"a fit needs a Scatter or a Line":       func() { charts.Bar(table, "size", "time").Fit() },
		"at x = 1 one is 0":                     func() { charts.Line([]int{1, 0}).FitExponential() },
		"no two rows share a value":             func() { charts.Line(table.Head(2), "fish", "time").ErrorBars() },
		"call By first":                         func() { charts.Line(table, "fish", "time").ErrorBars("size") },
		"runs down from 3 to 1":                 func() { charts.Line([]int{2}).ErrorBars([]int{3}, []int{1}) },
		"only the values of a Line":             func() { charts.HistogramOf(table, "time").ErrorBars() },
		"Chart.LogX: the x axis holds":          func() { charts.Bar(table, "kind").LogX(true) },
		`column "far" holds +Inf`:               func() { charts.Line(table.WithColumn("far", func(sim.Row) float64 { return math.Inf(1) }), "far") },
	})
}
