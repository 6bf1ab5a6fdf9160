package charts_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func testScriptSpellsAsGoDoes(t *testing.T, page *browsertest.Page) {
	var calls, want []string
	agree := func(inGo, format string, args ...any) {
		for i, arg := range args {
			text, _ := json.Marshal(arg)
			args[i] = string(text)
		}
		calls, want = append(calls, fmt.Sprintf(format, args...)), append(want, inGo)
	}
	random := rand.New(rand.NewPCG(1, 2))
	floats := []float64{0, 0.071, 2023, 19999.99, 19999.999999999996, 0.30000000000000004, 1.2611655140000011e+08, 1e15, 1e21, 1e-7, 0.5, 99995}
	for range 400 {
		f := random.NormFloat64() * math.Pow10(random.IntN(36)-12)
		floats = append(floats, f, math.Round(f*100)/100+0.01)
	}
	texts := []string{"2172795924496282274.25", "1.5e+400", "-" + strings.Repeat("1234567890", 11), strings.Repeat("987", 40) + ".5"}
	for _, f := range floats {
		texts = append(texts, number.Full(f), number.Round(f, 15))
		agree(number.Brief(f, 4), "brief(%v, 4)", f)
		agree(number.Tick(f), "raise(tick(%v))", f)
	}
	for _, text := range texts {
		agree(number.Typeset(number.Shorten(i18n.English, number.Show(text, true), 100)), `typeset(shortenNumber(showNumber(%v, true), 100, "%%[1]s…%%[2]s (%%[3]s digits)"))`, text)
		agree(number.Show(text, false), "showNumber(%v, false)", text)
	}
	for i := range 300 {
		layouts := option.LayoutsIn([]i18n.Lang{i18n.English, i18n.Korean}[i%2])
		unit := []option.TimeUnit{option.Moment, option.TimeOfDay, option.Day, option.Month, option.Quarter, option.Year}[i/2%6]
		lo := math.Round(random.NormFloat64() * 2e12)
		hi := lo + math.Round(math.Pow(10, 1+12*random.Float64()))
		var ticks []string
		for _, tick := range layouts.Ticks(lo, hi, 8, unit) {
			ticks = append(ticks, fmt.Sprintf("%.0f,%s", tick.At, tick.Label))
		}
		agree(strings.Join(ticks, ";"), `[...timeTicks(%v, [%v, %v], 8, %v)].join(";")`, layouts, lo, hi, unit)
		agree(layouts.Format(lo, unit), "formatTime(%v, %v, %v)", layouts, lo, unit)
	}

	var script []byte
	for _, name := range []string{"number.js", "time.js"} {
		source, err := os.ReadFile("internal/web/chart/" + name)
		testenv.Must(t, err)
		script = append(script, source...)
	}
	for i, got := range browsertest.Eval[[]string](page, fmt.Sprintf("(() => {%s\nreturn [%s]})()", script, strings.Join(calls, ","))) {
		expect(t, calls[i], got, want[i])
	}
}

func testDigitsCanBeHad(t *testing.T, page *browsertest.Page) {
	page.SetSize(1480, 900)
	results := wizardshark.Sweep{Boards: 6, Seed: 1, Rounds: 120}.Run()
	type count struct{ n *big.Int }
	counts := sim.NewTable([]count{{big.NewInt(2172795924496282274)}, {big.NewInt(2172795924496282275)}})
	long := make([]int, 60_000)
	all := openLive(t, page,
		charts.Line([]int{2023, 2024, 2025}, []float64{19999.99, 2023, 1.0 / 3}), charts.Band(results), charts.BoxPlot(counts, "n"),
		charts.Line([]float64{1.2611655140000011e+08, 2172795924496282274}), charts.Line(long),
		charts.Bar([]float64{0.30000000000000004}, []float64{37.5665123456789}))

	expect(t, "a typed number", all[0].hover(80, 200), "2023|value: 19,999.99")
	expect(t, "a year", all[0].hover(380, 200), "2024|value: 2023")
	expect(t, "a third", all[0].hover(680, 200), "2025|value: ≈0.333333|Click for every digit")
	all[0].drag(0, 680, 200, 680, 200)
	expect(t, "after a click", all[0].panel(), "2025|×|value: 0.3333333333333333")

	contains(t, "band", all[1].csv(), "\n120,"+results.Table().Summary("population").Row(0).Text("median")+",")
	contains(t, "box", all[2].csv(), ",2172795924496282274.25,2172795924496282274.5,")
	expect(t, "floats", all[3].csv(), "x,value\n0,126116551.40000011\n1,2.1727959244962824e+18\n")
	expect(t, "a noisy label, and 15 typed digits", all[5].hover(380, 200), "≈0.3|value: 37.5665123456789")
	contains(t, "a noisy label", all[5].csv(), "\n0.30000000000000004,37.5665123456789\n")
	name, thinned := all[4].download("Download the numbers")
	contains(t, "a thinned download", name+" "+thinned[:80], "chart-partial.csv x,value,note\n0,0,\"Thinned to ", " of 60,000 points")
}

func testTooltipReachesEverySeries(t *testing.T, page *browsertest.Page) {
	type row struct {
		year    int
		branch  string
		revenue float64
	}
	var rows []row
	for i := range 40 * 3 {
		rows = append(rows, row{2021 + i%3, fmt.Sprintf("branch %02d", i/3), 1000 + 97.25*float64(i)})
	}
	chart := charts.Line(sim.NewTable(rows), "year", "revenue").By("branch")
	inFrame := func(c liveChart, selector string) bool {
		return browsertest.Eval[bool](page, fmt.Sprintf(`((frame, rows) => rows.length == 40 && rows.every((r) => r.top >= frame.top && r.bottom <= frame.bottom && r.right <= frame.right))(
			%s.getBoundingClientRect(), [...%s.querySelectorAll("b")].map((b) => b.getBoundingClientRect()))`, c.find(".sharkbook-frame"), c.find(selector)))
	}
	page.SetSize(1480, 900)
	c := openLive(t, page, chart)[0]
	contains(t, "tooltip", c.hover(380, 300), "year 2022|branch 00: 1097.25|", "branch 39: 12,475.5")
	expect(t, "all are in view", inFrame(c, ".sharkbook-tip"), true)
	page.Screenshot("forty")

	page.Do(chromedp.EmulateViewport(375, 800, chromedp.EmulateTouch))
	c = openLive(t, page, chart)[0]
	c.swipe([4]float64{200, 400, 200, 400})
	expect(t, "over the chart of a phone", c.tooltip(), "")
	expect(t, "all are under it", inFrame(c, "output"), true)
	page.Screenshot("forty-phone")
	c.press("Close")
	expect(t, "once closed", c.panel(), "")
}

// A report without code may be for readers who must not have the rows.
func TestAChartCarriesOnlyWhatItDraws(t *testing.T) {
	type pay struct {
		name, team string
		pay        int
	}
	table := sim.NewTable([]pay{{"first person", "a", 71003}, {"second person", "a", 72011}, {"third person", "a", 79019}, {"fourth person", "a", 81001}})
	for _, chart := range []*charts.Chart{
		charts.Bar(table, "team", "pay").ErrorBars(), charts.Line(table, "team", "pay"), charts.HistogramOf(table, "pay"),
		charts.BoxPlot(table, "team", "pay"), charts.HeatmapOf(table, "team", "team", "pay"),
	} {
		if page := form(t, chart, display.MIMEHTML); strings.Contains(page, "72011") || strings.Contains(page, "person") {
			t.Errorf("this chart carries a row:\n%s", chart)
		}
	}
}

func TestLabelsAreAsTheyWereTyped(t *testing.T) {
	table := loadCSV(t, "version,users\n1.1,5\n1.10,7\n1234567.5,1\n")
	expect(t, "bars", rowsOf(charts.Bar(table, "version", "users")), "version users|1.1 5|1.10 7|1234567.5 1")
	contains(t, "legend", rowsOf(charts.Bar(table, "users").By("version")), "(version=1.1)", "(version=1.10)")
	expect(t, "one number in two spellings", rowsOf(charts.Bar(loadCSV(t, "n,m\n\"1,395,000\",1\n1395000,1\n"), "n")), "n Count|1,395,000 2")
}

func TestOnlyComputedFractionsAreRounded(t *testing.T) {
	table := loadCSV(t, "city,lat\na,37.5665123456789\nb,1\nb,0\nb,0\n")
	contains(t, "typed", rowsOf(charts.Bar(table.Head(2), "city", "lat")), "a 37.5665123456789")
	contains(t, "means", rowsOf(charts.Bar(table, "city", "lat")), "b ≈0.333333")
	contains(t, "a column of means", rowsOf(charts.Bar(table.GroupBy("city").Mean("lat"), "city", "lat")), "b ≈0.333333")
	contains(t, "beside a third", rowsOf(charts.Bar([]float64{37.5665123456789, 1.0 / 3})), "0 ≈37.5665")
	contains(t, "a grid", charts.Grid([][]float64{{37.5665123456789, 1}}).String(), "37.5665123456789")
	contains(t, "a grid with a third", charts.Grid([][]float64{{37.5665123456789, 1.0 / 3}}).String(), "≈37.5665")
}

func TestNoisyLabelsAreMarked(t *testing.T) {
	type row struct{ rate, v float64 }
	table := sim.NewTable([]row{{0.1, 1}, {0.30000000000000004, 2}})
	chart := charts.Bar(table, "rate", "v").MarkX(0.3, "here")
	expect(t, "bars", rowsOf(charts.Bar(table, "rate", "v")), "rate v|0.1 1|≈0.3 2")
	contains(t, "the mark", form(t, chart, display.MIMEHTML), `"xAxis":"≈0.3"`)
	contains(t, "legend", rowsOf(charts.Bar(table, "v").By("rate")), "(rate≈0.3)")
	contains(t, "two alike", rowsOf(charts.Bar([]float64{0.30000000000000004, 0.29999999999999993}, []int{1, 2})), "0.30000000000000004 1|0.29999999999999993 2")
	contains(t, "a large float32", rowsOf(charts.Bar([]float32{25000000}, []int{1})), "25000000 1")
}

func TestALogAxisMarksWhatItCannotShow(t *testing.T) {
	shapes := func(ys ...float64) int {
		return strings.Count(form(t, charts.Scatter(ys).LogY(true), display.MIMESVG), "<path")
	}
	expect(t, "triangles", shapes(1, 0, -2, 100)-shapes(1, math.NaN(), math.NaN(), 100), 2)
}

func TestAMarkAtANumberIsNoIndex(t *testing.T) {
	values := []float64{0.1, 0.3, 0.3, 0.4}
	contains(t, "in a bin", form(t, charts.Histogram(values).MarkX(0.275, "mean"), display.MIMEHTML), `"xAxis":"0.2–0.3"`)
	for want, chart := range map[string]*charts.Chart{
		"no bin holds 2":  charts.Histogram(values),
		`no category "2"`: charts.Bar([]int{10, 20, 30}, []int{1, 2, 3}),
	} {
		func() {
			defer func() { contains(t, "error", fmt.Sprint(recover()), want) }()
			chart.MarkX(2, "")
		}()
	}
}
