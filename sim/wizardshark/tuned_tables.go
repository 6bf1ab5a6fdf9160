package wizardshark

// This file holds the tables of the tuned engine. A cell is numbered row by
// row from 0, and a slot is 8 times a cell plus a direction, from 0.

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/sim"
)

const (
	maxCells = maxSize * maxSize
	maxSlots = 8 * maxCells
	// reach is more than the number of slots that a fish can swim past.
	reach = 256
	// noCell pads a path. No fish is ever there.
	noCell = maxCells
)

// A geometry is the rules on which the tables depend.
type geometry struct {
	size, steps int
	turn        Turn
}

func (b Board) geometry() geometry { return geometry{b.size, b.rules.Steps(), b.rules.turn} }

func (g geometry) cell(p sim.Pos) int { return (p.Row-1)*g.size + p.Col - 1 }

func (g geometry) pos(cell int) sim.Pos { return sim.At(cell/g.size+1, cell%g.size+1) }

// A moveTable says where the fish of a cell go. It is indexed by the 3×3 cells
// around it, as bits that are set where a fish may enter, and by direction. It
// holds the new slot, less the cell's first slot, plus reach.
type moveTable [1 << 9][8]uint16

func (g geometry) fillMoves(moves *moveTable) {
	for open := range moves {
		for d := range 8 {
			moves[open][d] = uint16(reach + d)
			dir := sim.Left + sim.Direction(d)
			for range 8 {
				if to := sim.At(0, 0).Step(dir); open>>(3*(to.Row+1)+to.Col+1)&1 != 0 {
					moves[open][d] = uint16(reach + 8*(to.Row*g.size+to.Col) + int(dir-sim.Left))
					break
				}
				dir = g.turn.apply(dir)
			}
		}
	}
}

// A path is a way for the shark to go.
type path struct {
	cells [maxSteps]uint16 // those that it enters, once each, then noCell
	end   uint16
	rank  uint16 // in dictionary order, as route takes it
}

// pathsFrom returns the paths that can be chosen from a cell, in dictionary
// order. A path over the same cells as an earlier one never can.
func (g geometry) pathsFrom(cell int) []path {
	var paths []path
	seen := make(map[[maxSteps]uint16]bool)
	for rank := range 1 << (2 * g.steps) {
		if p, onGrid := g.path(cell, rank); onGrid && !seen[p.cells] {
			seen[p.cells], paths = true, append(paths, p)
		}
	}
	return paths
}

// path returns the path of a rank from a cell, if it keeps to the grid.
func (g geometry) path(cell, rank int) (p path, onGrid bool) {
	_, route := route(g.pos(cell), rank, g.steps)
	if slices.ContainsFunc(route, func(p sim.Pos) bool { return !p.Inside(g.size) }) {
		return path{}, false
	}
	p = path{end: uint16(g.cell(route[g.steps])), rank: uint16(rank)}
	for i := range p.cells {
		p.cells[i] = noCell
		if i < g.steps && !slices.Contains(route[1:i+1], route[i+1]) {
			p.cells[i] = uint16(g.cell(route[i+1]))
		}
	}
	slices.Sort(p.cells[:])
	return p, true
}
