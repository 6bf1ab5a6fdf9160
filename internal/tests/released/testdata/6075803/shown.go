// Package shown uses each name that the manual of release 6075803 shows. It is compiled,
// and never run. A type that the manual does not name is reached through a call.
package shown

import (
	"context"
	"io"
	"math/big"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/judge"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// a gives an argument of a type, and is takes a result of one.
func a[T any]() (value T) { return }
func is[T any](T)         {}

func _(n int, x float64, s string, b bool, v any, err error) {
	// Package sim.
	is[sim.Pos](sim.At(n, n))
	is[sim.Direction](sim.Down)
	is[sim.Direction](sim.DownLeft)
	is[sim.Direction](sim.DownRight)
	is[sim.Direction](sim.Left)
	is[*sim.Table](sim.NewTable(v))
	is[sim.Direction](sim.Right)
	is[sim.Direction](sim.Up)
	is[sim.Direction](sim.UpLeft)
	is[sim.Direction](sim.UpRight)

	var simDirection sim.Direction
	s = simDirection.String()

	var simError sim.Error
	s = simError.Error()

	var simPos sim.Pos
	n = simPos.Row
	n = simPos.Col
	b = simPos.Inside(n)
	is[sim.Pos](simPos.Step(a[sim.Direction]()))
	s = simPos.String()

	var simTable sim.Table
	is[[]float64](simTable.Column(s))
	is[[]string](simTable.Columns())
	is[*sim.Table](simTable.Head(n))
	n = simTable.Len()
	is[*sim.Table](simTable.Reverse())
	is[error](simTable.Save(s))
	is[*sim.Table](simTable.Select(a[[]string]()...))
	is[*sim.Table](simTable.SortBy(s))
	s = simTable.String()
	is[*sim.Table](simTable.Tail(n))
	v = simTable.Value(n, s)
	is[*sim.Table](simTable.Where(s, v))
	is[error](simTable.WriteCSV(a[io.Writer]()))
	is[error](simTable.WriteJSON(a[io.Writer]()))

	// Package babyshark.
	is[babyshark.Board](babyshark.MustParse(s))
	is[babyshark.Board](babyshark.New(a[[][]int]()))
	var babyReader = babyshark.NewReader(a[io.Reader]())
	*new(babyshark.Board), err = babyshark.Parse(s)
	*new(babyshark.Rules), err = babyshark.ParseRules(s)
	is[babyshark.Board](babyshark.Random(n, n))
	is[babyshark.Board](babyshark.Sample(n))
	n = babyshark.Samples
	is[babyshark.Board](babyshark.SweepBoard(n, n, n))

	var babyBoard babyshark.Board
	var babyCandidate = babyBoard.Candidates()[0]
	is[[][]int](babyBoard.Distances())
	n = babyBoard.Eaten()
	n = babyBoard.Fish(a[sim.Pos]())
	s, err = babyBoard.Input()
	n = babyBoard.Population()
	is[babyshark.Rules](babyBoard.Rules())
	var babyRun = babyBoard.Run()
	babyRun, err = babyBoard.RunContext(a[context.Context]())
	is[sim.Pos](babyBoard.Shark())
	n = babyBoard.SharkSize()
	n = babyBoard.Size()
	n = babyBoard.Solve()
	n, err = babyBoard.SolveContext(a[context.Context]())
	s = babyBoard.String()
	is[babyshark.Board](babyBoard.WithRules(a[babyshark.Rules]()))

	_ = babyReader

	var babyRules babyshark.Rules
	s = babyRules.String()
	is[babyshark.Rules](babyRules.WithMealsToGrow(n))
	is[babyshark.Rules](babyRules.WithStartSize(n))
	is[babyshark.Rules](babyRules.WithTies(a[sim.Direction](), a[sim.Direction]()))

	var babySweep babyshark.Sweep
	n = babySweep.Boards
	n = babySweep.Seed
	n = babySweep.First
	n = babySweep.Size
	is[babyshark.Board](babySweep.Board)
	is[[]babyshark.Rules](babySweep.Rules)
	var babyResults = babySweep.Run()
	babyResults, err = babySweep.RunContext(a[context.Context]())
	is[error](babySweep.WriteCSV(a[io.Writer]()))
	is[error](babySweep.WriteCSVContext(a[context.Context](), a[io.Writer]()))

	is[sim.Pos](babyCandidate.At)
	n = babyCandidate.Fish
	n = babyCandidate.Distance

	n = babyRun.Answer()
	is[babyshark.Board](babyRun.Board(n))
	n = babyRun.Len()
	var babyMeal = babyRun.Meal(n)
	babyBoard, babyMeal, b = babyBoard.Step()
	babyMeal = babyRun.Meals()[0]
	n = babyRun.SharkSize(n)
	s = babyRun.String()
	is[*sim.Table](babyRun.Table())
	babyRun = babyRun.WithLabel(s)

	var simBand = babyResults.Bands(x, x)[0]
	is[babyshark.Board](babyResults.Board(n))
	is[[]float64](babyResults.Column(s))
	n = babyResults.Len()
	s = babyResults.String()
	is[*sim.Table](babyResults.Summary(s))
	is[*sim.Table](babyResults.Table())

	n = babyMeal.Time
	is[sim.Pos](babyMeal.At)
	n = babyMeal.Fish
	n = babyMeal.Distance
	n = babyMeal.SharkSize
	is[[]sim.Pos](babyMeal.Path)

	_ = simBand

	// Package wizardshark.
	var wizardPhase = wizardshark.Appear
	var wizardTurn = wizardshark.Clockwise
	wizardPhase = wizardshark.Copy
	wizardPhase = wizardshark.Fade
	wizardPhase = wizardshark.Hunt
	is[wizardshark.Board](wizardshark.MustParse(s))
	is[wizardshark.Board](wizardshark.New(n, a[sim.Pos](), a[[]wizardshark.Fish]()...))
	var wizardReader = wizardshark.NewReader(a[io.Reader]())
	*new(wizardshark.Board), err = wizardshark.Parse(s)
	*new(wizardshark.Rules), err = wizardshark.ParseRules(s)
	is[wizardshark.Board](wizardshark.Random(n, n))
	is[wizardshark.Board](wizardshark.Sample(n))
	n = wizardshark.Samples
	is[wizardshark.Board](wizardshark.SweepBoard(n, n, n))
	wizardPhase = wizardshark.Swim

	s = wizardPhase.String()

	var wizardBoard wizardshark.Board
	var wizardCandidate = wizardBoard.Candidates()[0]
	is[*big.Int](wizardBoard.Facing(a[sim.Pos](), a[sim.Direction]()))
	is[*big.Int](wizardBoard.Fish(a[sim.Pos]()))
	s, err = wizardBoard.Input()
	is[*big.Int](wizardBoard.Population())
	n = wizardBoard.Rounds()
	is[wizardshark.Rules](wizardBoard.Rules())
	var wizardRun = wizardBoard.Run(n)
	wizardRun, err = wizardBoard.RunContext(a[context.Context](), n)
	is[sim.Pos](wizardBoard.Shark())
	n = wizardBoard.Size()
	n = wizardBoard.Smell(a[sim.Pos]())
	is[*big.Int](wizardBoard.Solve())
	*new(*big.Int), err = wizardBoard.SolveContext(a[context.Context]())
	s = wizardBoard.String()
	is[wizardshark.Board](wizardBoard.WithRounds(n))
	is[wizardshark.Board](wizardBoard.WithRules(a[wizardshark.Rules]()))

	s = wizardTurn.String()

	var wizardFish wizardshark.Fish
	n = wizardFish.Row
	n = wizardFish.Col
	is[sim.Direction](wizardFish.Dir)

	_ = wizardReader

	var wizardRules wizardshark.Rules
	n = wizardRules.Size()
	n = wizardRules.Smell()
	n = wizardRules.Steps()
	s = wizardRules.String()
	is[wizardshark.Rules](wizardRules.WithSize(n))
	is[wizardshark.Rules](wizardRules.WithSmell(n))
	is[wizardshark.Rules](wizardRules.WithSteps(n))
	is[wizardshark.Rules](wizardRules.WithTurn(wizardTurn))

	var wizardSweep wizardshark.Sweep
	n = wizardSweep.Boards
	n = wizardSweep.Seed
	n = wizardSweep.First
	n = wizardSweep.Size
	is[wizardshark.Board](wizardSweep.Board)
	is[[]wizardshark.Rules](wizardSweep.Rules)
	n = wizardSweep.Rounds
	var wizardResults = wizardSweep.Run()
	wizardResults, err = wizardSweep.RunContext(a[context.Context]())
	is[error](wizardSweep.WriteCSV(a[io.Writer]()))
	is[error](wizardSweep.WriteCSVContext(a[context.Context](), a[io.Writer]()))

	is[[]sim.Direction](wizardCandidate.Steps)
	is[[]sim.Pos](wizardCandidate.Path)
	b = wizardCandidate.OnGrid
	is[*big.Int](wizardCandidate.Catch)

	is[*big.Int](wizardRun.Answer())
	is[wizardshark.Board](wizardRun.Board(n))
	n = wizardRun.Len()
	is[wizardshark.Board](wizardRun.Phase(n, wizardPhase))
	is[*big.Int](wizardRun.Population(n))
	var wizardRound = wizardRun.Round(n)
	wizardBoard, wizardRound = wizardBoard.Step()
	s = wizardRun.String()
	is[*sim.Table](wizardRun.Table())
	wizardRun = wizardRun.WithLabel(s)

	simBand = wizardResults.Bands(x, x)[0]
	is[wizardshark.Board](wizardResults.Board(n))
	is[[]float64](wizardResults.Column(s))
	n = wizardResults.Len()
	s = wizardResults.String()
	is[*sim.Table](wizardResults.Summary(s))
	is[*sim.Table](wizardResults.Table())

	is[*big.Int](wizardRound.Population)
	is[*big.Int](wizardRound.Catch)
	is[[]sim.Direction](wizardRound.Steps)
	is[[]sim.Pos](wizardRound.Path)

	// Package judge.
	var judgeVerdict = judge.AC
	judgeVerdict = judge.CE
	var judgeReport = judge.Check(s, a[func(input string) string]())
	judgeVerdict = judge.RE
	judgeVerdict = judge.TLE
	judgeVerdict = judge.WA

	_ = judgeVerdict

	judgeVerdict = judgeReport.Verdict
	var judgeTrial = judgeReport.Smallest
	var judgeMistake = judgeReport.Mistake
	s = judgeReport.String()

	s = judgeTrial.Input

	s = judgeMistake.Name

	// Package charts.
	var chartsChart = charts.Bar(a[[]any]()...)
	chartsChart = charts.Band(babyResults, wizardResults)
	is[*charts.Figure](charts.Board(v))
	is[*charts.Figure](charts.Diamond())
	is[*charts.Figure](charts.Distances(a[babyshark.Board]()))
	chartsChart = charts.From(v)
	chartsChart = charts.Heatmap(v)
	chartsChart = charts.Histogram(v, a[[]int]()...)
	chartsChart = charts.Line(a[[]any]()...)
	is[*charts.Figure](charts.Paths(a[wizardshark.Board]()))
	is[*charts.Figure](charts.Phases(wizardRun, n))
	chartsChart = charts.Population(wizardRun)
	var chartsAnimation = charts.Replay(v)
	is[*charts.Figure](charts.Route(babyRun))
	is[*charts.Figure](charts.Row(a[[]any]()...))
	chartsChart = charts.Scatter(a[[]any]()...)
	chartsChart = charts.SharkSize(babyRun)

	chartsChart = chartsChart.Alt(s)
	is[*echarts.RectChart](chartsChart.ECharts())
	chartsChart = chartsChart.LogY(b)
	chartsChart = chartsChart.MarkX(v, s)
	chartsChart = chartsChart.MarkY(v, s)
	chartsChart = chartsChart.Names(a[[]string]()...)
	is[error](chartsChart.Save(s))
	chartsChart = chartsChart.Size(n, n)
	s = chartsChart.String()
	chartsChart = chartsChart.Subtitle(s)
	chartsChart = chartsChart.Title(s)
	chartsChart = chartsChart.XLabel(s)
	chartsChart = chartsChart.YLabel(s)

	var chartsFigure charts.Figure
	is[*charts.Figure](chartsFigure.Alt(s))
	is[*charts.Figure](chartsFigure.Captions(a[[]string]()...))
	is[*charts.Figure](chartsFigure.Key(a[[]string]()...))
	is[*charts.Figure](chartsFigure.Path(a[[]sim.Pos]()))
	is[error](chartsFigure.Save(s))
	s = chartsFigure.String()
	is[*charts.Figure](chartsFigure.Title(s))

	chartsAnimation = chartsAnimation.Alt(s)
	chartsAnimation = chartsAnimation.Between(n, n)
	chartsAnimation = chartsAnimation.CaptionFunc(a[func(n int, phase int) string]())
	chartsAnimation = chartsAnimation.Key(a[[]string]()...)
	is[error](chartsAnimation.Save(s))
	s = chartsAnimation.String()
	chartsAnimation = chartsAnimation.Title(s)

	// Package display.
	display.Clear()
	display.HTML(s)
	display.Image(a[[]byte](), s)
	s = display.MIMEText
	display.Markdown(s)
	display.Show(a[[]any]()...)
	display.Update(s, v)
	display.UpdateHTML(s, s)
	display.UpdateMarkdown(s, s)

	var displayBundle display.Bundle
	is[map[string][]byte](displayBundle.Forms)
	s = displayBundle.Alt

	var displayData display.Data
	is[[]byte](displayData.Forms[s])

	var displayDisplayer display.Displayer
	displayDisplayer = a[interface {
		Display(display.Options) (display.Bundle, error)
	}]()
	*new(display.Bundle), err = displayDisplayer.Display(a[display.Options]())

	var displayOptions display.Options
	_ = displayOptions

	var displayOutput display.Output
	_ = displayOutput

	// Package kernel.
	*new(*kernel.Session), err = kernel.NewSession(a[kernel.Options]())

	var kernelCell kernel.Cell
	s = kernelCell.Source

	var kernelOptions kernel.Options
	_ = kernelOptions

	var kernelSession kernel.Session
	is[error](kernelSession.Close())
	is[error](kernelSession.Execute(a[context.Context](), a[kernel.Cell](), a[func(display.Output)]()))
}
