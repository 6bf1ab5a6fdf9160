package board

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/sim"
)

// drawTiles draws a frame in layers: the cells' colours, the paths, what the
// cells hold, and last the sharks, which may be larger than a cell.
func (p *Painter) drawTiles(g canvas, f sim.Frame, paths [][]sim.Pos) {
	p.stampBackgrounds(g, f)
	if f.Crowded {
		g.steps(paths)
	} else {
		g.trails(paths)
		g.raiseText(f, paths)
		p.stampContents(g, f)
	}
	var sharks []sim.Pos
	for at, t := range tiles(f) {
		switch {
		case isPlain(t) || !f.Crowded && isRepeatable(t):
		case t.Icon == sim.Shark && !usesSlots(t, f.Crowded):
			sharks = append(sharks, at)
		default:
			g.drawContent(at, t, f.Crowded)
		}
	}
	for _, at := range sharks {
		g.drawTile(at, tileAt(f, at))
	}
}

// usesSlots reports whether the things in a tile stand side by side.
func usesSlots(t *sim.Tile, crowded bool) bool {
	return t.Text == "" && !takesColor(t.Icon) && (crowded || t.Icon == 0)
}

func (g canvas) drawContent(at sim.Pos, t *sim.Tile, crowded bool) {
	if usesSlots(t, crowded) {
		g.drawSlots(at, t)
	} else {
		g.drawTile(at, t)
	}
}

// isPlain reports whether a tile is no more than a colour and a text.
func isPlain(t *sim.Tile) bool { return t.Icon == 0 && len(t.Arrows) == 0 && t.Waves <= 0 }

// raiseText writes again the plain text that paths have been drawn over.
func (g canvas) raiseText(f sim.Frame, paths [][]sim.Pos) {
	raised := map[sim.Pos]bool{}
	for _, path := range paths {
		for _, at := range g.cellsCrossed(path) {
			t := tileAt(f, at)
			if t == nil || !isPlain(t) || strings.TrimSpace(t.Text) == "" || raised[at] {
				continue
			}
			raised[at] = true
			lines, font := fitText(t.Text, g.cell)
			width, height := 2.0, 1.1*font.Size*float64(len(lines))
			for _, line := range lines {
				width = max(width, font.Width(line)+2)
			}
			color, centre := cmp.Or(background(t), water), g.centre(at)
			g.Add(scene.Rect{X: centre.X - width/2, Y: centre.Y - height/2, W: width, H: height, Radius: 3, Style: scene.Fill(color)})
			writeCell(g.Scene, centre, t.Text, g.cell)
		}
	}
}

// writeCell writes text in the middle of a square with the given side.
func writeCell(s *scene.Scene, at scene.Point, text string, side float64) {
	if strings.TrimSpace(text) == "" {
		return
	}
	lines, font := fitText(text, side)
	for i, line := range lines {
		y := 1.1 * font.Size * (float64(i) - float64(len(lines)-1)/2)
		s.Add(cellText(at.Add(0, y), line, font))
	}
}

func cellText(centre scene.Point, line string, font scene.Font) scene.Text {
	return scene.Text{At: centre, Text: line, Font: font, Color: scene.Ink, Anchor: scene.Middle}
}

// fitText lays text out in a square. It shrinks the font while that stays
// readable. Past that it rounds a number, and wraps or cuts anything else.
func fitText(text string, side float64) (lines []string, font scene.Font) {
	const maxBytes = 200 // more than any cell can show
	// The room to spare keeps neighbours apart where the reader's font is wider than ours.
	width, usual := 0.78*side, scene.Font{Size: min(0.5*side, 18)}
	if strings.Contains(text, "{") { // which is twice as wide in some
		width *= 0.85
	}
	least := scene.Font{Size: min(max(0.17*side, 6), 11, usual.Size)}
	if items := itemsOf(text); IsList(text) && len(items) > 0 {
		return fitList(items, width, usual, least)
	}
	text = strings.ToValidUTF8(text[:min(len(text), maxBytes)], "\uFFFD")
	if font = usual.Shrink(text, width); font.Size >= least.Size && !strings.Contains(text, "\n") {
		return []string{text}, font
	}
	digits, rounded := strings.CutPrefix(text, number.Approx)
	if v, err := strconv.ParseFloat(digits, 64); err == nil && !math.IsInf(v, 0) && !math.IsNaN(v) {
		for _, kept := range []int{6, 4, 2} {
			if text = number.Brief(v, kept); rounded && !strings.HasPrefix(text, number.Approx) {
				text = number.Approx + text
			}
			if font = usual.Shrink(text, width); font.Size >= least.Size {
				break
			}
		}
		return []string{text}, font
	}
	lines = least.Wrap(text, width)
	if most := max(int(width/(1.1*least.Size)), 1); len(lines) > most {
		lines = append(lines[:most-1], least.Truncate(lines[most-1]+"…", width))
	}
	return lines, least
}

// drawTile draws an icon or a text, with any arrows pointing away from it.
func (g canvas) drawTile(at sim.Pos, t *sim.Tile) {
	centre, room := g.centre(at), g.cell
	if t.Waves > 0 {
		g.drawWaves(centre, t.Waves)
	}
	if len(t.Arrows) > 0 {
		room *= 0.62
	}
	switch {
	case t.Icon == sim.Fish:
		drawNumberedFish(g.Scene, centre, room, t.Text, hue(t.Color))
	case isPlainIcon(t.Icon):
		drawPlainIcon(g.Scene, centre, 0.38*room, t, t.Text)
	case t.Icon == sim.Shark && len(t.Arrows) > 0:
		drawNumberedShark(g.Scene, centre, 0.47*room, t.Text)
	case t.Icon == sim.Shark:
		g.shark(at, t.Text)
	default:
		writeCell(g.Scene, centre, t.Text, room)
	}
	for _, a := range t.Arrows {
		sin, cos := math.Sincos(angle(a.Dir))
		reach := 0.37 * g.cell / math.Sqrt(max(math.Abs(sin), math.Abs(cos))) // farther into a corner
		drawArrow(g.Scene, centre.Add(reach*cos, reach*sin), 0.11*g.cell, a.Dir, scene.Ink)
	}
}

// drawNumberedFish draws a fish in a square with the given side, with a text on
// it. A higher number makes a larger fish, but all are large enough to read.
func drawNumberedFish(s *scene.Scene, at scene.Point, side float64, text string, color scene.Color) {
	size, err := strconv.Atoi(text)
	if err != nil {
		size = 4
	}
	radius := min(max((0.25+0.033*float64(size))*side, 11), 0.47*side)
	drawFish(s, at, radius, color)
	if text != "" {
		write(s, at.Add(0.2*radius, 0), text, bold(min(0.98*radius, 16)), radius, scene.Paper)
	}
}

// shark draws a shark with a text on it. On a large grid it gets a ring, so
// that the eye finds it.
func (g canvas) shark(at sim.Pos, text string) {
	radius, centre := 0.47*g.cell, g.centre(at)
	if g.LongerSide() > 12 {
		radius = max(radius, 8)
		g.Add(scene.Circle{At: centre, Radius: 1.2 * radius, Style: scene.Style{Fill: scene.Paper, Stroke: sharkColor, Width: 1.5}})
	}
	drawNumberedShark(g.Scene, centre, radius, text)
}

func drawNumberedShark(s *scene.Scene, at scene.Point, radius float64, text string) {
	drawShark(s, at, radius)
	if text != "" && radius > 12 {
		write(s, at.Add(0.1*radius, 0), text, bold(0.62*radius), 0.85*radius, scene.Paper)
	}
}
