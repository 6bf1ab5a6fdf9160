package board

import (
	"image"
	"iter"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/sim"
)

const (
	// maxDetailedSide is the number of rows or columns past which a cell is
	// only a patch of colour.
	maxDetailedSide = 40
	// maxBitmapSide is the number past which neighbouring cells share a patch.
	maxBitmapSide = 1000
	// maxSide is the most pixels that a grid takes, across or down.
	maxSide = 660
)

// Bounds are the cells of a grid.
type Bounds struct {
	Rows, Cols int
	Origin     int // the number of the first row and of the first column
}

// BoundsOf returns the least bounds that hold every tile of a frame.
func BoundsOf(f sim.Frame) Bounds {
	b := Bounds{Rows: len(f.Tiles), Origin: f.Origin}
	for _, row := range f.Tiles {
		b.Cols = max(b.Cols, len(row))
	}
	return b
}

// Cells returns the number of cells.
func (b Bounds) Cells() int { return b.Rows * b.Cols }

// Holds reports whether a position is one of the cells.
func (b Bounds) Holds(p sim.Pos) bool {
	return b.Origin <= p.Row && p.Row < b.Origin+b.Rows && b.Origin <= p.Col && p.Col < b.Origin+b.Cols
}

func (b Bounds) longerSide() int { return max(b.Rows, b.Cols) }

// Detailed reports whether the cells are large enough to draw in.
func (b Bounds) Detailed() bool { return b.longerSide() <= maxDetailedSide }

// index returns the place of a cell in reading order.
func (b Bounds) index(p sim.Pos) int { return (p.Row-b.Origin)*b.Cols + p.Col - b.Origin }

// all yields the cells in reading order.
func (b Bounds) all() iter.Seq[sim.Pos] {
	return func(yield func(sim.Pos) bool) {
		for i := range b.Cells() {
			if !yield(sim.At(b.Origin+i/b.Cols, b.Origin+i%b.Cols)) {
				return
			}
		}
	}
}

// edge returns the room that the numbers take, above and left of the cells.
func (b Bounds) edge() float64 {
	return 6 + 6*float64(len(strconv.Itoa(b.Origin+b.longerSide()-1)))
}

// A canvas is a grid being drawn, under the numbers of its columns and beside
// those of its rows.
type canvas struct {
	*scene.Scene
	Bounds
	corner float64     // the x and the y at which the cells start
	cell   float64     // the side of a cell
	pitch  scene.Point // from cell to cell: that side, unless the grid is a thin strip
}

// newCanvas returns an empty grid of the given width, or narrower if it would
// be too tall.
func newCanvas(b Bounds, width float64) canvas {
	const thinnest = 24
	corner, rows, cols := b.edge(), float64(b.Rows), float64(b.Cols)
	g := canvas{Scene: &scene.Scene{Width: width, Height: width}, Bounds: b, corner: corner, cell: (width - corner) / cols}
	g.pitch = scene.Pt(g.cell, g.cell)
	if b.Rows != b.Cols {
		g.cell = min(g.cell, maxSide/rows)
		if g.pitch = scene.Pt(g.cell, g.cell); !b.Detailed() {
			g.pitch = scene.Pt(max(g.cell, thinnest/cols), max(g.cell, thinnest/rows))
		}
		g.Width, g.Height = corner+cols*g.pitch.X, corner+rows*g.pitch.Y
	}
	g.Add(scene.Rect{X: corner, Y: corner, W: g.Width - corner, H: g.Height - corner, Radius: min(6, g.cell/6), Style: scene.Fill(water)})
	g.drawNumbers()
	if b.Detailed() {
		g.drawBorders()
	}
	return g
}

// drawNumbers numbers as many of the rows and columns as there is room for.
func (g canvas) drawNumbers() {
	font := scene.Font{Size: 10}
	every := func(pitch float64) int { return max(1, int(number.Step(g.corner*0.85/pitch))) }
	colStep, rowStep := every(g.pitch.X), every(g.pitch.Y)
	for i := range g.longerSide() {
		n := g.Origin + i
		at, label := g.centre(sim.At(n, n)), strconv.Itoa(n)
		if i < g.Cols && n%colStep == 0 {
			x := min(at.X, g.Width-font.Width(label)/2)
			g.Add(scene.Text{At: scene.Pt(x, g.corner-7), Text: label, Font: font, Color: scene.Muted, Anchor: scene.Middle})
		}
		if i < g.Rows && n%rowStep == 0 {
			g.Add(scene.Text{At: scene.Pt(g.corner-5, at.Y), Text: label, Font: font, Color: scene.Muted, Anchor: scene.End})
		}
	}
}

func (g canvas) drawBorders() {
	style := scene.Stroke(scene.Paper, g.border())
	for i := 1; i < g.longerSide(); i++ {
		at := g.corner + float64(i)*g.cell
		if i < g.Cols {
			g.Add(scene.Line(style, scene.Pt(at, g.corner), scene.Pt(at, g.Height)))
		}
		if i < g.Rows {
			g.Add(scene.Line(style, scene.Pt(g.corner, at), scene.Pt(g.Width, at)))
		}
	}
}

// border returns the width of the line between two cells.
func (g canvas) border() float64 { return min(2, g.cell/16) }

func (g canvas) centre(p sim.Pos) scene.Point {
	return scene.Pt(g.corner+(float64(p.Col-g.Origin)+0.5)*g.pitch.X, g.corner+(float64(p.Row-g.Origin)+0.5)*g.pitch.Y)
}

// tint colours the cells for which color does not return zero.
func (g canvas) tint(color func(sim.Pos) scene.Color) {
	if !g.Detailed() {
		g.cover(g.bitmap(color))
		return
	}
	for p := range g.all() {
		if c := color(p); c != 0 {
			g.Add(square(g.centre(p), g.cell-g.border(), scene.Fill(c)))
		}
	}
}

// bitmap returns a pixel for each cell. Where cells have to share a pixel, the
// most opaque colour wins, so that a lone cell still shows.
func (b Bounds) bitmap(color func(sim.Pos) scene.Color) *image.NRGBA {
	width, height := min(b.Cols, maxBitmapSide), min(b.Rows, maxBitmapSide)
	pixels := image.NewNRGBA(image.Rect(0, 0, width, height))
	for p := range b.all() {
		x, y := (p.Col-b.Origin)*width/b.Cols, (p.Row-b.Origin)*height/b.Rows
		if c := color(p).NRGBA(); c.A >= pixels.NRGBAAt(x, y).A {
			pixels.SetNRGBA(x, y, c)
		}
	}
	return pixels
}

// cover stretches an image over the cells.
func (g canvas) cover(pixels image.Image) {
	g.Add(scene.Bitmap{X: g.corner, Y: g.corner, W: g.Width - g.corner, H: g.Height - g.corner, Image: pixels})
}

// stamp draws, in each cell, the stamp and the label at its index. It skips those that are nil.
func (g canvas) stamp(stamps []*scene.Stamp, labels ...string) {
	g.Add(scene.Tiling{First: g.centre(sim.At(g.Origin, g.Origin)), Pitch: g.pitch, Columns: g.Cols, Stamps: stamps, Labels: labels})
}

func square(centre scene.Point, side float64, style scene.Style) scene.Rect {
	return scene.Rect{X: centre.X - side/2, Y: centre.Y - side/2, W: side, H: side, Radius: min(4, side/8), Style: style}
}

// write centres text on a point, shrinking it to fit a width.
func write(s *scene.Scene, at scene.Point, text string, font scene.Font, width float64, color scene.Color) {
	s.Add(scene.Text{At: at, Text: text, Font: font.Shrink(text, width), Color: color, Anchor: scene.Middle})
}

func bold(size float64) scene.Font { return scene.Font{Size: size, Bold: true} }
