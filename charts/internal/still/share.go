package still

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
)

// Copy returns a copy of a chart that [ShareAxes] can change.
func Copy(c *option.Chart) *option.Chart {
	copied := *c
	copied.Y, copied.Series = slices.Clone(c.Y), slices.Clone(c.Series)
	for i, s := range c.Series {
		copied.Series[i].Points, copied.Series[i].Marks = slices.Clone(s.Points), slices.Clone(s.Marks)
		for j, p := range s.Points {
			copied.Series[i].Points[j].Spread = slices.Clone(p.Spread)
		}
	}
	if c.Scale != nil {
		copied.Scale = new(*c.Scale)
	}
	return &copied
}

// ShareAxes changes charts so that they are drawn on the same axes, and heatmaps
// in the same colours. Axes of categories are shared apart from axes of numbers.
func ShareAxes(charts []*option.Chart) { share(charts, true) }

// ShareNumbers is [ShareAxes], but leaves each chart its own categories.
func ShareNumbers(charts []*option.Chart) { share(charts, false) }

// FixLimits gives each shared axis of numbers or times the limits that hold all the charts.
func FixLimits(c *option.Chart) {
	const steps = 8
	for index := xAxis; index < len(c.Y); index++ {
		if a := (axisOf{c, index}).axis(); a.Kind != option.Category && a.Holds != nil {
			s := newScale(*a, nil, steps)
			a.Min, a.Max = s.lo, s.hi
		}
	}
}

func share(charts []*option.Chart, categoriesToo bool) {
	type role struct {
		index      int
		categories bool
	}
	groups := map[role][]axisOf{}
	for _, c := range charts {
		for index := xAxis; index < len(c.Y) && len(c.Y) > 0; index++ {
			a := axisOf{c, index}
			r := role{index, a.axis().Kind == option.Category}
			groups[r] = append(groups[r], a)
		}
	}
	for r, axes := range groups {
		if !r.categories {
			shareKind(axes)
		} else if categoriesToo {
			shareCategories(axes)
		}
	}
	for _, axes := range groups {
		shareRange(axes)
	}
	shareColors(charts)
}

// An axisOf is one axis of a chart: a y axis by its index, or xAxis.
type axisOf struct {
	chart *option.Chart
	index int
}

const xAxis = -1

func (a axisOf) axis() *option.Axis {
	if a.index == xAxis {
		return &a.chart.X
	}
	return &a.chart.Y[a.index]
}

// coordinates yields the places on the axis of the chart's points and marks.
func (a axisOf) coordinates(yield func(*float64) bool) {
	for _, s := range a.chart.Series {
		if a.index != xAxis && s.YAxis != a.index {
			continue
		}
		for i := range s.Points {
			at := &s.Points[i].Y
			if a.index == xAxis {
				at = &s.Points[i].X
			}
			if !yield(at) {
				return
			}
			for j := range s.Points[i].Spread {
				if a.index != xAxis && !yield(&s.Points[i].Spread[j]) {
					return
				}
			}
		}
		for i, m := range s.Marks {
			if m.Vertical == (a.index == xAxis) && !yield(&s.Marks[i].At) {
				return
			}
		}
	}
}

// shareKind makes all the axes logarithmic if one is, since a chart may have
// chosen that by its data. An axis with negative values stays as it is.
func shareKind(axes []axisOf) {
	if !slices.ContainsFunc(axes, func(a axisOf) bool { return a.axis().Kind == option.Log }) {
		return
	}
	log := func(v float64) float64 {
		if v > 0 {
			return math.Log10(v)
		}
		return math.NaN()
	}
	for _, a := range axes {
		places := slices.Collect(a.coordinates)
		if axis := a.axis(); axis.Kind == option.Linear && !slices.ContainsFunc(places, func(at *float64) bool { return *at < 0 }) {
			axis.Kind, axis.Min, axis.Max = option.Log, log(axis.Min), log(axis.Max)
			for _, at := range places {
				*at = log(*at)
			}
		}
	}
}

// shareRange has each axis hold the data of all those of its kind.
func shareRange(axes []axisOf) {
	ranges, minStep := map[option.AxisKind][]float64{}, math.Inf(1)
	for _, a := range axes {
		places, ys := (&plot{chart: a.chart, layers: stack(a.chart)}).coordinates()
		if a.index != xAxis {
			places = ys[a.index]
		}
		kind := a.axis().Kind
		if places = append(slices.DeleteFunc(places, math.IsNaN), ranges[kind]...); len(places) > 0 {
			ranges[kind] = []float64{slices.Min(places), slices.Max(places)}
		}
		minStep = min(minStep, a.axis().MinStep)
	}
	for _, a := range axes {
		a.axis().Holds, a.axis().MinStep = ranges[a.axis().Kind], minStep
	}
}

// A category is a label, and how often it has come before on its axis.
type category struct {
	label  string
	repeat int
}

func categoriesOf(labels []string) []category {
	categories, seen := make([]category, len(labels)), map[string]int{}
	for i, label := range labels {
		categories[i] = category{label, seen[label]}
		seen[label]++
	}
	return categories
}

// shareCategories gives each axis the categories of all, in the order in which
// they first occur, or by value if each axis has numbers in that order.
func shareCategories(axes []axisOf) {
	var all []category
	places, numeric := map[category]int{}, true
	for _, a := range axes {
		categories := categoriesOf(a.axis().Categories)
		for _, c := range categories {
			if _, seen := places[c]; !seen {
				places[c], all = len(all), append(all, c)
				numeric = numeric && !math.IsNaN(c.number())
			}
		}
		numeric = numeric && slices.IsSortedFunc(categories, compareNumbers)
	}
	if numeric {
		slices.SortStableFunc(all, compareNumbers)
	}
	labels := make([]string, len(all))
	for i, c := range all {
		places[c], labels[i] = i, c.label
	}
	for _, a := range axes {
		own := categoriesOf(a.axis().Categories)
		for at := range a.coordinates {
			if *at >= 0 && *at < float64(len(own)) {
				*at = float64(places[own[int(*at)]])
			}
		}
		if len(own) > 0 {
			a.axis().Categories = labels
		}
	}
}

func (c category) number() float64 {
	n, err := strconv.ParseFloat(c.label, 64)
	if err != nil {
		return math.NaN()
	}
	return n
}

func compareNumbers(a, b category) int { return cmp.Compare(a.number(), b.number()) }

func shareColors(charts []*option.Chart) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, c := range charts {
		if c.Scale != nil {
			low, high = min(low, c.Scale.Min), max(high, c.Scale.Max)
		}
	}
	for _, c := range charts {
		if c.Scale != nil {
			c.Scale.Min, c.Scale.Max = low, high
		}
	}
}
