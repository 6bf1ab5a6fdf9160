package option

import (
	"fmt"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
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
	c.Palette = c.parseColors(c.live.list("color"), scene.Palette())
	return &palette{colors: c.Palette, byName: map[string]scene.Color{}}
}

func (p *palette) color(name string) scene.Color {
	if c, ok := p.byName[name]; ok && name != "" {
		return c
	}
	p.byName[name] = p.colors[p.next%len(p.colors)]
	p.next++
	return p.byName[name]
}

// parseColor reads the colour that an option holds, if it holds one.
func (c *Chart) parseColor(css any) (scene.Color, bool) {
	color, ok := scene.ParseColor(asText(css))
	if !ok && css != nil {
		c.omit(fmt.Sprintf("color %q", asText(css)))
	}
	return color, ok
}

func (c *Chart) parseColors(list []any, otherwise []scene.Color) []scene.Color {
	if len(list) == 0 {
		return otherwise
	}
	return lists.Map(list, func(css any) scene.Color { return c.colorOf(object{"color": css}, scene.Muted) })
}

func (c *Chart) colorOf(style object, otherwise scene.Color) scene.Color {
	if color, ok := c.parseColor(style["color"]); ok {
		return color
	}
	return otherwise
}

// readBackground takes a background that hides the page. Through any other the
// page shows, so that text must follow the page's colours.
func (c *Chart) readBackground() {
	if color, ok := c.parseColor(c.live["backgroundColor"]); ok && color.NRGBA().A >= 0x80 {
		c.Background = color
	}
}
