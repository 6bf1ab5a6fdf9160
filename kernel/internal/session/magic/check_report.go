package magic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// showReport emits a report. The run on a failing input becomes a replay, whose text
// form is the report's steps.
func showReport(report *judge.Report, lang i18n.Lang, options display.Options, emit func(display.Output)) error {
	if report.Steps == "" && len(report.Panes) == 0 || options.TextOnly {
		emit(display.Stream{Text: report.String() + "\n"})
		return nil
	}
	emit(display.Stream{Text: report.Summary() + "\n"})
	picture, err := replay(report, lang)
	if err != nil {
		return err
	}
	bundle, err := picture.Display(options)
	if err != nil {
		return err
	}
	bundle.Forms[display.MIMEText] = []byte(cmp.Or(report.Steps, lang.Text("Your run beside the right one")))
	emit(display.Data{Bundle: bundle})
	return nil
}

// replay plays the solution's run beside the right one, or the right one alone if
// the solution printed none.
func replay(report *judge.Report, lang i18n.Lang) (display.Displayer, error) {
	if len(report.Panes) == 0 && report.Story != nil {
		return charts.Replay(report.Story).In(string(lang)).Title(lang.Text("The right run")), nil
	}
	if len(report.Panes) == 0 {
		run, err := rightRun(report)
		if err != nil {
			return nil, err
		}
		return charts.Replay(shim.In(run, lang)).In(string(lang)).Title(lang.Text("The right run")), nil
	}
	film := charts.NewFilm().In(string(lang)).Title(lang.Text("Your run beside the right one"))
	for _, panes := range report.Panes {
		yours, right := lang.Text("yours"), lang.Text("right")
		switch {
		case panes.Got.Tiles == nil:
			yours, panes.Got = lang.Text("yours: no frame"), blankLike(panes.Want)
		case panes.Want.Tiles == nil:
			right, panes.Want = lang.Text("right: it has ended"), blankLike(panes.Got)
		}
		caption := panes.Caption
		if panes.FirstWrong {
			caption = lang.Sprintf("%s: the first wrong step", caption)
		}
		got, want := charts.Grid(panes.Got).In(string(lang)), charts.Grid(panes.Want).In(string(lang))
		film.Add(charts.Row(got, want).Captions(yours, right), caption)
	}
	return film, nil
}

// blankLike returns a frame of the same shape, whose cells are greyed out.
func blankLike(f sim.Frame) sim.Frame {
	blank := sim.Frame{Origin: f.Origin}
	for _, row := range f.Tiles {
		blank.Tiles = append(blank.Tiles, slices.Repeat([]sim.Tile{{Color: sim.Gray}}, len(row)))
	}
	return blank
}

// rightRun plays the smallest failing input of a report.
func rightRun(report *judge.Report) (problem.Run, error) {
	p, _ := catalog.Find(report.Problem) // with no story, only a built-in problem has steps
	boards, err := p.Simulation.NewReader(strings.NewReader(report.Smallest.Input), "")
	if err != nil {
		return nil, err
	}
	board, err := boards.ReadSole()
	if err != nil {
		return nil, err
	}
	return board.Play(), nil
}
