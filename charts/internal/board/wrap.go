package board

import (
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/sim"
)

// This file finds the parts of a path that are drawn. A path breaks where it wraps around
// an edge, and where it leaves a cropped grid.

// edges are those around which a path may wrap.
type edges struct {
	Bounds
	padded bool // the board may start in the second row and column
	always bool // see [sim.Frame.Wraps]
}

func edgesOf(f sim.Frame) edges {
	if f.Padded {
		return edges{shownOf(f), true, f.Wraps}
	}
	return edges{BoundsOf(f), false, f.Wraps}
}

// around returns a step as a move to a neighbour, if it is one once opposite edges are joined.
func (e edges) around(from, to sim.Pos) (move sim.Pos, ok bool) {
	along := func(from, to, first, last int) (int, bool) {
		switch low, high := min(from, to), max(from, to); {
		case high-low <= 1:
			return to - from, true
		case high == last && (low == first || e.padded && low == first+1):
			return (from - to) / (high - low), true
		}
		return 0, false
	}
	down, rowOK := along(from.Row, to.Row, e.First.Row, e.Last().Row)
	right, colOK := along(from.Col, to.Col, e.First.Col, e.Last().Col)
	return sim.At(down, right), rowOK && colOK
}

// A step is a move of a path. If it wraps, from plus move is off the board.
type step struct{ from, to, move sim.Pos }

func (s step) wraps() bool { return s.move != sim.At(s.to.Row-s.from.Row, s.to.Col-s.from.Col) }

// stepsOf returns the moves of a path.
func (e edges) stepsOf(path []sim.Pos) []step {
	var straight, wrapped []step
	walks, jumps := false, false
	for i := 1; i < len(path); i++ {
		from, to := path[i-1], path[i]
		if from == to {
			continue
		}
		s := step{from, to, sim.At(to.Row-from.Row, to.Col-from.Col)}
		straight = append(straight, s)
		if move, ok := e.around(from, to); ok {
			walks, s.move = walks || move == s.move, move
		} else {
			jumps = true
		}
		wrapped = append(wrapped, s)
	}
	if e.always || walks && !jumps {
		return wrapped
	}
	return straight
}

// segments returns the ends of the lines that stand for a step: one, or two if it wraps, or
// none if it is out of view.
func (g canvas) segments(s step) (lines [][2]scene.Point) {
	from, to := g.centre(s.from), g.centre(s.to)
	whole := [][2]scene.Point{{from, to}}
	if s.wraps() {
		dx, dy := float64(s.move.Col)*g.pitch.X/2, float64(s.move.Row)*g.pitch.Y/2
		whole = [][2]scene.Point{{from, from.Add(dx, dy)}, {to.Add(-dx, -dy), to}}
	}
	for _, line := range whole {
		if line, ok := g.clip(line); ok {
			lines = append(lines, line)
		}
	}
	return lines
}

// clip returns the part of a line that is over the cells, if some is.
func (g canvas) clip(line [2]scene.Point) ([2]scene.Point, bool) {
	const slack = 1e-6 // for a line that ends on an edge
	a, b, start, end := line[0], line[1], 0.0, 1.0
	for _, axis := range [][3]float64{{a.X, b.X, g.Width + slack}, {a.Y, b.Y, g.Height + slack}} {
		from, length, low, high := axis[0], axis[1]-axis[0], g.corner-slack, axis[2]
		if length != 0 {
			enters, leaves := (low-from)/length, (high-from)/length
			start, end = max(start, min(enters, leaves)), min(end, max(enters, leaves))
		} else if from < low || from > high {
			return line, false
		}
	}
	if start > 0 {
		line[0] = a.Add(start*(b.X-a.X), start*(b.Y-a.Y))
	}
	if end < 1 {
		line[1] = a.Add(end*(b.X-a.X), end*(b.Y-a.Y))
	}
	return line, end-start > 1e-4
}

// through returns the unbroken lines of a path, shifted by some lanes.
func (g canvas) through(path []sim.Pos, lanes float64) (lines [][]scene.Point) {
	shift := lanes * 0.11 * g.cell
	for _, s := range g.edges.stepsOf(path) {
		for _, ends := range g.segments(s) {
			from, to := ends[0].Add(shift, shift), ends[1].Add(shift, shift)
			if n := len(lines) - 1; n >= 0 && lines[n][len(lines[n])-1] == from {
				lines[n] = append(lines[n], to)
			} else {
				lines = append(lines, []scene.Point{from, to})
			}
		}
	}
	return lines
}
