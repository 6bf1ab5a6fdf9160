package charts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/tests/browsertest"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
)

func loadCSV(t *testing.T, content string) *sim.Table {
	t.Helper()
	return sim.LoadTable(testenv.TempFile(t, "t.csv", content))
}

// sales has a row a day for each region, from November to April, but none in January. East starts late.
func sales() *sim.Table {
	type sale struct {
		date    time.Time
		region  string
		revenue float64
	}
	var rows []sale
	for day := range 182 {
		for r, region := range []string{"East", "North", "West"} {
			if date := time.Date(2023, 11, 1+day, 0, 0, 0, 0, time.UTC); date.Month() != time.January && (r > 0 || day >= 30) {
				rows = append(rows, sale{date, region, float64(100*r+2*day+day*(r+7)%13*5) + 0.25})
			}
		}
	}
	return sim.NewTable(rows)
}

const unorderedDates = "date,v\n2025-01-01,1\n2025-01-02,2\n2025-12-31,3\n2025-01-03,4\n"

func TestDatesAreInOrderOfTime(t *testing.T) {
	dates := loadCSV(t, unorderedDates)
	const ordered = "2025-01-01 1|2025-01-02 2|2025-01-03 4|2025-12-31 3"
	seoul, zoned := time.FixedZone("", 9*3600), "at,v\n2024-03-01T09:00:00+09:00,1\n2024-03-01T01:00:00Z,2\n"
	for want, chart := range map[string]*charts.Chart{
		"date v|" + ordered:                                      charts.Line(dates, "date", "v"),
		"x value|" + ordered:                                     charts.Line(dates.Times("date"), dates.Column("v")),
		"date Count|2025-Q1 3|2025-Q4 1":                         charts.Bar(dates.Period("date", "quarter"), "date"),
		"date Count|2025 4":                                      charts.Bar(dates.Period("date", "year"), "date"),
		"m v|2023-12 2|2024-02 1":                                charts.Bar(loadCSV(t, "m,v\n2024년 2월,1\n2023년 12월,2\n"), "m", "v"),
		"d v|2024-01-01 1|2024-02-01 2":                          charts.Line(loadCSV(t, "d,v\n2024/1/1,1\n2024/2/1,2\n"), "d", "v"),
		"at v|00:00 2|09:30:15 1":                                charts.Line(loadCSV(t, "at,v\n9:30:15,1\n0:00,2\n"), "at", "v"),
		"at (UTC+09:00) v|2024-03-01 09:00 1|2024-03-01 10:00 2": charts.Line(loadCSV(t, zoned), "at", "v"),
		"x value|2024-03-01 08:30 1":                             charts.Scatter([]time.Time{time.Date(2024, 3, 1, 8, 30, 0, 0, seoul)}, []int{1}),
		"x value|2025-01-01 1 (0 to 2)|2025-01-02 2 (0 to 4)|2025-01-03 4 (0 to 8)|2025-12-31 3 (0 to 6)": charts.Bar(dates.Times("date"), dates.Column("v")).ErrorBars(dates.Column("v")),
	} {
		expect(t, "text", rowsOf(chart), want)
		expect(t, "axis of "+want, live(t, chart).XAxis[0].Type, "time")
	}
	months := sales().Period("date", "month")
	const everyMonth = "[2023-11 2023-12 2024-01 2024-02 2024-03 2024-04]"
	expect(t, "boxes", fmt.Sprint(live(t, charts.BoxPlot(months.Reverse(), "date", "revenue")).XAxis[0].Data), everyMonth)
	expect(t, "tiles", fmt.Sprint(live(t, charts.HeatmapOf(months.Reverse(), "date", "region")).XAxis[0].Data), everyMonth)
	contains(t, "histogram", rowsOf(charts.HistogramOf(sales(), "date", 6)), "|2023-11 60|2023-12 93|2024-01 0|2024-02 87|")
	expectRefusals(t, map[string]func(){
		`column "date" holds dates, which go on the x axis`: func() { charts.Line(dates, "v", "date") },
		"want a time.Time or a date":                        func() { charts.Line(dates, "date", "v").MarkX(3, "") },
		`the x axis has no category "South"`:                func() { charts.Bar(months, "region").MarkX("South", "") },
		"a time occurs twice":                               func() { charts.Bar(months.Times("date"), months.Column("revenue")) },
	})
}

func TestALineBreaksWhereDatesAreMissing(t *testing.T) {
	for want, dates := range map[string]string{
		"0 1 - 2":         "2024-01 2024-02 2024-04",
		"0 1 2 3":         "2024-01-31 2024-02-29 2024-03-31 2024-04-30",
		"0 1 2 3 4":       "2024-01-03 2024-01-10 2024-02-28 2024-03-01 2024-07-01",
		"0 1 2 3 4 5 - 6": "2024-01-04 2024-01-05 2024-01-08 2024-01-09 2024-01-10 2024-01-11 2024-01-15", // no weekends, and no Friday the 12th
		"0 1 2 - 3 4":     "09:00 09:10 09:20 11:00 11:10",
	} {
		csv := "at,v\n"
		for i, date := range strings.Fields(dates) {
			csv += fmt.Sprintf("%s,%d\n", date, i)
		}
		expect(t, dates, column(live(t, charts.Line(loadCSV(t, csv), "at", "v")).Series[0].Data, 1), want)
	}
}

func TestFitOverTime(t *testing.T) {
	chart := charts.Line(loadCSV(t, "date,v\n2024-03-11,30\n2024-03-01,10\n2024-03-02,12\n"), "date", "v").Fit()
	contains(t, "formula", chart.String(), "v ≈ 10 + 2·(days since 2024-03-01) (R² = 1, n = 3)")
	fit := live(t, chart).Series[1].Data
	expect(t, "the ends of the line", column([]datum{fit[0], fit[len(fit)-1]}, 1), "10 30")
	contains(t, "hours", charts.Scatter(loadCSV(t, "at,v\n09:00,1\n09:30,3\n"), "at", "v").Fit().String(), "1 + 4·(hours since 09:00)")
}

func TestStackedBars(t *testing.T) {
	ticks := func(c *charts.Chart) []string { return texts(t, form(t, c, display.MIMESVG)) }
	table := loadCSV(t, "shop,item,n\na,x,60\na,y,40\nb,y,-10\n")
	expect(t, "side by side, the axis reaches the sum", slices.Contains(ticks(charts.Bar(table, "shop", "n").By("item")), "100"), false)
	expect(t, "stacked after By", slices.Contains(ticks(charts.Bar(table, "shop", "n").By("item").Stacked()), "100"), true)
	expect(t, "stacked before By", slices.Contains(ticks(charts.Bar(table, "shop", "n").Stacked().By("item")), "100"), true)
	expectRefusals(t, map[string]func(){
		"only the bars of a Bar":              func() { charts.Line(table, "n").Stacked() },
		"stacked bars cannot have error bars": func() { charts.Bar(table, "shop", "n").Stacked().ErrorBars() },
	})
}

func testLiveDates(t *testing.T, page *browsertest.Page) {
	page.SetSize(1480, 900)
	browsertest.Call(page, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "America/Los_Angeles"})
	zoned := loadCSV(t, "at,v\n2024-03-01T09:00:00+09:00,1\n2024-03-01T18:00:00.000001+09:00,2\n")
	all := openLive(t, page, charts.Line(loadCSV(t, unorderedDates), "date", "v"), charts.Line(zoned, "at", "v"),
		charts.Bar(sales().Period("date", "month"), "date").By("region").Stacked())

	expect(t, "the last date", all[0].hover(690, 200), "date 2025-12-31|v: 3")
	expect(t, "a quarter of the way", all[0].hover(200, 200), "date 2025-01-03|v: 4")
	expect(t, "CSV", all[0].csv(), "date,v\n2025-01-01,1\n2025-01-02,2\n2025-01-03,4\n2025-12-31,3\n")
	expect(t, "a time in its own zone", all[1].hover(60, 200), "at 2024-03-01 09:00|v: 1")
	expect(t, "CSV", all[1].csv(), "at,v\n2024-03-01T09:00:00+09:00,1\n2024-03-01T18:00:00.000001+09:00,2\n")
	contains(t, "hours", strings.Join(all[1].drawn(), "|"), "10:00", "2024-03-01")

	expect(t, "a month without East", all[2].hover(100, 300), "date 2023-11|Count (North): 30|Count (West): 30")
	tops := browsertest.Eval[[]float64](page, `sharkbookECharts.then((echarts) => {
		const bars = echarts.getInstanceByDom(`+all[2].find("[_echarts_instance_]")+`).getModel().getSeriesByIndex(2).getData();
		return bars.mapArray(bars.getCalculationInfo("stackResultDimension"), (top) => top);
	})`)
	expect(t, "the tops of the stacks", fmt.Sprint(tops), "[60 93 87 93 90]")
}

func TestDatesDoNotReachAnAxisAsDayNumbers(t *testing.T) {
	table := loadCSV(t, "date,v\n2024-03-01,1\n2024-03-02,2\n")
	contains(t, "histogram", rowsOf(charts.Histogram(table.Times("date"))), "2024-03-01 1|2024-03-02 1")
	defer func() { contains(t, "error", fmt.Sprint(recover()), `holds dates, not numbers; Times("date")`) }()
	charts.Line(table.Column("date"), table.Column("v"))
}
