// Package still draws a chart without a browser, to look as the live one does.
package still

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/number"
)

const margin = scene.Margin

// minPlotHeight is the least room left for the data, however long the heading and
// the legend are. The picture grows to give it.
const minPlotHeight = 180

func labelFont() scene.Font { return scene.Font{Size: 12} }

// Draw returns the picture of a chart. If the chart has a feature that cannot
// be drawn, the picture says so in place of the data.
func Draw(c *option.Chart, width, height float64) *scene.Scene {
	return drawIn(c, width, height, area{})
}

// drawIn is [Draw] with the data in an area, unless that is zero.
func drawIn(c *option.Chart, width, height float64, shared area) *scene.Scene {
	if c.Undrawable != "" {
		s := &scene.Scene{Width: width}
		top := s.Heading(c.Title, c.Subtitle)
		note := c.Lang.Sprintf("This chart has %s, which only the live chart can show. Open it with scripts on and ECharts at hand.", c.Undrawable)
		s.Height = s.Paragraph(note, scene.Pt(margin, top+8), width-2*margin, scene.Font{Size: 13}, scene.Muted) + margin
		return s
	}
	s, layers, top := begin(c, width, height, shared.heading)
	switch {
	case len(c.Series) == 1 && c.Series[0].Type == "pie":
		drawPie(s, c.Series[0], top)
	case len(c.Y) > 0:
		p := newPlot(s, c, layers, top)
		p.moveTo(shared)
		p.draw()
	}
	if c.Background != 0 {
		s.SetBackground(c.Background)
	}
	return s
}

// begin draws the heading and the legend, and returns the y below them, or leastTop if that is lower.
func begin(c *option.Chart, width, height, leastTop float64) (*scene.Scene, []layer, float64) {
	s, layers := &scene.Scene{Width: width}, stack(c)
	subtitle := []string{c.Subtitle}
	if kept, all := thinLines(layers); kept < all {
		subtitle = append(subtitle, c.Lang.Sprintf("This picture is thinned to %s of %s points, with every peak and dip.", number.Grouped(kept), number.Grouped(all)))
	}
	if len(c.Omitted) > 0 {
		subtitle = append(subtitle, c.Lang.Sprintf("This picture leaves out what only the live chart shows: %s.", strings.Join(c.Omitted, ", ")))
	}
	// Notes hold numbers, so they leave room for a reader whose font is wider than ours.
	lines := scene.Font{Size: 13}.Wrap(strings.TrimPrefix(strings.Join(subtitle, "\n"), "\n"), 0.85*(width-2*margin))
	top := s.Heading(c.Title, strings.Join(lines, "\n"))
	if c.Legend {
		top = drawLegend(s, legendEntries(c), top)
	}
	top = max(top, leastTop)
	s.Height = max(height, top+max(minPlotHeight, 0.7*height))
	return s, layers, top
}

type legendEntry struct {
	name        string
	color, text scene.Color
	dashed      bool
}

func legendEntries(c *option.Chart) []legendEntry {
	var entries []legendEntry
	add := func(entry legendEntry) {
		if entry.name != "" && !slices.ContainsFunc(entries, func(e legendEntry) bool { return e.name == entry.name }) {
			entries = append(entries, entry)
		}
	}
	for _, s := range c.Series {
		switch {
		case s.Role.Decorates():
		case s.Type == "pie":
			for _, p := range s.Points {
				add(legendEntry{p.Where + ": " + p.Text, p.Color, scene.Ink, false})
			}
		case s.Hidden:
			add(legendEntry{s.Name, scene.Rule, scene.Rule, false})
		default:
			add(legendEntry{s.Name, s.Color, scene.Ink, s.Line.Dashed})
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
			scene.Text{At: at.Add(swatch, 0), Text: name, Font: labelFont(), Color: e.text},
		)
		if e.dashed {
			s.Add(scene.Rect{X: at.X + 5, Y: at.Y - 5, W: 4, H: 10, Style: scene.Fill(scene.Paper)})
		}
		at.X += width + 12
	}
	return at.Y + 8
}
