package board

import (
	"image"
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

// A canvas is a grid being drawn, under the numbers of its columns and beside
// those of its rows.
type canvas struct {
	*scene.Scene
	Bounds
	corner float64     // the x and the y at which the cells start
	cell   float64     // the side of a cell
	pitch  scene.Point // from cell to cell: that side, unless the grid is a thin strip
	edges  edges
}

// newCanvas returns an empty grid of the given width, or narrower if it would
// be too tall.
func newCanvas(b Bounds, width float64) canvas {
	const thinnest = 24
	corner, rows, cols := b.edge(), float64(b.Rows), float64(b.Cols)
	g := canvas{Scene: &scene.Scene{Width: width, Height: width}, Bounds: b, corner: corner, cell: (width - corner) / cols, edges: edges{Bounds: b}}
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
	for i := range g.LongerSide() {
		cell := sim.At(g.First.Row+i, g.First.Col+i)
		at := g.centre(cell)
		if label := strconv.Itoa(cell.Col); i < g.Cols && cell.Col%colStep == 0 {
			x := min(at.X, g.Width-font.Width(label)/2)
			g.Add(scene.Text{At: scene.Pt(x, g.corner-7), Text: label, Font: font, Color: scene.Muted, Anchor: scene.Middle})
		}
		if i < g.Rows && cell.Row%rowStep == 0 {
			g.Add(scene.Text{At: scene.Pt(g.corner-5, at.Y), Text: strconv.Itoa(cell.Row), Font: font, Color: scene.Muted, Anchor: scene.End})
		}
	}
}

func (g canvas) drawBorders() {
	style := scene.Stroke(scene.Paper, g.border())
	for i := 1; i < g.LongerSide(); i++ {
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
	return scene.Pt(g.corner+(float64(p.Col-g.First.Col)+0.5)*g.pitch.X, g.corner+(float64(p.Row-g.First.Row)+0.5)*g.pitch.Y)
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
		x, y := (p.Col-b.First.Col)*width/b.Cols, (p.Row-b.First.Row)*height/b.Rows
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
	g.Add(scene.Tiling{First: g.centre(g.First), Pitch: g.pitch, Columns: g.Cols, Stamps: stamps, Labels: labels})
}

func square(centre scene.Point, side float64, style scene.Style) scene.Rect {
	return scene.Rect{X: centre.X - side/2, Y: centre.Y - side/2, W: side, H: side, Radius: min(4, side/8), Style: style}
}

// write centres text on a point, shrinking it to fit a width.
func write(s *scene.Scene, at scene.Point, text string, font scene.Font, width float64, color scene.Color) {
	s.Add(scene.Text{At: at, Text: text, Font: font.Shrink(text, width), Color: color, Anchor: scene.Middle})
}

func bold(size float64) scene.Font { return scene.Font{Size: size, Bold: true} }
