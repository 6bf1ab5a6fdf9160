package trace

import (
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Spec is what a problem supplies, so that the judge can find a solution's
// first wrong step. Steps count from 1, and step 0 is the start.
type Spec struct {
	// StepName formats the number of a step, as in "round %d".
	StepName i18n.Message
	// Expected says, in whole sentences, what a solution should print.
	Expected i18n.Phrase
	// GridName, RowsName and ColsName are the variables in the suggested lines of code.
	GridName, RowsName, ColsName string

	// States returns the right state at the start and after each step.
	States func(input string) []State
	// Describe says what happens in a step of the right run, or, for the step
	// after the last, why there is none. It may take several lines.
	Describe func(lang i18n.Lang, input string, step int) string

	// The rest are optional.

	// Plausible reports whether grids could be the states of a run, right or
	// wrong, that gave the answer. It tells the print of a solution that is always
	// wrong from a print of something else, such as distances.
	Plausible func(right []State, printed []Grid, answer int) bool
	// Unseen says, in a sentence, what else to look at if every frame is right and
	// the answer is not.
	Unseen i18n.Message
	// Shorter returns the input cut to fewer steps, for a problem whose input says
	// how many there are.
	Shorter func(input string, steps int) string
	// FirstStepIsWrong reports whether a wrong answer can only come from step 1.
	FirstStepIsWrong func(input string, answer int) bool
	// LostAnswer is the mistake of a solution that gets every step right, and
	// always prints 0.
	LostAnswer variant.Mistake
}

// A State is what a right solution prints after a step.
type State struct {
	Grid Grid
	// Answer is what the answer would be if the run ended here.
	Answer int
	// Allows, if not nil, reports whether a cell may hold a value other than Grid's.
	Allows func(at sim.Pos, value int) bool
	// Picture, if not nil, draws the state. Tile, if not nil, draws a cell of it that holds another value.
	Picture func(i18n.Lang) sim.Frame
	Tile    func(value int) sim.Tile
}

// Differences returns the cells, counted from 1, in which a printed grid is wrong, or which
// the right one does not have.
func (s State) Differences(printed Grid) (cells []sim.Pos) {
	for r, row := range printed {
		for c, value := range row {
			at, extra := sim.At(r+1, c+1), r >= len(s.Grid) || c >= len(s.Grid[r])
			if extra || value != s.Grid[r][c] && (s.Allows == nil || !s.Allows(at, value)) {
				cells = append(cells, at)
			}
		}
	}
	return cells
}

// Matches reports whether a printed grid is right.
func (s State) Matches(printed Grid) bool {
	return len(printed) == len(s.Grid) && len(printed[0]) == len(s.Grid[0]) && s.Differences(printed) == nil
}

// NewGrid returns a square grid of the values of cells, which count from 1.
func NewGrid(side int, value func(at sim.Pos) int) Grid {
	grid := make(Grid, side)
	for r := range grid {
		grid[r] = make([]int, side)
		for c := range grid[r] {
			grid[r][c] = value(sim.At(r+1, c+1))
		}
	}
	return grid
}
