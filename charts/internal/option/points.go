package option

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

// boxNumbers is the count of a box's dimensions: minimum, quartiles and maximum.
const boxNumbers = 5

// valuesOf returns the dimensions of an item of data, in any of its forms.
func valuesOf(item any) []any {
	if o := asObject(item); o != nil {
		item = o["value"]
	}
	if list, ok := item.([]any); ok && len(list) > 0 {
		return list
	}
	return []any{item}
}

// withValues returns an item of data with other dimensions, in its shortest form.
func withValues(item any, values []any) any {
	var value any = values
	if len(values) == 1 {
		value = values[0]
	}
	o := asObject(item)
	if delete(o, "value"); len(o) == 0 {
		return value
	}
	o["value"] = value
	return map[string]any(o)
}

// readPoints reads the points of a series, and rewrites its live data to suit
// the live axes. It returns the number of points that a log axis cannot show.
func (c *Chart) readPoints(s *Series, o object) (offAxis int) {
	data := o.list("data")
	s.Points = make([]Point, len(data))
	for i, item := range data {
		own, values := asObject(item), valuesOf(item)
		p := c.readPoint(s, i, values)
		p.Color = c.colorOf(own.object("itemStyle"), s.Color).Fade(o.object("itemStyle").number("opacity", 1))
		p.Dot, p.Label = dotOf(own, s.Dot), c.readLabel(s, p, o, own)
		remark := own.text("name")
		if p.hole = remark == Hole; s.Role != "" && remark != "" {
			p.Text = fmt.Sprintf("%s (%s)", p.Text, remark)
		}
		s.Points[i] = p

		live, digits, lost := c.liveValues(s, values)
		if lost && !s.Role.Decorates() {
			offAxis++
		}
		if digits != nil && !s.Role.Decorates() {
			if own == nil {
				own = object{}
			}
			own["digits"] = digits
		}
		data[i] = withValues(map[string]any(own), live)
	}
	return offAxis
}

// readPoint reads the i-th point of a series. A lone value is placed by i.
func (c *Chart) readPoint(s *Series, i int, values []any) Point {
	yAxis := &c.Y[s.YAxis]
	var x, y any = json.Number(strconv.Itoa(i)), values[0]
	var spread []any
	switch {
	case s.Type == "boxplot":
		spread = append(slices.Clone(values), make([]any, boxNumbers)...)[:boxNumbers]
		y = spread[2]
	case s.Role.hasSpread() && len(values) == 4:
		x, y, spread = values[0], values[1], values[2:]
	case len(values) > 1:
		x, y = values[0], values[1]
	case c.Horizontal():
		x, y = y, x
	}
	p := Point{X: c.X.place(x), Y: yAxis.place(y), Value: asFloat(values[len(values)-1])}
	p.NoLogX, p.NoLogY = c.X.Kind == Log && asFloat(x) <= 0, yAxis.Kind == Log && asFloat(y) <= 0
	if p.Where, p.Text = c.X.spell(x, p.X, c.spellPlace), yAxis.spell(y, p.Y, c.spellNumber); c.Horizontal() {
		p.Where = c.spellNumber(x)
	}
	var ends []any
	for _, v := range spread {
		p.Spread, ends = append(p.Spread, yAxis.place(v)), append(ends, cmp.Or(c.spellNumber(v), "-"))
	}
	switch {
	case s.Type == "heatmap":
		p.Where, p.Text = p.Text+", "+p.Where, c.spellNumber(values[len(values)-1])
	case s.Type == "boxplot" && y != nil:
		p.Text = c.Lang.Sprintf(BoxFormat, ends...)
	case len(spread) == 2 && (spread[0] != nil || spread[1] != nil):
		p.Text = c.Lang.Sprintf(SpreadFormat, p.Text, ends[0], ends[1])
	case c.Horizontal():
		p.Where, p.Text = p.Text, p.Where
	}
	return p
}

// The formats of a value with a low and a high end, and of the five numbers of
// a box in rising order. The text of a chart and its tooltips share them.
const (
	SpreadFormat i18n.Message = "%[1]s (%[2]s to %[3]s)"
	BoxFormat    i18n.Message = "median %[3]s, quartiles %[2]s to %[4]s, range %[1]s to %[5]s"
)

// readLabel returns the text to draw at a point, whose own style comes first.
func (c *Chart) readLabel(s *Series, p Point, series, own object) string {
	label, ownLabel := series.object("label"), own.object("label")
	if !ownLabel.flag("show", label.flag("show", false)) {
		return ""
	}
	if format := cmp.Or(ownLabel.text("formatter"), label.text("formatter")); format != "" {
		return c.fillLabel(format, s.Name, cmp.Or(own.text("name"), p.Where), p.Text)
	}
	return p.Text
}

// axisOf returns the axis of one of the dimensions of a point, or nil.
func (c *Chart) axisOf(s *Series, dimension, dimensions int) *Axis {
	switch {
	case s.Type == "boxplot" || dimension == 1 || dimension > 1 && s.Role.hasSpread() || dimensions == 1 && !c.Horizontal():
		return &c.Y[s.YAxis]
	case dimension == 0:
		return &c.X
	}
	return nil
}

// liveValues returns the dimensions of a point as the live axes take them. If
// any of those is not the true value, digits has that value's text in its
// place. lost tells that the point has no place on a log axis.
func (c *Chart) liveValues(s *Series, values []any) (live []any, digits []string, lost bool) {
	live = slices.Clone(values)
	for d, v := range values {
		axis := cmp.Or(c.axisOf(s, d, len(values)), &Axis{})
		switch {
		case v == nil:
			continue
		case axis.Kind == Log && math.IsNaN(axis.place(v)):
			// One zero would wreck a live log axis, so it becomes a gap.
			live[d], lost = nil, lost || d < 2 && asFloat(v) <= 0
		case axis.exponents:
			live[d] = math.Round(axis.place(v)*1e6) / 1e6
		case axis.Kind == Time:
			if live[d] = axis.place(v); math.IsNaN(axis.place(v)) {
				c.refuse("the time axis cannot place %q; write a date as 2025-03-01, or a time as 2025-03-01 14:30", asText(v))
			}
			if _, isText := v.(string); !isText || s.Role == "" {
				continue
			}
		case !needsText(v):
			continue
		case !math.IsInf(asFloat(v), 0):
			live[d] = asFloat(v)
		}
		if digits == nil {
			digits = make([]string, len(values))
		}
		digits[d] = asText(v)
	}
	return live, digits, lost
}
