package board

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// changed is the mark that [MarkChanges] makes.
const changed i18n.Message = "changed"

// MarkChanges puts a mark on each tile of f that differs from the one before,
// and has no mark yet.
func MarkChanges(lang i18n.Lang, before, f sim.Frame) {
	whole, shown, label := BoundsOf(before), shownOf(before), lang.Text(changed)
	for at, t := range tiles(f) {
		if t.Mark == "" && (!whole.Holds(at) || shown.Holds(at) && !sameContent(tileAt(before, at), t)) {
			t.Mark = label
		}
	}
}

// sameContent reports whether two tiles hold the same. It leaves out marks, the
// shade of a number, which depends on the other numbers, and the colours of a
// fish, which change with what can eat it.
func sameContent(a, b *sim.Tile) bool {
	sameArrow := func(x, y sim.Arrow) bool { return x.Dir == y.Dir && countOf(x).Cmp(countOf(y)) == 0 }
	return a != nil && a.Text == b.Text && a.Icon == b.Icon && a.Waves == b.Waves && slices.EqualFunc(a.Arrows, b.Arrows, sameArrow) &&
		(a.Icon == sim.Fish && a.Text != "" || a.Color == b.Color && a.Wall == b.Wall) && (a.Text != "" || strength(a) == strength(b))
}

// A mark is the cells of a frame that have one label.
type mark struct {
	label string
	style markStyle
	cells []sim.Pos
	// hasArrows says that some cell has an arrow, which a label could hide.
	hasArrows bool
}

// A markStyle is the outline of a marked cell. Successive styles differ in
// shape as well as in colour.
type markStyle struct {
	color         scene.Color
	round, dashed bool
}

// marks returns the marks of a frame, in the order in which they first occur.
func (p *Painter) marks(f sim.Frame) []mark {
	var marks []mark
	index := map[string]int{}
	for at, t := range tiles(f) {
		if t.Mark == "" {
			continue
		}
		i, seen := index[t.Mark]
		if !seen {
			i, index[t.Mark] = len(marks), len(marks)
			marks = append(marks, mark{label: t.Mark, style: p.markStyle(t.Mark)})
		}
		marks[i].cells = append(marks[i].cells, at)
		marks[i].hasArrows = marks[i].hasArrows || len(t.Arrows) > 0
	}
	return marks
}

func (p *Painter) markStyle(label string) markStyle {
	if label == p.Lang.Text(changed) {
		return markStyle{color: scene.Orange}
	}
	n, seen := p.markStyles[label]
	if !seen {
		if p.markStyles == nil {
			p.markStyles = map[string]int{}
		}
		n, p.markStyles[label] = len(p.markStyles), len(p.markStyles)
	}
	colors := []scene.Color{hue(sim.Red), hue(sim.Green), hue(sim.Purple), scene.Ink, scene.Blue}
	return markStyle{colors[n%len(colors)], n%2 == 1, n%4 >= 2}
}

func (m markStyle) draw(s *scene.Scene, at scene.Point, side float64) {
	width := min(max(side/14, 1.5), 3)
	shape := square(at, side-width, scene.Style{Stroke: m.color, Width: width, Dashed: m.dashed})
	if m.round {
		shape.Radius = side / 2
	}
	s.Add(shape)
}

func marksKey(marks []mark) []KeyEntry {
	const maxEntries = 20 // as many as there are styles
	return lists.Map(marks[:min(len(marks), maxEntries)], func(m mark) KeyEntry {
		style := m.style
		return KeyEntry{Label: m.label, symbol: func(s *scene.Scene, at scene.Point) { style.draw(s, at, 16) }}
	})
}

// drawMarks outlines the marked cells. Where they are too small and too many
// to outline, it fills them.
func (p *Painter) drawMarks(g canvas, marks []mark) {
	const maxOutlines, leastSide = 100, 11
	total := 0
	for _, m := range marks {
		total += len(m.cells)
	}
	switch {
	case total == 0:
	case !g.Detailed() && total > maxOutlines:
		colors := make([]scene.Color, g.Cells())
		for _, m := range marks {
			for _, at := range m.cells {
				colors[g.index(at)] = m.style.color
			}
		}
		g.tint(func(at sim.Pos) scene.Color { return colors[g.index(at)] })
	case !g.Detailed():
		for _, m := range marks {
			for _, at := range m.cells {
				m.style.draw(g.Scene, g.centre(at), max(g.cell, leastSide))
			}
		}
	default:
		stamps := make([]*scene.Stamp, g.Cells())
		for _, m := range marks {
			stamp := p.stamp(look{cell: g.cell, outline: m.style}, func(s *scene.Scene) { m.style.draw(s, scene.Point{}, g.cell-g.border()) })
			for _, at := range m.cells {
				stamps[g.index(at)] = stamp
			}
		}
		g.stamp(stamps)
		for _, m := range marks {
			if m.label != p.Lang.Text(changed) {
				g.drawLabels(m)
			}
		}
	}
}

// drawLabels writes a mark's label at the top of its cells, if they are few and
// it fits. The key has it in any case.
func (g canvas) drawLabels(m mark) {
	const maxLabels, leastFont = 4, 8
	font := bold(min(0.2*g.cell, 11)).Shrink(m.label, 0.78*g.cell)
	if m.hasArrows || len(m.cells) > maxLabels || font.Size < leastFont {
		return
	}
	width, height := 1.15*font.Width(m.label)+4, font.Size+3
	for _, cell := range m.cells {
		at := g.centre(cell).Add(0, (height-g.cell)/2)
		g.Add(
			scene.Rect{X: at.X - width/2, Y: at.Y - height/2, W: width, H: height, Radius: 3, Style: scene.Fill(m.style.color)},
			scene.Text{At: at, Text: m.label, Font: font, Color: scene.Paper, Anchor: scene.Middle},
		)
	}
}
