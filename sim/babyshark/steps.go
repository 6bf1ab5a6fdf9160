package babyshark

// This file tells the right run to the checker, meal by meal: see trace.Spec.

import (
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/babyshark/internal/mistakes"
)

func traceSpec() *trace.Spec {
	return &trace.Spec{
		StepName: mistakes.StepName,
		Expected: i18n.Phrasef("After each meal, print the board to standard error: N rows of N numbers, with the shark as 9 or left out."),
		Unseen:   "A board does not show the way that the shark swims, so check its distances too.",
		GridName: "board", RowsName: "n", ColsName: "n",
		States: states, Plausible: plausible, FirstStepIsWrong: firstMealIsWrong, LostAnswer: mistakes.LosesTheTime(),
		Describe: func(lang i18n.Lang, input string, meal int) string {
			return describeMeal(lang, MustParse(input).Run(), meal)
		},
	}
}

func explain(lang i18n.Lang, input string) string {
	run := MustParse(input).Run()
	lines := lists.Of(run.Len()+2, func(meal int) string { return describeMeal(lang, run, meal) })
	return strings.Join(lines, "\n")
}

// describeMeal tells of a meal, of the start for 0, and of the end for any number after the last.
func describeMeal(lang i18n.Lang, run *Run, number int) string {
	switch {
	case number == 0:
		return lang.Sprintf("start: the shark is at %v, with size %d", run.start.Shark(), run.start.SharkSize())
	case number > run.Len() && run.Answer() == 1:
		return lang.Text("end: no smaller fish is within reach, after 1 second")
	case number > run.Len():
		return lang.Sprintf("end: no smaller fish is within reach, after %d seconds", run.Answer())
	}
	m := run.Meal(number)
	switch grows := m.SharkSize > run.Meal(number-1).SharkSize; {
	case grows && m.Distance == 1:
		return lang.Sprintf("meal %d: swims 1 cell and eats the %d at %v, at second %d; grows to %d", number, m.Fish, m.At, m.Time, m.SharkSize)
	case grows:
		return lang.Sprintf("meal %d: swims %d cells and eats the %d at %v, at second %d; grows to %d",
			number, m.Distance, m.Fish, m.At, m.Time, m.SharkSize)
	case m.Distance == 1:
		return lang.Sprintf("meal %d: swims 1 cell and eats the %d at %v, at second %d", number, m.Fish, m.At, m.Time)
	}
	return lang.Sprintf("meal %d: swims %d cells and eats the %d at %v, at second %d", number, m.Distance, m.Fish, m.At, m.Time)
}

// states lets the shark be left out. It also lets a 9 stay where the shark has
// been, since a right solution may treat that as an empty cell.
func states(input string) []trace.State {
	run := MustParse(input).Run()
	visitedAt := map[sim.Pos]int{}
	var all []trace.State
	for meal := range run.Len() + 1 {
		b := run.Board(meal)
		visitedAt[b.Shark()] = meal
		grid := trace.NewGrid(b.Size(), b.Fish)
		grid[b.Shark().Row-1][b.Shark().Col-1] = sharkMark
		all = append(all, trace.State{
			Grid: grid, Answer: run.Meal(meal).Time,
			Allows: func(at sim.Pos, value int) bool {
				when, visited := visitedAt[at]
				return visited && when <= meal && (value == 0 || value == sharkMark)
			},
			Picture: func(lang i18n.Lang) sim.Frame { return b.In(string(lang)).Frame() },
			Tile:    func(value int) sim.Tile { return printedTile(value, b.SharkSize()) },
		})
	}
	return all
}

// printedTile draws a number of a solution's print.
func printedTile(value, sharkSize int) sim.Tile {
	switch {
	case value == 0:
		return sim.Tile{}
	case value == sharkMark:
		return sim.Tile{Icon: sim.Shark}
	case value < 0 || value > largestFish:
		return sim.Tile{Text: strconv.Itoa(value)}
	}
	return fishTile(value, sharkSize)
}

// plausible reports whether each grid is the first board without some of its
// fish, and lacks at most one more than the grid before it.
func plausible(right []trace.State, printed []trace.Grid, _ int) bool {
	start, goneBefore := right[0].Grid, 0
	for _, grid := range printed {
		gone := 0
		for _, at := range right[0].Differences(grid) {
			if value := grid[at.Row-1][at.Col-1]; value != 0 && value != sharkMark {
				return false
			}
			if start[at.Row-1][at.Col-1] != 0 {
				gone++
			}
		}
		if gone > goneBefore+1 {
			return false
		}
		goneBefore = gone
	}
	return true
}

// firstMealIsWrong takes care with one right meal: too many seconds may come from
// a second meal that should not be, unless there is no second fish.
func firstMealIsWrong(input string, seconds int) bool {
	board := MustParse(input)
	switch run := board.Run(); run.Len() {
	case 0:
		return board.Population() > 0 && seconds > 0
	case 1:
		return board.Population() == 1 || seconds < run.Answer()
	}
	return false
}
