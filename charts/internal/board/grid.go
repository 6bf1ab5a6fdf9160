package board

import (
	"image"
	"iter"
	"math"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/number"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/sim"
)

const (
	water scene.Color = 0xe9f3faff_1d2a39ff
	rock  scene.Color = 0xcfd6dfff_39424fff
	deep  scene.Color = 0x22324aff_dfe7f2ff // the shark
)

// mostDrawnCells is the side past which a cell is only a patch of colour.
const mostDrawnCells = 40

// A grid is a board being drawn in a square, under the numbers of its columns
// and beside those of its rows.
type grid struct {
	*scene.Scene
	size         int
	origin, cell float64
}

func newGrid(size int, side float64) grid {
	origin := 6 + 6*float64(len(strconv.Itoa(size)))
	g := grid{&scene.Scene{Width: side, Height: side}, size, origin, (side - origin) / float64(size)}
	g.Add(scene.Rect{X: origin, Y: origin, W: side - origin, H: side - origin, Radius: min(6, g.cell/6), Style: scene.Fill(water)})
	font := scene.Font{Size: 10}
	every := max(1, int(number.Step(origin*0.85/g.cell)))
	for i := every; i <= size; i += every {
		at, label := g.centre(sim.At(i, i)), strconv.Itoa(i)
		at.X = min(at.X, side-font.Width(label)/2)
		g.Add(
			scene.Text{At: scene.Pt(at.X, origin-7), Text: label, Font: font, Color: scene.Muted, Anchor: scene.Middle},
			scene.Text{At: scene.Pt(origin-5, at.Y), Text: label, Font: font, Color: scene.Muted, Anchor: scene.End},
		)
	}
	for i := 1; i < size && g.detailed(); i++ {
		at, style := origin+float64(i)*g.cell, scene.Stroke(scene.Paper, g.seam())
		g.Add(scene.Line(style, scene.Pt(at, origin), scene.Pt(at, side)), scene.Line(style, scene.Pt(origin, at), scene.Pt(side, at)))
	}
	return g
}

func (g grid) detailed() bool { return g.size <= mostDrawnCells }

func (g grid) seam() float64 { return min(2, g.cell/16) }

func (g grid) centre(p sim.Pos) scene.Point {
	return scene.Pt(g.origin+(float64(p.Col)-0.5)*g.cell, g.origin+(float64(p.Row)-0.5)*g.cell)
}

// cells yields the cells of a board, row by row.
func cells(size int) iter.Seq[sim.Pos] {
	return func(yield func(sim.Pos) bool) {
		for i := range size * size {
			if !yield(sim.At(i/size+1, i%size+1)) {
				return
			}
		}
	}
}

// tint colours the cells for which color does not return zero.
func (g grid) tint(color func(sim.Pos) scene.Color) {
	if !g.detailed() {
		pixels := image.NewNRGBA(image.Rect(0, 0, g.size, g.size))
		for p := range cells(g.size) {
			pixels.SetNRGBA(p.Col-1, p.Row-1, color(p).NRGBA())
		}
		g.Add(scene.Bitmap{X: g.origin, Y: g.origin, W: g.Width - g.origin, H: g.Height - g.origin, Image: pixels})
		return
	}
	for p := range cells(g.size) {
		if c := color(p); c != 0 {
			g.Add(square(g.centre(p), g.cell-g.seam(), scene.Fill(c)))
		}
	}
}

func square(centre scene.Point, side float64, style scene.Style) scene.Rect {
	return scene.Rect{X: centre.X - side/2, Y: centre.Y - side/2, W: side, H: side, Radius: min(4, side/8), Style: style}
}

// write centres text on a point, shrinking it to fit a width.
func write(s *scene.Scene, at scene.Point, text string, font scene.Font, width float64, color scene.Color) {
	s.Add(scene.Text{At: at, Text: text, Font: font.Shrink(text, width), Color: color, Anchor: scene.Middle})
}

func bold(size float64) scene.Font { return scene.Font{Size: size, Bold: true} }

func pathColor(i int) scene.Color {
	return []scene.Color{scene.Orange, scene.Purple, scene.Sky, scene.Green}[i%4]
}

func pathKey(i, of int) KeyEntry {
	label := "path"
	if of > 1 {
		label += " " + strconv.Itoa(i+1)
	}
	return KeyEntry{label, func(s *scene.Scene, at scene.Point) {
		drawTrail(s, []scene.Point{at.Add(-11, 0), at.Add(11, 0)}, pathStyle(i, 3))
	}}
}

func pathStyle(i int, width float64) scene.Style {
	return scene.Style{Stroke: pathColor(i), Width: width, Dashed: i%2 == 1}
}

// lane returns the shift of the nth line along one edge: none, then to each
// side in turn.
func lane(n int) float64 { return []float64{0, 1, -1, 2, -2}[n%5] }

// through returns the middles of the cells of a path, shifted by some lanes.
func (g grid) through(path []sim.Pos, lanes float64) []scene.Point {
	var points []scene.Point
	for i, p := range path {
		if i == 0 || p != path[i-1] {
			points = append(points, g.centre(p).Add(lanes*0.11*g.cell, lanes*0.11*g.cell))
		}
	}
	return points
}

// trail draws a path as an arrow that stops some cells short of its end.
func (g grid) trail(path []sim.Pos, lanes, short float64, style scene.Style) {
	points := g.through(path, lanes)
	if n := len(points); n > 1 {
		points[n-1] = towards(points[n-1], points[n-2], short*g.cell)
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
