package option

import (
	"math"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/number"
)

// hugeValue is the size past which ECharts' arithmetic on an axis overflows.
const hugeValue = 1e250

// exponentFormat labels a linear axis that holds exponents. The live chart's
// script knows it, and raises the digits.
const exponentFormat = "10^{value}"

func (c *Chart) readAxes() {
	xs, ys := c.live.objects("xAxis"), c.live.objects("yAxis")
	if len(xs) == 0 || len(ys) == 0 {
		return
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
		huge := c.holdsHuge(i, y)
		if huge {
			y["type"] = "log"
		}
		c.Y = append(c.Y, c.readAxis(y))
		if huge {
			holdExponents(y, &c.Y[i])
		}
		if c.Y[i].Kind == Time {
			c.cannotDraw("times on the y axis")
		}
	}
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
		TightMin: o.text("min") == "dataMin",
		TightMax: o.text("max") == "dataMax",
		FromZero: !o.flag("scale", false),
		Inverse:  o.flag("inverse", false),
		Hidden:   !o.flag("show", true),
		MinStep:  o.number("minInterval", 0),
		Labels:   readLabels(o.object("axisLabel")),
	}
	switch o.text("type") {
	case "category":
		a.Kind, a.indexes = Category, map[string]int{}
		for _, item := range o.list("data") {
			a.addCategory(asText(item))
		}
		if o["min"] != nil && !a.TightMin || o["max"] != nil && !a.TightMax {
			c.cannotDraw("limits on an axis of categories")
		}
		return a
	case "log":
		a.Kind = Log
	case "time":
		a.Kind, a.FromZero, c.live["useUTC"] = Time, false, true
		a.Unit, a.Layouts = c.annotations.Unit, LayoutsIn(c.Lang)
	}
	a.Min, a.Max = a.place(o["min"]), a.place(o["max"])
	for key, limit := range map[string]float64{"min": a.Min, "max": a.Max} {
		switch {
		case a.Kind == Time && !math.IsNaN(limit):
			o[key] = limit
		case a.Kind == Log && math.IsNaN(limit) && !math.IsNaN(asFloat(o[key])):
			delete(o, key) // zero would wreck the live axis
		}
	}
	return a
}

func readLabels(o object) Labels {
	labels := Labels{Format: o.text("formatter"), Degrees: o.number("rotate", 0), Hidden: !o.flag("show", true)}
	if skipped := o.number("interval", -1); skipped >= 0 {
		// go-echarts gives a string, to which ECharts would append a 1.
		o["interval"], labels.Every = skipped, int(min(skipped, 1e9))+1
	}
	return labels
}

func (a *Axis) addCategory(name string) {
	a.indexes[name] = len(a.Categories)
	a.Categories = append(a.Categories, name)
}

// place returns the coordinate of a value, adding it to the categories if it
// is a new one.
func (a *Axis) place(v any) float64 {
	name, isText := v.(string)
	switch {
	case a.Kind == Log:
		return number.Log10(asBig(v))
	case a.Kind == Time && isText:
		return parseTime(name)
	case a.Kind == Category && isText:
		if _, known := a.indexes[name]; !known {
			a.addCategory(name)
		}
		return float64(a.indexes[name])
	case a.Kind == Category:
		return math.Round(asFloat(v))
	}
	return asFloat(v)
}

// spell writes out a value that has the given coordinate. A number goes to spellNumber.
func (a *Axis) spell(v any, at float64, spellNumber func(any) string) string {
	switch {
	case a.Kind == Category && at >= 0 && at < float64(len(a.Categories)):
		return a.Categories[int(at)]
	case a.Kind == Time && !math.IsNaN(at):
		return a.Layouts.Format(at, a.Unit)
	}
	return spellNumber(v)
}

// Label returns the label of the tick at a coordinate that is no time. Log ticks are
// all powers if the farthest from 1, whose coordinate is given, has to be.
func (a Axis) Label(at, farthest float64) string {
	var text string
	switch {
	case a.Labels.Hidden:
		return ""
	case a.Kind == Category && int(at) < len(a.Categories):
		text = a.Categories[int(at)]
	case a.Kind != Log:
		text = number.Tick(at)
	case at != 0 && farthest > 12:
		text = number.Power(int(at))
	default:
		text = number.Tick(math.Pow(10, at))
	}
	if a.Labels.Format == "" {
		return text
	}
	return strings.ReplaceAll(a.Labels.Format, "{value}", text)
}

// holdsHuge reports whether a y axis has values that only exponents can carry.
func (c *Chart) holdsHuge(index int, axis object) bool {
	huge, unfit := axis.text("type") == "log" && asFloat(axis["max"]) > hugeValue, false
	for _, series := range c.live.objects("series") {
		if int(series.number("yAxisIndex", 0)) != index {
			continue
		}
		unfit = unfit || series["stack"] != nil || axis.text("type") == "category"
		for _, mark := range series.object("markLine").objects("data") {
			huge = huge || asFloat(mark["yAxis"]) > hugeValue
		}
		for _, item := range series.list("data") {
			values := valuesOf(item)
			for i, v := range values {
				f := asFloat(v)
				isY := i == min(1, len(values)-1) || series.text("type") == "boxplot" || i > 1 && Role(series.text("id")).hasSpread()
				if math.Abs(f) > hugeValue {
					huge, unfit = true, unfit || !isY
				}
				// An error bar may reach below 0, and then runs to the foot of the axis.
				unfit = unfit || isY && f < 0 && (i < 2 || series.text("type") == "boxplot")
			}
		}
	}
	if huge && unfit {
		c.refuse("numbers past 1e250 can be drawn only as y values on a log axis, with none negative or stacked")
	}
	return huge && !unfit
}

// holdExponents turns a live log axis into a linear one that takes coordinates.
func holdExponents(live object, a *Axis) {
	a.exponents = true
	live["type"], live["minInterval"], live["scale"] = "value", 1, true
	live.ensure("axisLabel")["formatter"] = exponentFormat
	for key, limit := range map[string]float64{"min": a.Min, "max": a.Max} {
		if delete(live, key); !math.IsNaN(limit) {
			live[key] = limit
		}
	}
}
