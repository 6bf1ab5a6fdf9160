package still

import (
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// drawPie draws a pie, a donut or a rose, whose slices reach out by their values.
func drawPie(s *scene.Scene, series option.Series, top float64) {
	parts := slices.DeleteFunc(slices.Clone(series.Points), func(p option.Point) bool { return !(p.Value > 0) })
	var total, greatest float64
	for _, p := range parts {
		total, greatest = total+p.Value, max(greatest, p.Value)
	}
	centre := scene.Pt(s.Width/2, (top+s.Height)/2)
	radius := min(s.Width/2-60, (s.Height-top)/2-2*margin)
	around := func(turns, r float64) scene.Point {
		sin, cos := math.Sincos(2 * math.Pi * turns)
		return centre.Add(r*sin, -r*cos)
	}
	from := 0.0
	for _, p := range parts {
		share, inner, outer := p.Value/total, series.Hole*radius, radius
		if series.Rose != "" {
			outer = inner + (radius-inner)*p.Value/greatest
		}
		if series.Rose == "area" {
			share = 1 / float64(len(parts))
		}
		var outside, inside []scene.Point
		for i, steps := 0.0, math.Ceil(share*120); i <= steps; i++ {
			outside, inside = append(outside, around(from+share*i/steps, outer)), append(inside, around(from+share-share*i/steps, inner))
		}
		outline := slices.Compact(slices.Concat(outside, inside))
		s.Add(scene.Path{Points: outline, Closed: true, Style: scene.Style{Fill: p.Color, Stroke: scene.Paper, Width: 1.5}})
		if at := around(from+share/2, outer+12); share > 0.025 && p.Label != "" {
			label := scene.Text{At: at, Font: labelFont(), Color: scene.Ink}
			if at.X < centre.X {
				label.Anchor = scene.End
			}
			label.Text = shorten(p.Label, s.Width/2-math.Abs(at.X-centre.X)-4)
			s.Add(label)
		}
		from += share
	}
}
