package board

import (
	"iter"
	"strconv"

	"github.com/sharkbook-go/sharkbook/sim"
)

// Bounds are the cells of a grid.
type Bounds struct {
	Rows, Cols int
	First      sim.Pos // the top left one
}

// BoundsOf returns the least bounds that hold every tile of a frame.
func BoundsOf(f sim.Frame) Bounds {
	b := Bounds{Rows: len(f.Tiles), First: sim.At(f.Origin, f.Origin)}
	for _, row := range f.Tiles {
		b.Cols = max(b.Cols, len(row))
	}
	return b
}

// shownOf returns the cells of a frame that are drawn.
func shownOf(f sim.Frame) Bounds { return BoundsOf(f).Cropped(f.Crop) }

// Cropped returns the cells of an area, or all of them if that is nil.
func (b Bounds) Cropped(a *sim.Area) Bounds {
	if a == nil {
		return b
	}
	return Bounds{Rows: a.Last.Row - a.First.Row + 1, Cols: a.Last.Col - a.First.Col + 1, First: a.First}
}

// Cells returns the number of cells.
func (b Bounds) Cells() int { return b.Rows * b.Cols }

// Last returns the bottom right cell.
func (b Bounds) Last() sim.Pos { return sim.At(b.First.Row+b.Rows-1, b.First.Col+b.Cols-1) }

// Holds reports whether a position is one of the cells.
func (b Bounds) Holds(p sim.Pos) bool {
	last := b.Last()
	return b.First.Row <= p.Row && p.Row <= last.Row && b.First.Col <= p.Col && p.Col <= last.Col
}

// LongerSide returns the number of rows or of columns, whichever is greater.
func (b Bounds) LongerSide() int { return max(b.Rows, b.Cols) }

// Detailed reports whether the cells are large enough to draw in.
func (b Bounds) Detailed() bool { return b.LongerSide() <= maxDetailedSide }

// index returns the place of a cell in reading order.
func (b Bounds) index(p sim.Pos) int { return (p.Row-b.First.Row)*b.Cols + p.Col - b.First.Col }

// all yields the cells in reading order.
func (b Bounds) all() iter.Seq[sim.Pos] {
	return func(yield func(sim.Pos) bool) {
		for i := range b.Cells() {
			if !yield(sim.At(b.First.Row+i/b.Cols, b.First.Col+i%b.Cols)) {
				return
			}
		}
	}
}

// edge returns the room that the numbers take, above and left of the cells.
func (b Bounds) edge() float64 {
	return 6 + 6*float64(len(strconv.Itoa(max(b.Last().Row, b.Last().Col))))
}
