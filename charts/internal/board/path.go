package board

import (
	"cmp"
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim"
)

// WithPath returns the panel with one more path, which its text tells of too.
func (p Panel) WithPath(lang i18n.Lang, path []sim.Pos) Panel {
	p.Paths = append(slices.Clip(p.Paths), slices.Clone(path))
	p.Text += "\n" + lang.Sprintf("path: %s", text.List(path))
	p.Alt += " " + lang.Sprintf("A path runs through %s.", text.List(path))
	return p
}

func pathColor(i int) scene.Color {
	return []scene.Color{scene.Orange, scene.Purple, scene.Sky, scene.Green}[i%4]
}

func pathStyle(i int, width float64) scene.Style {
	return scene.Style{Stroke: pathColor(i), Width: width, Dashed: i%2 == 1}
}

// lane returns the shift of the nth line along one edge: none, then to each
// side in turn.
func lane(n int) float64 { return []float64{0, 1, -1, 2, -2}[n%5] }

// cellsCrossed returns the cells of a path, and those that it jumps over along a
// row, a column or a diagonal.
func (g canvas) cellsCrossed(path []sim.Pos) (cells []sim.Pos) {
	for _, s := range g.edges.stepsOf(path) {
		if down, right := s.move.Row, s.move.Col; !s.wraps() && (down == 0 || right == 0 || down == right || down == -right) {
			for at := s.from; at != s.to; at = sim.At(at.Row+cmp.Compare(down, 0), at.Col+cmp.Compare(right, 0)) {
				cells = append(cells, at)
			}
		}
		cells = append(cells, s.from, s.to)
	}
	return slices.DeleteFunc(cells, func(at sim.Pos) bool { return !g.Holds(at) })
}

// trails draws each path as an arrow, in a colour and a lane of its own.
func (g canvas) trails(paths [][]sim.Pos) {
	for i, path := range paths {
		g.trail(path, lane(i), 0.44, pathStyle(i, min(max(0.08*g.cell, 2), 4.5)))
	}
}

// trail draws a path as an arrow that stops some cells short of its end, or as several if it breaks.
func (g canvas) trail(path []sim.Pos, lanes, short float64, style scene.Style) {
	lines := g.through(path, lanes)
	for i, points := range lines {
		if n := len(points); i == len(lines)-1 && g.Holds(path[len(path)-1]) {
			last := math.Hypot(points[n-1].X-points[n-2].X, points[n-1].Y-points[n-2].Y)
			points[n-1] = towards(points[n-1], points[n-2], min(short*g.cell, 0.45*last))
		}
		drawTrail(g.Scene, points, style)
	}
}

// drawTrail draws a line that ends in an arrowhead.
func drawTrail(s *scene.Scene, points []scene.Point, style scene.Style) {
	n := len(points)
	tip, before := points[n-1], points[n-2]
	points[n-1] = towards(tip, before, 2*style.Width)
	head := []scene.Point{{}, {X: -2.6, Y: -1.6}, {X: -2.6, Y: 1.6}}
	s.Add(
		scene.Line(style, points...),
		scene.Polygon(style.Stroke, scene.Transform(head, tip, style.Width, math.Atan2(tip.Y-before.Y, tip.X-before.X))...),
	)
}

// towards returns the point a distance from p in the direction of q.
func towards(p, q scene.Point, distance float64) scene.Point {
	t := min(distance/math.Hypot(q.X-p.X, q.Y-p.Y), 0.9)
	return p.Add(t*(q.X-p.X), t*(q.Y-p.Y))
}

// steps draws each path as a faint line, with an arrowhead on each border that
// it crosses. Steps over one border go side by side, so that a path that turns
// back can be read.
func (g canvas) steps(paths [][]sim.Pos) {
	crossed := map[[2]sim.Pos]int{}
	for n, path := range paths {
		for _, points := range g.through(path, lane(n)) {
			g.Add(scene.Line(scene.Stroke(pathColor(n).Fade(0.35), 0.1*g.cell), points...))
		}
		for _, s := range g.edges.stepsOf(path) {
			shift := 0.2 * g.cell * lane(crossed[[2]sim.Pos{s.from, s.to}]+crossed[[2]sim.Pos{s.to, s.from}])
			crossed[[2]sim.Pos{s.from, s.to}]++
			for _, ends := range g.segments(s) {
				a, b := ends[0], ends[1]
				at := scene.Pt((a.X+b.X)/2, (a.Y+b.Y)/2+shift)
				if s.from.Col == s.to.Col {
					at = at.Add(shift, -shift)
				}
				head := outline(1, 0, -0.8, -1, -0.35, 0, -0.8, 1)
				g.Add(scene.Polygon(pathColor(n), scene.Transform(head, at, min(0.1*g.cell, 8), math.Atan2(b.Y-a.Y, b.X-a.X))...))
			}
		}
	}
}
