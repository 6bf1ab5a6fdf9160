// Package still draws a chart without a browser, to look as the live one does.
package still

import (
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

const margin = scene.Margin

// minPlotHeight is the room left for the data, however long the heading and
// the legend are. The picture grows to give it.
const minPlotHeight = 180

func labelFont() scene.Font { return scene.Font{Size: 12} }

// Draw returns the picture of a chart. If the chart has a feature that cannot
// be drawn, the picture says so in place of the data.
func Draw(c *option.Chart, width, height float64) *scene.Scene {
	s := &scene.Scene{Width: width}
	top := s.Heading(c.Title, c.Subtitle)
	if c.Undrawable != "" {
		note := "This chart has " + c.Undrawable + ", which only the live chart can show. Open it with scripts on and ECharts at hand."
		s.Height = s.Paragraph(note, scene.Pt(margin, top+8), width-2*margin, scene.Font{Size: 13}, scene.Muted) + margin
		return s
	}
	if c.Legend {
		top = drawLegend(s, legendEntries(c), top)
	}
	s.Height = max(height, top+minPlotHeight)
	switch {
	case len(c.Series) == 1 && c.Series[0].Type == "pie":
		drawPie(s, c.Series[0], top)
	case len(c.Y) > 0:
		newPlot(s, c, top).draw()
	}
	return s
}

type legendEntry struct {
	name   string
	color  scene.Color
	dashed bool
}

func legendEntries(c *option.Chart) []legendEntry {
	var entries []legendEntry
	add := func(name string, color scene.Color, dashed bool) {
		if name != "" && !slices.ContainsFunc(entries, func(e legendEntry) bool { return e.name == name }) {
			entries = append(entries, legendEntry{name, color, dashed})
		}
	}
	for _, s := range c.Series {
		if s.Type != "pie" {
			add(s.Name, s.Color, s.Line.Dashed)
			continue
		}
		for _, p := range s.Points {
			add(p.Where+": "+p.Text, p.Color, false)
		}
	}
	return entries
}

// drawLegend flows the entries in rows, and returns the y below them.
func drawLegend(s *scene.Scene, entries []legendEntry, top float64) float64 {
	const swatch, rowHeight = 19, 22
	if len(entries) == 0 {
		return top
	}
	at := scene.Pt(margin, top+14)
	for _, e := range entries {
		name := labelFont().Truncate(e.name, s.Width-2*margin-swatch)
		width := swatch + labelFont().Width(name)
		if at.X > margin && at.X+width > s.Width-margin {
			at = scene.Pt(margin, at.Y+rowHeight)
		}
		s.Add(
			scene.Rect{X: at.X, Y: at.Y - 4, W: 14, H: 8, Radius: 2, Style: scene.Fill(e.color)},
			scene.Text{At: at.Add(swatch, 0), Text: name, Font: labelFont(), Color: scene.Ink},
		)
		if e.dashed {
			s.Add(scene.Rect{X: at.X + 5, Y: at.Y - 5, W: 4, H: 10, Style: scene.Fill(scene.Paper)})
		}
		at.X += width + 12
	}
	return at.Y + 8
}

func drawPie(s *scene.Scene, series option.Series, top float64) {
	parts := slices.DeleteFunc(slices.Clone(series.Points), func(p option.Point) bool { return !(p.Value > 0) })
	total := 0.0
	for _, p := range parts {
		total += p.Value
	}
	centre := scene.Pt(s.Width/2, (top+s.Height)/2)
	radius := min(s.Width, s.Height-top)/2 - margin
	around := func(turns, r float64) scene.Point {
		sin, cos := math.Sincos(2 * math.Pi * turns)
		return centre.Add(r*sin, -r*cos)
	}
	from := 0.0
	for _, p := range parts {
		share := p.Value / total
		outline := []scene.Point{centre}
		steps := math.Ceil(share * 120)
		for i := 0.0; i <= steps; i++ {
			outline = append(outline, around(from+share*i/steps, radius))
		}
		s.Add(scene.Path{Points: outline, Closed: true, Style: scene.Style{Fill: p.Color, Stroke: scene.Paper, Width: 1.5}})
		if share > 0.06 {
			s.Add(scene.Text{
				At: around(from+share/2, 0.66*radius), Text: labelFont().Truncate(p.Where, radius/2),
				Font: labelFont(), Color: p.Color.Contrast(), Anchor: scene.Middle,
			})
		}
		from += share
	}
}
