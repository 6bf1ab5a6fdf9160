package charts

// Only the files whose names start with "sharks", here and in package board, know a problem.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/charts/internal/film"
	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

func titled(title i18n.Phrase, panes ...film.Pane) *Figure {
	return &Figure{film.Figure{Settings: film.Settings{Title: title}, Panes: panes}}
}

// Phases draws the five phases of one round of Wizard Shark, side by side.
// Rounds count from 1.
func Phases(run *wizardshark.Run, round int) *Figure {
	if run == nil {
		plot.Refuse("Phases", "the run is nil")
	}
	if round < 1 || round > run.Len() {
		plot.Refuse("Phases", "there is no round %d in a run of %s, which count from 1", round, text.Count(run.Len(), "round"))
	}
	frames := run.Story().(problem.PhasedReplay).Phases(round)
	for i := range frames {
		frames[i].Caption = fmt.Sprintf("%d. %s", i+1, text.Capitalize(frames[i].Caption))
	}
	return titled(i18n.Phrasef("Round %d", round), Row(frames).figure.Panes...)
}

// Paths draws the paths that the shark considers in the next round of a Wizard
// Shark board, each with its catch, beside the board once the fish have swum.
// For round n of a run, give it run.Board(n-1).
func Paths(b wizardshark.Board) *Figure {
	var all []board.Choice
	var chosen wizardshark.Candidate
	for _, c := range b.Candidates() {
		if all = append(all, board.Choice{Steps: c.Steps, Score: c.Catch, Allowed: c.OnGrid, Chosen: c.Chosen}); c.Chosen {
			chosen = c
		}
	}
	shown, caption := all, i18n.Phrasef("The %d paths in order, with their catches", len(all))
	if len(all) > board.MaxChoices {
		shown = board.Best(all)
		caption = i18n.Phrasef("The best %d of %d paths, in order", len(shown), len(all))
	}
	steps := i18n.Phrase(func(lang i18n.Lang) string {
		return cmp.Or(problem.SpellSteps(chosen.Steps...).In(lang), lang.Text("no step"))
	})
	swum := Board(b.Run(1).Phase(1, wizardshark.Swim)).Path(chosen.Path).figure.Panes[0]
	swum.Caption = i18n.Phrasef("After the fish swim: %s wins", steps)
	return titled(i18n.Phrasef("The shark's choice"), swum, film.Diagram(caption, board.Bounds{}, func(lang i18n.Lang) board.Panel {
		p := board.Choices(lang, shown)
		p.Alt = lang.Sprintf("Of %d paths, the shark takes %s, and catches %s fish.", len(all), steps, number.Rounded(chosen.Catch))
		return p
	}))
}

// Distances draws how far the shark is from each cell of a Baby Shark board,
// beside the fish that it can eat, numbered in order of priority.
func Distances(b babyshark.Board) *Figure {
	rows, frame, farthest := b.Distances(), b.Frame(), 0
	for _, row := range rows {
		farthest = max(farthest, slices.Max(row))
	}
	distances := film.Diagram(i18n.Phrasef("Seconds to reach each cell"), board.BoundsOf(frame), func(lang i18n.Lang) board.Panel {
		p := board.Distances(lang, frame, rows, farthest)
		p.Alt = lang.Sprintf("From %v, the farthest cell that the shark can reach is %d seconds away.", b.Shark(), farthest)
		return p
	})
	ranking := film.Diagram(i18n.Phrasef("Fish to eat, by distance and then by place"), board.BoundsOf(frame), func(lang i18n.Lang) board.Panel {
		return priorities(lang, b, frame)
	})
	return titled(i18n.Phrasef("Choosing the next meal"), distances, ranking)
}

// priorities numbers the fish that the shark can eat, and shows the path to the first.
func priorities(lang i18n.Lang, b babyshark.Board, frame sim.Frame) board.Panel {
	const maxListed = 12
	var places []sim.Pos
	var listing string
	for i, c := range b.Candidates() {
		if places = append(places, c.At); i < maxListed {
			listing += "\n" + lang.Sprintf("%d. size %d at %v, distance %d", i+1, c.Fish, c.At, c.Distance)
		}
	}
	if len(places) > maxListed {
		listing += "\n" + lang.Sprintf("and %d more", len(places)-maxListed)
	}
	p := board.Ranking(lang, frame, places)
	p.Alt, p.Text = lang.Text("It can reach no fish to eat."), p.Text+listing
	if _, meal, ok := b.Step(); ok {
		p.Alt = lang.Sprintf("In order of priority, it can eat the fish at %s.", text.List(places))
		p = p.WithPath(lang, meal.Path)
	}
	return p
}

// Route draws a whole hunt of Baby Shark, with its meals numbered.
func Route(run *babyshark.Run) *Figure {
	if run == nil {
		plot.Refuse("Route", "the run is nil")
	}
	start := run.Board(0)
	route := board.Route{Frame: start.Frame(), Leg: func(meal int) []sim.Pos { return run.Meal(meal).Path }}
	route.Stops = lists.Map(run.Meals(), func(m babyshark.Meal) sim.Pos { return m.At })
	caption := i18n.Phrase(func(lang i18n.Lang) string {
		return lang.Sprintf("%s in %s", lang.Count(run.Len(), "%d meal", "%d meals"), lang.Count(run.Answer(), "%d second", "%d seconds"))
	})
	return titled(i18n.Phrasef("The shark's route"), film.Diagram(caption, board.BoundsOf(route.Frame), func(lang i18n.Lang) board.Panel {
		p := route.Panel(lang)
		p.Alt = lang.Sprintf("The route from %v: %s.", start.Shark(), caption)
		if run.Len() > 0 {
			p.Alt += " " + lang.Sprintf("The meals are at %s.", text.List(route.Stops))
		}
		return p
	}))
}

// Diamond draws the eight cells two steps from a baby shark, numbered by the
// judge's priority, beside the order in which a breadth-first search meets them.
func Diamond() *Figure {
	shark := sim.At(3, 3)
	met := []sim.Pos{shark}
	for i := range 5 { // the shark's cell and its four neighbours
		for _, d := range []sim.Direction{sim.Up, sim.Left, sim.Right, sim.Down} {
			if next := met[i].Step(d); !slices.Contains(met, next) {
				met = append(met, next)
			}
		}
	}
	met = met[5:]
	preferred := slices.SortedFunc(slices.Values(met), func(a, b sim.Pos) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	bounds := board.Bounds{Rows: 5, Cols: 5, First: sim.At(1, 1)}
	pane := func(caption i18n.Phrase, order, other []sim.Pos) film.Pane {
		return film.Diagram(caption, bounds, func(lang i18n.Lang) board.Panel {
			p := board.Order(lang, bounds, shark, order, other)
			p.Alt = caption(lang) + ": " + text.List(order).In(lang) + "."
			return p
		})
	}
	return titled(i18n.Phrasef("The cells at distance 2"),
		pane(i18n.Phrasef("By priority: top-most, then left-most"), preferred, met),
		pane(i18n.Phrasef("As BFS meets them: up, left, right, down"), met, preferred),
	)
}
