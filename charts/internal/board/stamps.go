package board

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Most cells look like many others, in one frame and through a film. Each look is
// drawn once, as a stamp. In a layer that shows anything every cell gets a stamp,
// so that the lines of SVG are in step from one frame to the next.

// A look is all that decides the shapes of a stamp.
type look struct {
	cell    float64
	text    string
	font    scene.Font // of the label, which is a text that the stamp leaves open
	color   scene.Color
	icon    sim.Icon
	arrow   sim.Direction
	waves   int
	outline markStyle
}

// stamp returns the stamp for a look, which draw makes the first time.
func (p *Painter) stamp(l look, draw func(*scene.Scene)) *scene.Stamp {
	stamp := p.stamps[l]
	if stamp == nil {
		if p.stamps == nil {
			p.stamps = map[look]*scene.Stamp{}
		}
		var s scene.Scene
		draw(&s)
		if l.font.Size > 0 {
			stamp = scene.NewLabelledStamp(&s, cellText(scene.Point{}, "", l.font))
		} else {
			stamp = scene.NewStamp(&s)
		}
		p.stamps[l] = stamp
	}
	return stamp
}

// stampBackgrounds draws the colours of the cells, with the texts of the plain
// ones, and blanks the cells that short rows lack.
func (p *Painter) stampBackgrounds(g canvas, f sim.Frame) {
	stamps, labels, shown := make([]*scene.Stamp, 0, g.Cells()), make([]string, g.Cells()), false
	for at := range g.all() {
		l, side := look{cell: g.cell}, g.cell-g.border()
		if t := tileAt(f, at); t == nil {
			l.color, side = scene.Paper, g.cell+1
		} else if l.color = background(t); isPlain(t) {
			l.text = t.Text
		}
		shown = shown || l.text != "" || l.color != 0
		if strings.TrimSpace(l.text) != "" {
			if lines, font := fitText(l.text, g.cell); len(lines) == 1 {
				l.text, l.font, labels[len(stamps)] = "", font, lines[0]
			}
		}
		stamps = append(stamps, p.stamp(l, func(s *scene.Scene) {
			if l.color != 0 {
				s.Add(square(scene.Point{}, side, scene.Fill(l.color)))
			}
			writeCell(s, scene.Point{}, l.text, g.cell)
		}))
	}
	if shown {
		g.stamp(stamps, labels...)
	}
}

// isRepeatable reports whether a tile is more than plain, and a look can describe it.
func isRepeatable(t *sim.Tile) bool {
	simpleArrows := len(t.Arrows) == 0 || len(t.Arrows) == 1 && t.Arrows[0].Dir != 0 && !isCounted(t.Arrows[0]) && !t.Arrows[0].Shadow
	return !isPlain(t) && t.Icon != sim.Shark && simpleArrows
}

// stampContents draws the fish, arrows and waves of the repeatable tiles.
func (p *Painter) stampContents(g canvas, f sim.Frame) {
	stamps, shown := make([]*scene.Stamp, 0, g.Cells()), false
	blank := p.stamp(look{cell: g.cell}, func(*scene.Scene) {})
	for at := range g.all() {
		t := tileAt(f, at)
		if t == nil || !isRepeatable(t) {
			stamps = append(stamps, blank)
			continue
		}
		l := look{cell: g.cell, text: t.Text, color: iconColor(t), icon: t.Icon, waves: t.Waves}
		if len(t.Arrows) > 0 {
			l.arrow = t.Arrows[0].Dir
		}
		shown, stamps = true, append(stamps, p.stamp(l, func(s *scene.Scene) {
			centred := g // so that its first cell is around the origin
			centred.Scene, centred.corner = s, -g.cell/2
			centred.drawContent(g.First, t, false)
		}))
	}
	if shown {
		g.stamp(stamps)
	}
}
