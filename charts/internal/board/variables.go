package board

// This file draws watched variables: a value, a row, and cursors on a grid.

import (
	"math"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/sim"
)

const boxHeight, boxPadding = 26, 7

func changedStyle() scene.Style {
	return scene.Style{Fill: scene.Orange.Fade(0.18), Stroke: scene.Orange, Width: 2}
}

// drawBox draws a text in a box.
func drawBox(s *scene.Scene, at scene.Point, width float64, text string, font scene.Font, changed bool) {
	style := scene.Fill(water)
	if changed {
		style = changedStyle()
	}
	s.Add(scene.Rect{X: at.X + 1, Y: at.Y + 1, W: width - 2, H: boxHeight - 2, Radius: 4, Style: style},
		scene.Text{At: at.Add(width/2, boxHeight/2), Text: font.Truncate(text, width-boxPadding), Font: font, Color: scene.Ink, Anchor: scene.Middle})
}

// boxWidth has room to spare, in case the reader's font is wider than ours.
func boxWidth(text string, font scene.Font) float64 {
	return max(math.Ceil(1.1*font.Width(text))+2*boxPadding, boxHeight+4)
}

// Value returns the panel of a number, or of anything else that is one line of text.
func Value(text string, changed bool) Panel {
	font := scene.Font{Size: 14}
	natural := boxWidth(text, font)
	return Drawing(natural, min(natural, minSheetWidth), func(width float64) *scene.Scene {
		s := &scene.Scene{Width: min(width, natural), Height: boxHeight}
		drawBox(s, scene.Point{}, s.Width, text, font, changed)
		return s
	})
}

// Absent returns the panel of a variable that does not exist at the moment.
func Absent() Panel {
	return Drawing(boxHeight, boxHeight, func(float64) *scene.Scene {
		s := &scene.Scene{Width: boxHeight, Height: boxHeight}
		s.Add(scene.Text{At: scene.Pt(2, boxHeight/2), Text: "–", Font: scene.Font{Size: 14}, Color: scene.Muted})
		return s
	})
}

// Row returns the panel of some elements of a list of so many, each over its index, in as
// many lines as they need.
func Row(items []trace.Item, length int) Panel {
	const pitch, gapWidth, leastWidth = boxHeight + 16, 18, 200
	font, small := scene.Font{Size: 13}, scene.Font{Size: 10}
	natural := 2.0 * gapWidth
	for _, item := range items {
		natural += boxWidth(item.Texts[0], font)
	}
	return Drawing(natural, min(natural, leastWidth), func(width float64) *scene.Scene {
		s, at, next := &scene.Scene{Width: width}, scene.Point{}, 0
		take := func(room float64) scene.Point {
			if at.X > 0 && at.X+room > width {
				at = scene.Pt(0, at.Y+pitch)
			}
			at.X += room
			return at.Add(-room, 0)
		}
		gap := func() {
			s.Add(scene.Text{At: take(gapWidth).Add(gapWidth/2, boxHeight/2), Text: "…", Font: font, Color: scene.Muted, Anchor: scene.Middle})
		}
		for _, item := range items {
			if item.Index > next {
				gap()
			}
			room := min(boxWidth(item.Texts[0], font), width)
			corner := take(room)
			drawBox(s, corner, room, item.Texts[0], font, item.Changed)
			label := scene.Text{At: corner.Add(room/2, boxHeight+6), Text: strconv.Itoa(item.Index), Font: small, Color: scene.Muted, Anchor: scene.Middle}
			if next = item.Index + 1; item.Cursor != "" {
				label.Font.Bold, label.Color = true, hue(sim.Red)
				label.Text = label.Font.Truncate("▲"+item.Cursor, room+gapWidth)
			}
			s.Add(label)
		}
		if next < length {
			gap()
		}
		s.Height = at.Y + pitch - 4
		return s
	})
}

// WithCursors returns the panel of a grid with a ring around some cells. Unlike a mark, a ring can
// share a cell with another.
func (p *Painter) WithCursors(panel Panel, cursors []trace.Cursor) Panel {
	for i, c := range cursors {
		if !panel.Bounds.Holds(c.At) {
			continue
		}
		style, draw, bounds := p.markStyle(c.Label), panel.draw, panel.Bounds
		style.round = true
		panel.Key = append(slices.Clip(panel.Key), marksKey([]mark{{label: c.Label, style: style}})...)
		panel.draw = func(width float64, paths [][]sim.Pos) *scene.Scene {
			const leastSide = 11
			s, g := draw(width, paths), newCanvas(bounds, width)
			style.draw(s, g.centre(c.At), max(g.cell*(0.92+0.16*float64(i)), leastSide))
			return s
		}
	}
	return panel
}
