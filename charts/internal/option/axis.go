package option

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/number"
)

// hugeValue is the size past which ECharts' arithmetic on an axis overflows.
const hugeValue = 1e250

// exponentFormat labels a linear axis that holds exponents. The live chart's
// script knows it, and raises the digits.
const exponentFormat = "10^{value}"

func (c *Chart) readAxes() error {
	xs, ys := c.live.objects("xAxis"), c.live.objects("yAxis")
	if len(xs) == 0 || len(ys) == 0 {
		return nil
	}
	if len(xs) > 1 || len(ys) > 2 || len(c.live.objects("grid")) > 1 {
		c.cannotDraw("several grids or x axes")
	}
	settleType(xs[0])
	for _, y := range ys {
		settleType(y)
	}
	if xs[0]["type"] == nil {
		xs[0]["type"] = c.defaultXType(ys[0])
	}
	c.X = c.readAxis(xs[0])
	for i, y := range ys {
		if y["type"] == nil {
			y["type"] = "value"
		}
		huge, err := c.holdsHuge(i, y)
		if err != nil {
			return err
		}
		if huge {
			y["type"] = "log"
		}
		c.Y = append(c.Y, c.readAxis(y))
		if huge {
			holdExponents(y, c.Y[i])
		}
	}
	return nil
}

// settleType applies ECharts' rule that an axis with data has categories.
func settleType(axis object) {
	if axis["type"] == nil && axis["data"] != nil {
		axis["type"] = "category"
	}
}

// defaultXType chooses the type of an x axis that has neither type nor data.
// Pairs of numbers get a linear axis, where ECharts would take x for an index.
func (c *Chart) defaultXType(y object) string {
	for _, series := range c.live.objects("series") {
		for _, item := range series.list("data") {
			values := valuesOf(item)
			if series.text("type") == "heatmap" || len(values) > 1 && math.IsNaN(asFloat(values[0])) {
				return "category"
			}
			if len(values) > 1 || y.text("type") == "category" {
				return "value"
			}
		}
	}
	return "category"
}

func (c *Chart) readAxis(o object) Axis {
	a := Axis{
		Name:     o.text("name"),
		Tight:    o.text("max") == "dataMax",
		FromZero: !o.flag("scale", false),
		Inverse:  o.flag("inverse", false),
		Hidden:   !o.flag("show", true),
		MinStep:  o.number("minInterval", 0),
		Format:   o.object("axisLabel").text("formatter"),
	}
	switch o.text("type") {
	case "category":
		a.Kind = Category
		for _, item := range o.list("data") {
			a.Categories = append(a.Categories, asText(item))
		}
		if o["min"] != nil || o["max"] != nil {
			c.cannotDraw("limits on an axis of categories")
		}
		return a
	case "log":
		a.Kind = Log
	case "time":
		c.cannotDraw("a time axis")
	}
	a.Min, a.Max = a.place(o["min"]), a.place(o["max"])
	return a
}

// place returns the coordinate of a value, adding it to the categories if it
// is a new one.
func (a *Axis) place(v any) float64 {
	switch a.Kind {
	case Log:
		return number.Log10(asBig(v))
	case Category:
		name, ok := v.(string)
		if !ok {
			return math.Round(asFloat(v))
		}
		if !slices.Contains(a.Categories, name) {
			a.Categories = append(a.Categories, name)
		}
		return float64(slices.Index(a.Categories, name))
	}
	return asFloat(v)
}

// spell writes out a value that has the given coordinate.
func (a *Axis) spell(v any, at float64) string {
	if a.Kind == Category && at >= 0 && at < float64(len(a.Categories)) {
		return a.Categories[int(at)]
	}
	return spellNumber(v)
}

// Label returns the label of the tick at a coordinate. Log ticks are all
// powers if the farthest from 1, whose coordinate is given, has to be.
func (a Axis) Label(at, farthest float64) string {
	var text string
	switch {
	case a.Kind == Category && int(at) < len(a.Categories):
		text = a.Categories[int(at)]
	case a.Kind != Log:
		text = number.Tick(at)
	case at != 0 && farthest > 12:
		text = number.Power(int(at))
	default:
		text = number.Tick(math.Pow(10, at))
	}
	if a.Format == "" {
		return text
	}
	return strings.ReplaceAll(a.Format, "{value}", text)
}

// holdsHuge reports whether a y axis has values that only exponents can carry.
func (c *Chart) holdsHuge(index int, axis object) (bool, error) {
	var huge, unfit bool
	for _, series := range c.live.objects("series") {
		if int(series.number("yAxisIndex", 0)) != index {
			continue
		}
		unfit = unfit || series["stack"] != nil || axis.text("type") == "category"
		for _, item := range series.list("data") {
			values := valuesOf(item)
			for i, v := range values {
				f, isY := asFloat(v), i == min(1, len(values)-1)
				if math.Abs(f) > hugeValue {
					huge, unfit = true, unfit || !isY
				}
				unfit = unfit || isY && f < 0
			}
		}
	}
	if huge && unfit {
		return false, errors.New("numbers past 1e250 can be drawn only as y values on a log axis, with none negative or stacked")
	}
	return huge, nil
}

// holdExponents turns a live log axis into a linear one that takes coordinates.
func holdExponents(live object, a Axis) {
	live["type"], live["minInterval"], live["scale"] = "value", 1, true
	live.ensure("axisLabel")["formatter"] = exponentFormat
	for key, limit := range map[string]float64{"min": a.Min, "max": a.Max} {
		if delete(live, key); !math.IsNaN(limit) {
			live[key] = limit
		}
	}
}

func (c *Chart) holdsExponents(yAxis int) bool {
	return c.live.objects("yAxis")[yAxis].object("axisLabel").text("formatter") == exponentFormat && c.Y[yAxis].Kind == Log
}
