package grid

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
	"github.com/sharkbook-go/sharkbook/sim"
)

// This file finds the part of a grid to draw: the one that the user chose, or else the used
// corner of an array that is far larger than its board.

// WithCrop returns a grid of which only an area is drawn.
func (g Grid) WithCrop(area sim.Area) (Grid, error) {
	if err := g.Bounds.CheckArea(area); err != nil {
		return g, err
	}
	g.rest.Crop, g.rest.Padded, g.rest.Text, g.rest.Alt = &area, false, "", ""
	g.cropped = g.findCropped()
	return g, nil
}

func (g Grid) findCropped() (indexes []uint32) {
	a, origin := g.rest.Crop, g.rest.Origin
	if a == nil {
		return nil
	}
	for _, row := range g.rows[a.First.Row-origin : a.Last.Row-origin+1] {
		indexes = append(indexes, row[min(a.First.Col-origin, len(row)):min(a.Last.Col-origin+1, len(row))]...)
	}
	slices.Sort(indexes)
	return slices.Clone(slices.Compact(indexes))
}

// unused is the used corner of a grid whose cells are all alike.
var unused = sim.At(-1, -1)

// Unused reports whether the grid is a large array whose cells are all alike.
func (g Grid) Unused() bool { return g.used == unused }

func (g Grid) findUsed() sim.Pos {
	if !g.rest.Padded || slices.ContainsFunc(g.rows, func(row []uint32) bool { return len(row) < g.Bounds.Cols }) {
		return sim.At(g.Bounds.Rows-1, g.Bounds.Cols-1)
	}
	used, filler := unused, g.rows[g.Bounds.Rows-1][g.Bounds.Cols-1]
	for r, row := range g.rows {
		for c, i := range row {
			if i != filler {
				used = farthest(used, sim.At(r, c))
			}
		}
	}
	return used
}

// Reaching returns the grid with a used corner that takes in a cell, if it has that cell.
func (g Grid) Reaching(at sim.Pos) Grid {
	if g.Bounds.Holds(at) {
		g.used = farthest(g.used, sim.At(at.Row-g.rest.Origin, at.Col-g.rest.Origin))
	}
	return g
}

func farthest(a, b sim.Pos) sim.Pos { return sim.At(max(a.Row, b.Row), max(a.Col, b.Col)) }

// corner returns the last row and column, from 0, that have a value, an edit or a path.
func (g Grid) corner() sim.Pos {
	last := g.used
	for _, e := range g.edits {
		last = farthest(last, sim.At(e.row, e.col))
	}
	for _, at := range slices.Concat(g.rest.Paths...) {
		last = farthest(last, sim.At(at.Row-g.rest.Origin, at.Col-g.rest.Origin))
	}
	return last
}

// corners holds the used corner that the grids of each size share.
type corners map[board.Bounds]sim.Pos

func (c corners) include(g Grid) {
	if g.rest.Crop != nil {
		return
	}
	last := g.corner()
	if other, ok := c[g.Bounds]; ok {
		last = farthest(last, other)
	}
	c[g.Bounds] = last
}

// crop returns the part of a frame to draw, or nil for all. A corner is drawn only if it is far
// smaller than the whole, or if it alone has room for the texts.
func (c corners) crop(whole board.Bounds, f sim.Frame) *sim.Area {
	last, ok := c[whole]
	if f.Crop != nil || !f.Padded || !ok || last == unused {
		return f.Crop
	}
	area := &sim.Area{First: whole.First, Last: sim.At(f.Origin+last.Row, f.Origin+last.Col)}
	if corner := whole.Cropped(area); 2*corner.LongerSide() <= whole.LongerSide() || corner.Detailed() && !whole.Detailed() {
		return area
	}
	return nil
}

// Shown returns the cells that are drawn of the grid by itself.
func (g Grid) Shown() board.Bounds {
	own := corners{}
	own.include(g)
	return g.Bounds.Cropped(own.crop(g.Bounds, g.rest))
}

// shown returns the cells that are drawn of one of the scale's grids.
func (s *Scale) shown(g Grid) board.Bounds { return g.Bounds.Cropped(s.crop(g.Bounds, g.rest)) }

// IncludeCorner widens the used corner to that of a frame which passes [board.Check].
func (s *Scale) IncludeCorner(f sim.Frame) {
	if f.Padded {
		g, _ := FromFrame(f)
		s.include(g)
	}
}

// Crop returns the part of a frame to draw, or nil for all.
func (s *Scale) Crop(f sim.Frame) *sim.Area { return s.crop(board.BoundsOf(f), f) }
