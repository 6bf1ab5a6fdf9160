package option

import (
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// A ColorScale gives values their colours: from its pieces if it has any, and
// otherwise along a ramp.
type ColorScale struct {
	Min, Max float64
	Colors   []scene.Color
	Pieces   []Piece
	Hidden   bool // it has no key
}

// A Piece is a range of values that share a colour.
type Piece struct {
	Label     string
	Color     scene.Color
	low, high float64 // both within the piece
}

// Color returns the colour of a value, which is zero outside every piece.
func (s *ColorScale) Color(v float64) scene.Color {
	for _, p := range s.Pieces {
		if p.low <= v && v <= p.high {
			return p.Color
		}
	}
	switch {
	case len(s.Pieces) > 0 || math.IsNaN(v):
		return 0
	case s.Max == s.Min:
		return scene.Along(s.Colors, 0.5)
	}
	return scene.Along(s.Colors, (v-s.Min)/(s.Max-s.Min))
}

// readScale reads the colour scale, which a heatmap always has, and completes
// the live one from the data.
func (c *Chart) readScale() {
	if len(c.Series) == 0 || c.Series[0].Unplaced {
		return
	}
	if c.Series[0].Type == "heatmap" && c.live["visualMap"] == nil {
		c.live["visualMap"] = map[string]any{}
	}
	scales := c.live.objects("visualMap")
	if len(scales) == 0 {
		return
	}
	live := scales[0]
	byValue := func(s Series) bool {
		return s.Type == "heatmap" || s.Type == "scatter" || s.Type == "bar" && !c.Horizontal()
	}
	if len(scales) > 1 || live["dimension"] != nil || slices.ContainsFunc(c.Series, func(s Series) bool { return !byValue(s) }) {
		if c.omit("visualMap"); c.Series[0].Type != "heatmap" {
			return
		}
	}
	c.Scale = &ColorScale{Colors: c.parseColors(live.object("inRange").list("color"), scene.Ramp()), Hidden: !live.flag("show", true)}
	if live.text("type") == "piecewise" || live["pieces"] != nil {
		c.readPieces(live)
		return
	}
	c.Scale.Min, c.Scale.Max = c.valueRange()
	if live["min"] != nil || live["max"] != nil {
		// go-echarts leaves out a zero.
		c.Scale.Min, c.Scale.Max = live.number("min", 0), live.number("max", 0)
	}
	if c.Scale.Min > c.Scale.Max {
		c.Scale.Min, c.Scale.Max = 0, 1
	}
	live["min"], live["max"] = c.Scale.Min, c.Scale.Max
}

func (c *Chart) valueRange() (lowest, highest float64) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	for _, s := range c.Series {
		for _, p := range s.Points {
			if !math.IsNaN(p.Value) {
				lowest, highest = min(lowest, p.Value), max(highest, p.Value)
			}
		}
	}
	return lowest, highest
}

func (c *Chart) readPieces(live object) {
	live["type"] = "piecewise"
	for _, o := range live.objects("pieces") {
		p := Piece{low: o.number("gte", o.number("min", math.Inf(-1))), high: o.number("lte", o.number("max", math.Inf(1)))}
		low, high := o.number("gt", p.low), o.number("lt", p.high)
		above, below := "≥ ", "≤ "
		if o["gt"] != nil {
			p.low, above = math.Nextafter(low, math.Inf(1)), "> "
		}
		if o["lt"] != nil {
			p.high, below = math.Nextafter(high, math.Inf(-1)), "< "
		}
		switch {
		case math.IsInf(low, 0) && math.IsInf(high, 0):
			c.refuse("a piece of the colour scale has no limit; go-echarts leaves out a limit of 0, so give one such as 1e-9")
		case math.IsInf(low, 0):
			p.Label = below + c.SpellFloat(high)
		case math.IsInf(high, 0):
			p.Label = above + c.SpellFloat(low)
		default:
			p.Label = c.SpellFloat(low) + " – " + c.SpellFloat(high)
		}
		var colored bool
		if p.Color, colored = c.parseColor(o["color"]); !colored {
			c.cannotDraw("pieces of a colour scale without their colours")
		}
		o["label"], c.Scale.Pieces = p.Label, append(c.Scale.Pieces, p)
	}
	if len(c.Scale.Pieces) == 0 {
		c.cannotDraw("a piecewise colour scale without its pieces")
	}
}
