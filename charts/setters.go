package charts

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
)

// Title sets the title.
func (c *Chart) Title(text string) *Chart {
	c.config.Title.Title = text
	return c
}

// Subtitle sets the line under the title.
func (c *Chart) Subtitle(text string) *Chart {
	c.config.Subtitle = text
	return c
}

// XLabel sets the title of the x axis.
func (c *Chart) XLabel(text string) *Chart {
	c.config.XAxisList[0].Name = text
	return c
}

// YLabel sets the title of the y axis.
func (c *Chart) YLabel(text string) *Chart {
	c.config.YAxisList[0].Name = text
	return c
}

// Alt replaces the description given to those who cannot see the chart.
func (c *Chart) Alt(text string) *Chart {
	c.alt = text
	return c
}

// Size sets the width and the height, each from 200 to 4,000 pixels.
func (c *Chart) Size(width, height int) *Chart {
	if min(width, height) < minSide || max(width, height) > maxSide {
		refuse("Chart.Size", "got %d by %d, want sides from %d to %d pixels", width, height, minSide, maxSide)
	}
	// With no unit, 900 by 500 is not taken for go-echarts' default.
	c.config.Initialization.Width, c.config.Initialization.Height = strconv.Itoa(width), strconv.Itoa(height)
	return c
}

// Names names the series in order, and shows the legend.
func (c *Chart) Names(names ...string) *Chart {
	var series []*echarts.SingleSeries
	for i := range c.config.MultiSeries {
		if s := &c.config.MultiSeries[i]; s.Id != option.BandID {
			series = append(series, s)
		}
	}
	if len(names) != len(series) {
		refuse("Chart.Names", "got %d names for %d series", len(names), len(series))
	}
	for i, name := range distinct(names) {
		series[i].Name = name
	}
	// A band shares the name, and so the colour, of the line after it.
	for i, s := range c.config.MultiSeries {
		if s.Id == option.BandID && i+1 < len(c.config.MultiSeries) {
			c.config.MultiSeries[i].Name = c.config.MultiSeries[i+1].Name
		}
	}
	c.config.Legend.Show = opts.Bool(true)
	return c
}

// distinct numbers the names that occur more than once, which a legend would
// otherwise merge.
func distinct(names []string) []string {
	counts, seen := map[string]int{}, map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	numbered := slices.Clone(names)
	for i, name := range names {
		if seen[name]++; counts[name] > 1 {
			numbered[i] += " (" + strconv.Itoa(seen[name]) + ")"
		}
	}
	return numbered
}

// LogY makes the y axis logarithmic, or linear. On a log axis, a value that is
// not positive leaves a gap. Values past 1e250 always get a log axis.
func (c *Chart) LogY(log bool) *Chart {
	axis := &c.config.YAxisList[0]
	if axis.Type == "category" {
		refuse("Chart.LogY", "the y axis holds categories, not numbers")
	}
	axis.Type = "value"
	if log {
		axis.Type = "log"
	}
	if c.axes != nil {
		c.axes.y.Type = axis.Type
	}
	return c
}

// MarkX draws a labelled vertical line at a number, or at a category.
func (c *Chart) MarkX(at any, label string) *Chart {
	if _, isCategory := at.(string); !isCategory {
		at = markValue("Chart.MarkX", at)
	}
	return c.mark(opts.MarkLineNameXAxisItem{Name: label, XAxis: at})
}

// MarkY draws a labelled horizontal line at a number of any type. A line
// beyond the range of the axis is not drawn.
func (c *Chart) MarkY(at any, label string) *Chart {
	return c.mark(opts.MarkLineNameYAxisItem{Name: label, YAxis: markValue("Chart.MarkY", at)})
}

func markValue(function string, at any) any {
	v, ok := readValue(reflect.ValueOf(at))
	if !ok || v.missing() {
		refuse(function, "got %v, want a finite number", at)
	}
	return v.json()
}

func (c *Chart) mark(item any) *Chart {
	if len(c.config.MultiSeries) == 0 {
		refuse("Chart", "a mark needs a chart with a series")
	}
	last := &c.config.MultiSeries[len(c.config.MultiSeries)-1]
	last.MarkLines = cmp.Or(last.MarkLines, &opts.MarkLines{})
	last.MarkLines.Data = append(last.MarkLines.Data, item)
	return c
}

// An axisKeeper restores what gives an axis its meaning, when go-echarts'
// WithXAxisOpts or WithYAxisOpts has replaced the whole axis to change a part.
type axisKeeper struct {
	echarts.BaseConfigurationVisitor
	x opts.XAxis
	y opts.YAxis
}

func (k *axisKeeper) VisitXAxis(axes []opts.XAxis) any {
	axes = slices.Clone(axes)
	if a := &axes[0]; a.Type == "" {
		a.Type, a.Name, a.MinInterval = k.x.Type, cmp.Or(a.Name, k.x.Name), cmp.Or(a.MinInterval, k.x.MinInterval)
		a.Scale, a.Max = cmp.Or(a.Scale, k.x.Scale), or(a.Max, k.x.Max)
	}
	axes[0].Data = or(axes[0].Data, k.x.Data)
	return axes
}

func (k *axisKeeper) VisitYAxis(axes []opts.YAxis) any {
	axes = slices.Clone(axes)
	if a := &axes[0]; a.Type == "" {
		a.Type, a.Name, a.MinInterval = k.y.Type, cmp.Or(a.Name, k.y.Name), cmp.Or(a.MinInterval, k.y.MinInterval)
		a.Scale, a.Inverse = cmp.Or(a.Scale, k.y.Scale), cmp.Or(a.Inverse, k.y.Inverse)
	}
	axes[0].Data = or(axes[0].Data, k.y.Data)
	return axes
}

// or is cmp.Or for values that may not be comparable.
func or(v, otherwise any) any {
	if v == nil {
		return otherwise
	}
	return v
}

// newChart starts one of this package's charts, on a new go-echarts chart.
func newChart(source echart, x opts.XAxis, y opts.YAxis) *Chart {
	c, _ := adopt(source)
	c.axes = &axisKeeper{x: x, y: y}
	c.config.Accept(c.axes)
	c.config.XAxisList[0], c.config.YAxisList[0] = x, y
	c.config.Legend.Show = opts.Bool(false)
	c.config.Trigger = "axis"
	return c
}
