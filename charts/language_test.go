package charts_test

import (
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func TestTwoLanguagesAtOnce(t *testing.T) {
	for lang, want := range map[string][]string{
		"en": {"Fish per round", "Median fish", "meal 1", "2023-11", "-2 to 0", "The shark's route", "marked", "Bar chart", "Film of", "Replay of", "70 not shown"},
		"ko": {"물고기 수", "물고기 수의 중앙값", "1번째", "2023년 11월", "-2 ~ 0", "경로", "표시", "막대", "장면", "다시", "70행 생략"},
	} {
		t.Run(lang, func(t *testing.T) {
			t.Parallel()
			tank, hunt := wizardshark.Sample(5).In(lang), babyshark.Sample(4).In(lang).Run()
			for i, picture := range []display.Displayer{
				charts.Population(tank.Run(3)).In(lang),
				charts.Band(wizardshark.Sweep{Boards: 3, Rounds: 3}.Run()).In(lang),
				charts.SharkSize(hunt).In(lang),
				charts.Line(sales().Period("date", "month"), "date", "revenue").In(lang),
				charts.Histogram([]float64{-2, 2}, 2).In(lang),
				charts.Route(hunt).In(lang),
				charts.Row(charts.Grid([][]int{{1, 2}}).Mark(0, 0, "").In(lang)),
				charts.Row(stackedBars()).In(lang),
				charts.NewFilm().In(lang).Add(tank).Add(tank),
				charts.Replay(hunt).In(lang),
				charts.NewFilm().Add(make([]struct{ N int }, 90)).In(lang),
			} {
				contains(t, "picture", form(t, picture, display.MIMEText)+form(t, picture, display.MIMEHTML), want[i])
			}
		})
	}
}

func TestInChangesOnlyOurWords(t *testing.T) {
	for _, build := range []func(*charts.Chart) *charts.Chart{
		func(c *charts.Chart) *charts.Chart { return c.MarkX(-1, "Count").Title("Count").XLabel("Count") },
		func(c *charts.Chart) *charts.Chart { return c.Names("series 1").YLabel("mine").LogY(true) },
		func(c *charts.Chart) *charts.Chart {
			c.ECharts().MultiSeries[0].ItemStyle = &opts.ItemStyle{Color: "red"}
			return c
		},
	} {
		bins := func() *charts.Chart { return charts.Histogram([]float64{-2, 2}, 2) }
		html := func(c *charts.Chart) string { return form(t, c, display.MIMEHTML) }
		expect(t, "In after the setters, as before them", html(build(bins()).In("ko")), html(build(bins().In("ko"))))
		expect(t, "back in English", html(build(bins().In("ko")).In("en")), html(build(bins())))
	}
	dates := charts.Line(sales().Period("date", "month"), "date", "revenue").In("ko")
	contains(t, "ticks", strings.Join(texts(t, form(t, dates, display.MIMESVG)), "|"), "11월|2023년|12월|1월|2024년|")
	expectRefusals(t, map[string]func(){`charts.Chart.In: got "fr", want en`: func() { dates.In("fr") }})
}

func TestBandMadeByHandIsTranslated(t *testing.T) {
	title := func(s charts.Spread) string {
		line, _, _ := strings.Cut(charts.Band(s).In("ko").String(), "\n")
		return line
	}
	if got, want := title(bands{growth("a", 0.1, 3)}), title(wizardshark.Sweep{Boards: 2, Rounds: 3}.Run()); got != want || strings.Contains(got, "fish") {
		t.Errorf("got %q, want %q", got, want)
	}
}
