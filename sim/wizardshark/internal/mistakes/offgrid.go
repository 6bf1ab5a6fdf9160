package mistakes

import (
	"github.com/sharkbook-go/sharkbook/sim"
)

// An offGrid is what becomes of a cell off the grid, when the shark steps there.
// It depends on the program's language and on the shape of its arrays.
type offGrid int

const (
	panics   offGrid = iota // a checked array of 4 by 4
	padded                  // a checked array of 5 by 5, whose row 0 and column 0 are unused
	wraps                   // Python's lists, in which index -1 is the last
	overlaps                // an unchecked array of 4 by 4, whose rows follow each other
	ignored                 // the program tests its indexes, or its array has room to spare
)

func (o offGrid) crashesAt(p sim.Pos) bool {
	least := 1
	switch o {
	case overlaps, ignored:
		return false
	case padded:
		least = 0
	case wraps:
		least = 1 - tankSide
	}
	return min(p.Row, p.Col) < least || max(p.Row, p.Col) > tankSide
}

// reaches returns the cell that indexing with p reads and writes.
func (o offGrid) reaches(p sim.Pos) sim.Pos {
	switch index := (p.Row-1)*tankSide + p.Col - 1; {
	case o == wraps:
		return sim.At((p.Row+tankSide-1)%tankSide+1, (p.Col+tankSide-1)%tankSide+1)
	case o == overlaps && index >= 0:
		return sim.At(index/tankSide+1, index%tankSide+1)
	}
	return p
}
