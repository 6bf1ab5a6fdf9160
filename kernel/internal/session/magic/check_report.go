package magic

import (
	"cmp"
	"slices"
	"strconv"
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
	if options.TextOnly {
		emit(display.Stream{Text: report.String() + "\n"})
		return nil
	}
	emit(display.Data{Bundle: summaryBundle(report)})
	if report.Steps == "" && len(report.Panes) == 0 {
		return nil
	}
	if report.Story != nil && report.Story.FrameAt(0).Tiles == nil { // It is all words.
		emit(display.Stream{Text: report.Steps + "\n"})
		return nil
	}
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
// the solution printed none. It opens at the first wrong step.
func replay(report *judge.Report, lang i18n.Lang) (display.Displayer, error) {
	if len(report.Panes) > 0 {
		return sideBySide(report.Panes, lang), nil
	}
	story := sim.Story(report.Story)
	if report.Story == nil {
		run, err := rightRun(report)
		if err != nil {
			return nil, err
		}
		story = shim.In(run, lang).Story()
	}
	animation := charts.Replay(story).In(string(lang)).Title(lang.Text("The right run"))
	if step, err := strconv.Atoi(report.Step); err == nil {
		animation.Bookmark(min(step, story.Len()-1))
	}
	return animation, nil
}

func sideBySide(steps []judge.Panes, lang i18n.Lang) *charts.Film {
	film := charts.NewFilm().In(string(lang)).Title(lang.Text("Your run beside the right one"))
	for _, panes := range steps {
		got, want := boardOf(panes.GotBoard, panes.Got), boardOf(panes.WantBoard, panes.Want)
		yours, right := lang.Text("yours"), lang.Text("right")
		switch {
		case got.Tiles == nil:
			yours, got = lang.Text("yours: no frame"), blankLike(want)
		case want.Tiles == nil:
			right, want = lang.Text("right: it has ended"), blankLike(got)
		}
		row := charts.Row(charts.Grid(got).In(string(lang)), charts.Grid(want).In(string(lang))).Captions(yours, right)
		if panes.FirstWrong {
			film.Add(row, lang.Sprintf("%s: the first wrong step", panes.Caption)).Bookmark()
		} else {
			film.Add(row, panes.Caption)
		}
	}
	return film
}

// boardOf returns a problem's own picture of a grid. If it has none, whole numbers are shaded, and # is a wall.
func boardOf(picture, grid sim.Frame) sim.Frame {
	if picture.Tiles != nil || grid.Tiles == nil {
		return picture
	}
	numbers, numeric := make([][]int, len(grid.Tiles)), true
	for r, row := range grid.Tiles {
		for _, tile := range row {
			n, err := strconv.Atoi(tile.Text)
			numbers[r], numeric = append(numbers[r], n), numeric && err == nil
		}
	}
	drawn := charts.Grid(numbers)
	if !numeric {
		drawn = charts.Grid(grid).TileFunc(func(r, c int) sim.Tile {
			text := grid.Tiles[r-grid.Origin][c-grid.Origin].Text
			return sim.Tile{Text: strings.Trim(text, "#"), Wall: text == "#"}
		})
	}
	picture = drawn.Frame()
	for r, row := range grid.Tiles {
		for c, tile := range row {
			picture.Tiles[r][c].Mark = tile.Mark
		}
	}
	picture.Origin, picture.Text, picture.Alt = grid.Origin, "", ""
	return picture
}

// blankLike returns a frame of the same shape, whose cells are greyed out.
func blankLike(f sim.Frame) sim.Frame {
	blank := sim.Frame{Origin: f.Origin, Crowded: f.Crowded}
	for _, row := range f.Tiles {
		blank.Tiles = append(blank.Tiles, slices.Repeat([]sim.Tile{{Color: sim.Gray}}, len(row)))
	}
	return blank
}

// rightRun plays the smallest failing input of a report.
func rightRun(report *judge.Report) (problem.Run, error) {
	p, form, _ := catalog.FindForm(report.Problem) // with no story, only a built-in problem has steps
	input := report.Smallest.Input
	if form.Read != nil {
		input = form.Read(input)
	}
	boards, err := p.Simulation.NewReader(strings.NewReader(input), "")
	if err != nil {
		return nil, err
	}
	board, err := boards.ReadSole()
	if err != nil {
		return nil, err
	}
	return board.Play(), nil
}
