package charts

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"time"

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
	all := c.config.MultiSeries
	var series []*echarts.SingleSeries
	for i := range all {
		if !option.Role(all[i].Id).Decorates() {
			series = append(series, &all[i])
		}
	}
	if len(names) != len(series) {
		refuse("Chart.Names", "got %d names for %d series", len(names), len(series))
	}
	for i, name := range distinct(names) {
		if series[i].Name = name; c.plot != nil && i < len(c.plot.traces) {
			c.plot.traces[i].name = name
		}
	}
	// A band shares the name, and so the colour, of the line after it, and a fit
	// that of the series before it.
	for i, s := range all {
		if role := option.Role(s.Id); role == option.Band && i+1 < len(all) {
			all[i].Name = all[i+1].Name
		} else if role == option.Fit && i > 0 {
			all[i].Name = all[i-1].Name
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

// LogX makes the x axis logarithmic, or linear. On a log axis, a value that is
// not positive is marked at the edge.
func (c *Chart) LogX(log bool) *Chart {
	axis := &c.config.XAxisList[0]
	if axis.Type == "category" || axis.Type == "time" {
		refuse("Chart.LogX", "the x axis holds categories or times, not numbers")
	}
	if axis.Type = numericType(log); c.axes != nil {
		c.axes.x.Type = axis.Type
	}
	if p := c.plot; p != nil && (p.fit != noFit || p.dropped > 0) {
		c.redraw() // fits and thinned lines space their points evenly along the axis
	}
	return c
}

// LogY makes the y axis logarithmic, or linear. On a log axis, a value that is
// not positive is marked at the edge. Values past 1e250 always get a log axis.
func (c *Chart) LogY(log bool) *Chart {
	axis := &c.config.YAxisList[0]
	if axis.Type == "category" {
		refuse("Chart.LogY", "the y axis holds categories, not numbers")
	}
	if axis.Type = numericType(log); c.axes != nil {
		c.axes.y.Type = axis.Type
	}
	return c
}

func numericType(log bool) string {
	if log {
		return "log"
	}
	return "value"
}

// MarkX draws a labelled vertical line at a number, a category or a date, which is
// a time.Time or its text. The axis grows to hold it. On a histogram, the line goes
// through the bar that counts the number.
func (c *Chart) MarkX(at any, label string) *Chart {
	p := cmp.Or(c.plot, &plot{})
	if p.calendar == nil {
		at = p.categoryAt(at)
	}
	switch at.(type) {
	case string, time.Time:
	default:
		if p.calendar == nil {
			at = markValue("Chart.MarkX", at)
		}
	}
	if p.calendar != nil {
		at = p.markAt(at)
	}
	switch at := at.(type) {
	case string:
		if _, err := strconv.ParseFloat(at, 64); c.plot != nil && !slices.Contains(p.labels, at) && (p.labels != nil || err != nil) {
			refuse("Chart.MarkX", "the x axis has no category %q", at)
		}
	case time.Time:
		if c.plot != nil {
			refuse("Chart.MarkX", "got a date, but the x axis holds none")
		}
	}
	return c.mark(opts.MarkLineNameXAxisItem{Name: label, XAxis: at})
}

// MarkY draws a labelled horizontal line at a number of any type. The axis grows
// to hold it.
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
