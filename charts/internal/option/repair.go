package option

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
)

// repairData rewrites the data of a series built by hand where ECharts would
// draw, in silence, something other than what was plainly meant.
func (c *Chart) repairData(s Series, o object) {
	data := o.list("data")
	for i, item := range data {
		values := valuesOf(item)
		for d, v := range values {
			values[d] = markRounded(v)
		}
		data[i] = withValues(item, values)
	}
	hasPairs := s.Type != "boxplot" && slices.ContainsFunc(data, func(item any) bool { return len(valuesOf(item)) > 1 })
	switch {
	case hasPairs && c.Horizontal():
		matchCategories(data, 1, &c.Y[0])
	case hasPairs:
		matchCategories(data, 0, &c.X)
	case c.Horizontal():
		c.fitCategories(o, &c.Y[0])
	case c.X.Kind == Category:
		c.fitCategories(o, &c.X)
	default:
		c.pairWithAxis(data)
	}
}

// matchCategories reads the numbers in one dimension as the names of
// categories, if all are such names and some cannot be indexes.
func matchCategories(data []any, dimension int, axis *Axis) {
	beyond := false
	for _, item := range data {
		values := valuesOf(item)
		if len(values) < 2 {
			return
		}
		if _, isName := axis.indexes[asText(values[dimension])]; !isName {
			return
		}
		at := asFloat(values[dimension])
		beyond = beyond || at < 0 || at >= float64(len(axis.Categories)) || at != math.Trunc(at)
	}
	if !beyond {
		return
	}
	for _, item := range data {
		values := valuesOf(item)
		values[dimension] = asText(values[dimension])
	}
}

// fitCategories drops, with a warning, the values past the last category. An
// axis that was given no categories counts them from 0.
func (c *Chart) fitCategories(series object, axis *Axis) {
	data := series.list("data")
	if len(axis.Categories) == 0 {
		longest := 0
		for _, other := range c.live.objects("series") {
			longest = max(longest, len(other.list("data")))
		}
		for i := range longest {
			axis.addCategory(strconv.Itoa(i))
		}
	}
	if n := len(axis.Categories); len(data) > n {
		c.warn("series %q has %d values for %d categories, so the rest are not drawn; give SetXAxis a name for each", series.text("name"), len(data), n)
		series["data"] = data[:n]
	}
}

// pairWithAxis gives lone values the numbers or times from SetXAxis as their x,
// or else their indexes. ECharts ignores those, and takes each value for its own x.
func (c *Chart) pairWithAxis(data []any) {
	xs := c.live.objects("xAxis")[0].list("data")
	for i, item := range data {
		var x any
		if i < len(xs) {
			x = xs[i]
		} else if len(xs) == 0 && c.X.Kind != Time {
			x = json.Number(strconv.Itoa(i))
		}
		if x == nil || c.X.Kind != Time && math.IsNaN(asFloat(x)) {
			c.warn("some values have no x, and are not drawn; give SetXAxis a number or a time for each, or write a point as []any{x, y}")
		}
		data[i] = withValues(item, []any{x, valuesOf(item)[0]})
	}
}

// shareCategories gives the live axes the categories that the data have added.
func (c *Chart) shareCategories() {
	if len(c.Y) == 0 {
		return
	}
	live := slices.Concat(c.live.objects("xAxis")[:1], c.live.objects("yAxis"))
	for i, axis := range slices.Concat([]Axis{c.X}, c.Y) {
		if axis.Kind == Category {
			live[i]["data"] = append([]string{}, axis.Categories...)
		} else {
			delete(live[i], "data")
		}
	}
}
