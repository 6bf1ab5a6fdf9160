package charts

// This file and sharks_charts.go hold the names that mention the two sharks.
// Nothing else in the package knows a problem.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark"
	"github.com/sharkbook-go/sharkbook/sim/wizardshark"
)

// Phases draws the five phases of one round of Wizard Shark, side by side.
// Rounds count from 1.
func Phases(run *wizardshark.Run, round int) *Figure {
	if run == nil {
		refuse("Phases", "the run is nil")
	}
	if round < 1 || round > run.Len() {
		refuse("Phases", "there is no round %d in a run of %s, which count from 1", round, text.Count(run.Len(), "round"))
	}
	frames := run.Story().(problem.PhasedReplay).Phases(round)
	for i := range frames {
		frames[i].Caption = fmt.Sprintf("%d. %s", i+1, capitalize(frames[i].Caption))
	}
	return Row(frames).Title(i18n.Sprintf("Round %d", round))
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
	shown, caption := all, i18n.Sprintf("The %d paths in order, with their catches", len(all))
	if len(all) > board.MaxChoices {
		shown = board.Best(all)
		caption = i18n.Sprintf("The best %d of %d paths, in order", len(shown), len(all))
	}
	choices := board.Choices(shown, i18n.Text("chosen"), i18n.Text("catches fish"), i18n.Text("leaves the grid"))
	choices.Caption = caption
	choices.Alt = i18n.Sprintf("Of %d paths, the shark takes %s, and catches %s fish.", len(all), spellSteps(chosen.Steps), number.Rounded(chosen.Catch))

	f := Board(b.Run(1).Phase(1, wizardshark.Swim)).Path(chosen.Path).Captions(i18n.Sprintf("After the fish swim: %s wins", spellSteps(chosen.Steps)))
	return Row(f, diagram("", choices)).Title(i18n.Text("The shark's choice"))
}

// spellSteps writes a path as in "up-up-left".
func spellSteps(steps []sim.Direction) string {
	return cmp.Or(problem.SpellSteps(steps...).In(i18n.Current()), i18n.Text("no step"))
}

// Distances draws how far the shark is from each cell of a Baby Shark board,
// beside the fish that it can eat, numbered in order of priority.
func Distances(b babyshark.Board) *Figure {
	rows, frame, farthest := b.Distances(), b.Frame(), 0
	for _, row := range rows {
		farthest = max(farthest, slices.Max(row))
	}
	distances := board.Distances(frame, rows, farthest)
	distances.Caption = i18n.Text("Seconds to reach each cell")
	distances.Alt = i18n.Sprintf("From %v, the farthest cell that the shark can reach is %d seconds away.", b.Shark(), farthest)
	return diagram(i18n.Text("Choosing the next meal"), distances, priorities(b, frame))
}

// priorities numbers the fish that the shark can eat, and shows the path to the first.
func priorities(b babyshark.Board, frame sim.Frame) board.Panel {
	const maxListed = 12
	var places []sim.Pos
	var listing string
	for i, c := range b.Candidates() {
		if places = append(places, c.At); i < maxListed {
			listing += "\n" + i18n.Sprintf("%d. size %d at %v, distance %d", i+1, c.Fish, c.At, c.Distance)
		}
	}
	if len(places) > maxListed {
		listing += "\n" + i18n.Sprintf("and %d more", len(places)-maxListed)
	}
	p := board.Ranking(frame, places, i18n.Text("priority"))
	p.Caption, p.Alt, p.Text = i18n.Text("Fish to eat, by distance and then by place"), i18n.Text("It can reach no fish to eat."), p.Text+listing
	if _, meal, ok := b.Step(); ok {
		p.Alt = i18n.Sprintf("In order of priority, it can eat the fish at %s.", text.List(places))
		p = p.WithPath(meal.Path)
	}
	return p
}

// Route draws a whole hunt of Baby Shark, with its meals numbered.
func Route(run *babyshark.Run) *Figure {
	if run == nil {
		refuse("Route", "the run is nil")
	}
	start := run.Board(0)
	route := board.Route{Frame: start.Frame(), Leg: func(meal int) []sim.Pos { return run.Meal(meal).Path }}
	for meal := 1; meal <= run.Len(); meal++ {
		route.Stops = append(route.Stops, run.Meal(meal).At)
	}
	p := route.Panel(i18n.Text("start"), i18n.Text("meal"), i18n.Text("never eaten"))
	p.Caption = i18n.Sprintf("%s in %s", i18n.Count(run.Len(), "%d meal", "%d meals"), i18n.Count(run.Answer(), "%d second", "%d seconds"))
	p.Alt = i18n.Sprintf("The route from %v: %s.", start.Shark(), p.Caption)
	if run.Len() > 0 {
		p.Alt += " " + i18n.Sprintf("The meals are at %s.", text.List(route.Stops))
	}
	return diagram(i18n.Text("The shark's route"), p)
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
	panel := func(caption string, order, other []sim.Pos) board.Panel {
		p := board.Order(board.Bounds{Rows: 5, Cols: 5, Origin: 1}, shark, order, other, i18n.Text("shark"), i18n.Text("where the two orders differ"))
		p.Caption, p.Alt = caption, caption+": "+text.List(order).In(i18n.Current())+"."
		return p
	}
	return diagram(i18n.Text("The cells at distance 2"),
		panel(i18n.Text("By priority: top-most, then left-most"), preferred, met),
		panel(i18n.Text("As BFS meets them: up, left, right, down"), met, preferred),
	)
}
