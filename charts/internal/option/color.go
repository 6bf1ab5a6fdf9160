package option

import (
	"math"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// A palette hands out colours as ECharts does: in turn, but the same one for
// the same name.
type palette struct {
	colors []scene.Color
	byName map[string]scene.Color
	next   int
}

func (c *Chart) readPalette() *palette {
	// go-echarts always names ECharts' own colours, unless told otherwise.
	if chosen := c.live.list("color"); len(chosen) == 9 && chosen[0] == "#5470c6" {
		delete(c.live, "color")
	}
	return &palette{colors: parseColors(c.live.list("color"), scene.Palette()), byName: map[string]scene.Color{}}
}

func (p *palette) color(name string) scene.Color {
	if c, ok := p.byName[name]; ok && name != "" {
		return c
	}
	p.byName[name] = p.colors[p.next%len(p.colors)]
	p.next++
	return p.byName[name]
}

func parseColors(list []any, otherwise []scene.Color) []scene.Color {
	var colors []scene.Color
	for _, css := range list {
		if c, ok := scene.ParseColor(asText(css)); ok {
			colors = append(colors, c)
		}
	}
	if colors == nil {
		return otherwise
	}
	return colors
}

// readScale reads the colour scale of a heatmap, and completes the live one
// from the data.
func (c *Chart) readScale() {
	if len(c.Series) == 0 || c.Series[0].Type != "heatmap" || c.Series[0].Unplaced {
		return
	}
	if c.live["visualMap"] == nil {
		c.live["visualMap"] = map[string]any{}
	}
	live := c.live.objects("visualMap")[0]
	if live.text("type") == "piecewise" {
		c.cannotDraw("a piecewise colour scale")
		return
	}
	c.Scale = &ColorScale{
		Min: live.number("min", 0), Max: live.number("max", 0),
		Colors: parseColors(live.object("inRange").list("color"), scene.Ramp()),
	}
	if live["min"] == nil && live["max"] == nil {
		c.Scale.Min, c.Scale.Max = math.Inf(1), math.Inf(-1)
		for _, p := range c.Series[0].Points {
			if !math.IsNaN(p.Value) {
				c.Scale.Min, c.Scale.Max = min(c.Scale.Min, p.Value), max(c.Scale.Max, p.Value)
			}
		}
	}
	if c.Scale.Min > c.Scale.Max {
		c.Scale.Min, c.Scale.Max = 0, 1
	}
	live["min"], live["max"] = c.Scale.Min, c.Scale.Max
}

// Color returns the colour of a value.
func (s *ColorScale) Color(v float64) scene.Color {
	if s.Max == s.Min {
		return scene.Along(s.Colors, 0.5)
	}
	return scene.Along(s.Colors, (v-s.Min)/(s.Max-s.Min))
}
