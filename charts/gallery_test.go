package charts_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/tests/testenv"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// bands is a Spread made by hand.
type bands []sim.Band

func (b bands) Bands(_, _ float64) []sim.Band { return b }

func growth(label string, rate float64, rounds int) sim.Band {
	b := sim.Band{Label: label, XTitle: "round", YTitle: "fish", Log10: true}
	for round := range rounds + 1 {
		x := float64(round)
		b.X, b.Median = append(b.X, x), append(b.Median, 1+rate*x)
		b.Low, b.High = append(b.Low, 0.5+0.8*rate*x), append(b.High, 1.2+1.1*rate*x)
	}
	return b
}

func stackedBars() *echarts.Bar {
	bar := echarts.NewBar().SetXAxis([]string{"first", "second", "third"})
	stack := echarts.WithBarChartOpts(opts.BarChart{Stack: "all"})
	bar.AddSeries("caught", []opts.BarData{{Value: 3}, {Value: 5}, {Value: -2}}, stack)
	bar.AddSeries("left", []opts.BarData{{Value: 4}, {Value: 1}, {Value: 6}}, stack)
	return bar.XYReversal()
}

// chartGallery returns a chart of every kind, with the awkward cases.
func chartGallery() []display.Displayer {
	tank := wizardshark.Sample(5)
	random := rand.New(rand.NewPCG(1, 2))
	var xs, ys []float64
	for range 400 {
		x := random.NormFloat64()
		xs, ys = append(xs, 1.5+x/10), append(ys, 40+9*x+5*random.NormFloat64())
	}
	pie := echarts.NewPie().AddSeries("verdicts", []opts.PieData{{Name: "AC", Value: 6}, {Name: "WA", Value: 3}, {Name: "TLE", Value: 1}})
	return append(tableGallery(),
		charts.Population(tank.Run(12)),
		charts.Population(tank.Run(170), tank.WithRules(wizardshark.Rules{}.WithSmell(5)).Run(170)).
			Title("마법사 상어와 복제: 라운드마다 남는 물고기의 수").Subtitle("냄새가 오래 남을 때").XLabel("라운드").YLabel("물고기").
			MarkY(math.MaxInt64, "int64").MarkX(100, "limit"),
		charts.Population(tank.Run(5000)).MarkY(math.MaxFloat64, "float64"),
		charts.Population(tank.Run(1200)),
		charts.SharkSize(babyshark.Sample(4).Run(), babyshark.Sample(5).Run()),
		charts.SharkSize(babyshark.Sample(1).Run()),
		charts.Band(bands{growth("judge", 0.18, 50), growth("smell=5", 0.12, 50)}),
		charts.Line([]float64{0, 0.5, 1, 1.5, 2}, []float64{1, -2, math.NaN(), 4, 3}, []int{0, 1, 2, 3, 5}).Title("Lines"),
		charts.Bar([]string{"하나", "two", "three"}, []int{12000, 30500, 8000}, []*big.Int{big.NewInt(9000), nil, big.NewInt(21000)}),
		charts.Scatter(xs, ys).XLabel("growth").YLabel("seconds"),
		charts.Histogram(xs).Title("Growth per round"),
		charts.Heatmap(babyshark.Sample(4).Distances()).Title("Distances"),
		charts.From(stackedBars().SetGlobalOptions(echarts.WithTitleOpts(opts.Title{Title: "By hand"}))),
		charts.From(pie).Title("Verdicts"),
	)
}

func show(t *testing.T, picture display.Displayer, options display.Options) display.Bundle {
	t.Helper()
	bundle, err := picture.Display(options)
	testenv.Must(t, err)
	return bundle
}

func form(t *testing.T, picture display.Displayer, mime string) string {
	t.Helper()
	return string(show(t, picture, display.Options{}).Forms[mime])
}

// pageOf returns a document that shows pictures.
func pageOf(t *testing.T, head string, pictures ...display.Displayer) string {
	t.Helper()
	var page strings.Builder
	page.WriteString(`<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">` + head)
	page.WriteString(`<body style="display:grid;grid-template-columns:repeat(auto-fill,minmax(min(720px,100%),1fr));gap:12px">`)
	for _, picture := range pictures {
		page.WriteString(form(t, picture, display.MIMEHTML))
	}
	return page.String()
}

// figureGallery returns a figure of every kind, with the awkward cases.
func figureGallery() []display.Displayer {
	run, sea := wizardshark.Sample(5).Run(170), babyshark.Sample(4)
	hunt := sea.Run()
	return []display.Displayer{
		charts.Board(run.Board(3)).Path(run.Round(3).Path),
		charts.Board(hunt.Board(14)).Path(hunt.Meal(15).Path).Title("아기 상어: 열다섯 번째 먹이를 찾아서"),
		charts.Phases(run, 4),
		charts.Phases(run, 170).Title("170번째 라운드").Captions("복제 마법", "물고기 이동", "상어 이동", "냄새가 사라진다", "복제 완료"),
		charts.Paths(run.Board(4)),
		charts.Paths(run.Board(169)),
		charts.Distances(hunt.Board(6)),
		charts.Diamond(),
		charts.Route(hunt),
		charts.Board(run.Board(170)),
		charts.Board(babyshark.Random(20, 1)),
		charts.Route(babyshark.Random(20, 3).WithRules(babyshark.Rules{}.WithStartSize(4)).Run()),
		charts.Board(babyshark.Random(200, 1)),
		charts.Board(wizardshark.Random(10, 1).Run(20).Board(20)),
		charts.Replay(wizardshark.Sample(5).Run(5)),
		charts.Replay(hunt).Title("Sample 4"),
		charts.Grid([][]int{{0, 1, -1}, {1, 2, math.MaxInt}}).Mark(0, 0, "시작").Icon(1, 1, charts.Shark).Title("거리"),
		charts.Row([]string{"S.#", "..E"}, charts.Population(run), hunt.Table().Head(3)),
	}
}
