package still

import (
	"math"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// whiskerEnd returns the pixel of an end of an error bar or a box. An end with
// no place, such as zero on a log axis, runs to the foot of the axis.
func (s *scale) whiskerEnd(at float64) float64 {
	if math.IsNaN(at) {
		return s.pixel(s.lo)
	}
	return s.pixel(s.clamp(at))
}

// drawTriangles marks the points that a log axis cannot show, at the edge beyond which they lie.
func (p *plot) drawTriangles(l layer) {
	y, drawn := p.y[l.YAxis], map[scene.Point]bool{}
	for _, point := range l.Points {
		if !point.NoLogX && !point.NoLogY || !point.NoLogX && !p.x.holds(point.X) || !point.NoLogY && !y.holds(point.Y) {
			continue
		}
		tip := scene.Pt(math.Round(p.x.whiskerEnd(point.X)), math.Round(y.whiskerEnd(point.Y)))
		corner, other := tip.Add(8, 5), tip.Add(8, -5)
		if point.NoLogY {
			corner, other = tip.Add(-5, -8), tip.Add(5, -8)
		}
		if !drawn[tip] {
			drawn[tip] = true
			p.Add(scene.Polygon(point.Color, tip, corner, other))
		}
	}
}

func (p *plot) drawErrorBars(l layer) {
	y, style, offset, half := p.y[l.YAxis], scene.Stroke(l.Color, 1.5), 0.0, 4.0
	if l.Type == "bar" {
		start, thickness := p.barSpan(l, p.x)
		style.Stroke, offset, half = scene.Ink, start+thickness/2, min(half, thickness/2)
	}
	for _, point := range l.Points {
		if !p.x.holds(point.X) || len(point.Spread) != 2 || math.IsNaN(point.Spread[1]) {
			continue
		}
		x := p.x.pixel(point.X) + offset
		p.Add(scene.Line(style, scene.Pt(x, y.whiskerEnd(point.Spread[0])), scene.Pt(x, y.whiskerEnd(point.Spread[1]))))
		for _, end := range point.Spread {
			if y.holds(end) {
				p.Add(scene.Line(style, scene.Pt(x-half, y.pixel(end)), scene.Pt(x+half, y.pixel(end))))
			}
		}
	}
}

// drawBoxes lays boxes out as ECharts does.
func (p *plot) drawBoxes(l layer) {
	index, count := p.column(l)
	y, room := p.y[l.YAxis], 0.8*p.x.unit()-2
	gap := 0.3 * room / float64(count)
	width := (room - gap*float64(count-1)) / float64(count)
	offset, half := (width-room)/2+float64(index)*(gap+width), min(max(width, 2), 50)/2
	for _, point := range l.Points {
		if !p.x.holds(point.X) || math.IsNaN(point.Spread[4]) {
			continue
		}
		x, style := p.x.pixel(point.X)+offset, scene.Stroke(point.Color, 1.5)
		at := lists.Map(point.Spread, y.whiskerEnd)
		p.Add(
			scene.Line(style, scene.Pt(x, at[0]), scene.Pt(x, at[1])),
			scene.Line(style, scene.Pt(x, at[3]), scene.Pt(x, at[4])),
			scene.Rect{
				X: x - half, Y: min(at[1], at[3]), W: 2 * half, H: math.Abs(at[3] - at[1]),
				Style: scene.Style{Fill: point.Color.Fade(0.2), Stroke: point.Color, Width: 1.5},
			},
		)
		for _, level := range []float64{at[0], at[2], at[4]} {
			p.Add(scene.Line(style, scene.Pt(x-half, level), scene.Pt(x+half, level)))
		}
	}
}
