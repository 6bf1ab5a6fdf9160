package judge

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Rand makes the choices of one random input. Ranges include both their ends.
//
// A failing input shrinks towards the numbers nearest to 0, the first of a Pick and a false
// Chance. If a size is lowered, any items can go from a list, and any rows and columns from
// a grid. That works best for those made by the methods here, and also for plain loops.
type Rand choice.Source

// NewRand returns the choices of the input that a check calls random-SEED-NUMBER.
func NewRand(seed, number int) *Rand { return (*Rand)(choice.New(seed, number)) }

func (r *Rand) source() *choice.Source { return (*choice.Source)(r) }

// Int returns a number from low to high. Some inputs favour the ends of the range, or
// a few small values, so that ties and limits come up.
func (r *Rand) Int(low, high int) int {
	requireRange("Int", low, high)
	return r.source().Int(low, high)
}

// Size is [Rand.Int] for how many there are of something, such as rows or rounds. It is near
// low in most inputs, which keeps a check quick. In 1 input of 50, every size is high.
func (r *Rand) Size(low, high int) int {
	requireRange("Size", low, high)
	return r.source().Size(low, high)
}

// Fill is [Rand.Int] for a size that should often be large, such as how many cells of a grid are
// taken. It is high in the inputs in which every [Rand.Size] is.
func (r *Rand) Fill(low, high int) int {
	requireRange("Fill", low, high)
	return r.source().Fill(low, high)
}

// Chance returns true so many times in 100.
func (r *Rand) Chance(percent int) bool {
	validate.Require(validate.Range("Rand.Chance: the percentage", percent, 0, 100))
	return r.source().Chance(percent)
}

// Pick returns one of the values, each with the same chance. Put the simplest first.
func (r *Rand) Pick(values ...int) int {
	if len(values) == 0 {
		panic(validate.Errorf("Rand.Pick: there is nothing to pick from"))
	}
	return values[r.source().Index(len(values))]
}

// maxItems bounds a list or a grid.
const maxItems = 10_000_000

// Ints returns count numbers, each as [Rand.Int] would.
func (r *Rand) Ints(count, low, high int) []int {
	requireCount("Ints", count, maxItems)
	numbers := make([]int, count)
	r.source().Block(count, 1, func(i, _ int) { numbers[i] = r.Int(low, high) })
	return numbers
}

// Distinct returns count different numbers from low to high, in any order.
// Distinct(n, 1, n) is a permutation.
func (r *Rand) Distinct(count, low, high int) []int {
	if count != 0 {
		requireRange("Distinct", low, high)
		requireCount("Distinct", count, int(min(uint64(high-low), maxItems-1))+1)
	}
	return r.source().Distinct(count, low, high)
}

// Cells returns count different cells of a grid, whose rows and columns count from 1.
func (r *Rand) Cells(count, rows, cols int) []sim.Pos {
	requireCount("Cells", min(rows, cols), 1<<30)
	requireCount("Cells", count, min(rows*cols, maxItems))
	cells := make([]sim.Pos, count)
	for i, cell := range r.source().Cells(count, rows, cols) {
		cells[i] = sim.At(cell[0], cell[1])
	}
	return cells
}

// Grid returns a grid of what cell returns for each row and column, which count from 0.
// [Format] writes it.
func (r *Rand) Grid(rows, cols int, cell func(row, col int) int) [][]int {
	requireCount("Grid", rows, maxItems)
	requireCount("Grid", cols, maxItems/max(rows, 1))
	grid := make([][]int, rows)
	for row := range grid {
		grid[row] = make([]int, cols)
	}
	r.source().Block(rows, cols, func(row, col int) { grid[row][col] = cell(row, col) })
	return grid
}

// Lines returns what line returns for each number below count, each ended by a newline.
func (r *Rand) Lines(count int, line func(i int) string) string {
	requireCount("Lines", count, maxItems)
	var text strings.Builder
	r.source().Block(count, 1, func(i, _ int) { text.WriteString(strings.TrimSuffix(line(i), "\n") + "\n") })
	return text.String()
}

func requireRange(method string, low, high int) {
	if low > high {
		panic(validate.Errorf("Rand.%s: there is no number from %d to %d", method, low, high))
	}
}

func requireCount(method string, count, most int) {
	validate.Require(validate.Range("Rand."+method+": the count", count, 0, most))
}
