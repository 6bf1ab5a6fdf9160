package option

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// repairData rewrites the data of a series built by hand where ECharts would
// draw, in silence, something other than what was plainly meant.
func (c *Chart) repairData(s Series, o object) {
	data := o.list("data")
	for i, item := range data {
		data[i] = withValues(item, lists.Map(valuesOf(item), unpad))
	}
	hasPairs := s.Type != "boxplot" && slices.ContainsFunc(data, func(item any) bool { return len(valuesOf(item)) > 1 })
	switch {
	case hasPairs && c.Horizontal():
		matchCategories(data, 1, &c.Y[0])
	case hasPairs:
		matchCategories(data, 0, &c.X)
	case c.Horizontal():
		fitCategories(data, &c.Y[0])
	case c.X.Kind == Category:
		fitCategories(data, &c.X)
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

// fitCategories gives each value past the last category one of its own, named by its index.
func fitCategories(data []any, axis *Axis) {
	for i := len(axis.Categories); i < len(data); i++ {
		axis.addCategory(strconv.Itoa(i))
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
			c.refuse("some values have no x; give SetXAxis a number or a time for each, or write a point as []any{x, y}")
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
