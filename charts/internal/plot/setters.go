package plot

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"time"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

// Size sets the width and the height, in pixels.
func (c *Chart) Size(width, height int) {
	if min(width, height) < minSide || max(width, height) > maxSide {
		Refuse("Chart.Size", "got %d by %d, want sides from %d to %d pixels", width, height, minSide, maxSide)
	}
	// With no unit, 900 by 500 is not taken for go-echarts' default.
	c.Config.Initialization.Width, c.Config.Initialization.Height = strconv.Itoa(width), strconv.Itoa(height)
}

// Names names the series in order, and shows the legend.
func (c *Chart) Names(names ...string) {
	all := c.Config.MultiSeries
	var series []*echarts.SingleSeries
	for i := range all {
		if !option.Role(all[i].Id).Decorates() {
			series = append(series, &all[i])
		}
	}
	if len(names) != len(series) {
		Refuse("Chart.Names", "got %d names for %d series", len(names), len(series))
	}
	for i, name := range distinct(names) {
		if series[i].Name = name; c.plot != nil && i < len(c.plot.traces) {
			c.plot.traces[i].label, c.plot.traces[i].name, c.plot.named = i18n.Verbatim(name), name, true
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
	c.Config.Legend.Show = opts.Bool(true)
}

// LogX makes the x axis logarithmic, or linear.
func (c *Chart) LogX(log bool) {
	axis := &c.Config.XAxisList[0]
	if axis.Type == "category" || axis.Type == "time" {
		Refuse("Chart.LogX", "the x axis holds categories or times, not numbers")
	}
	if axis.Type = numericType(log); c.axes != nil {
		c.axes.x.Type = axis.Type
	}
	if p := c.plot; p != nil && (p.fit != noFit || p.dropped > 0) {
		c.redraw() // fits and thinned lines space their points evenly along the axis
	}
}

// LogY makes the y axis logarithmic, or linear.
func (c *Chart) LogY(log bool) {
	axis := &c.Config.YAxisList[0]
	if axis.Type == "category" {
		Refuse("Chart.LogY", "the y axis holds categories, not numbers")
	}
	c.scaleByData = false
	if axis.Type = numericType(log); c.axes != nil {
		c.axes.y.Type = axis.Type
	}
}

func numericType(log bool) string {
	if log {
		return "log"
	}
	return "value"
}

// MarkX draws a vertical line at a number, a category or a date.
func (c *Chart) MarkX(at any, label string) {
	p := cmp.Or(c.plot, &plot{})
	if p.calendar != nil {
		at = p.markAt(at)
	} else {
		at = p.categoryAt(at)
	}
	switch text := at.(type) {
	case string:
		if _, err := strconv.ParseFloat(text, 64); c.plot != nil && !slices.Contains(p.labels, text) && (p.labels != nil || err != nil) {
			Refuse("Chart.MarkX", "the x axis has no category %q", at)
		}
	case time.Time:
		if c.plot != nil {
			Refuse("Chart.MarkX", "got a date, but the x axis holds none")
		}
	default:
		if p.calendar == nil {
			at = markValue("Chart.MarkX", at)
		}
	}
	c.mark(opts.MarkLineNameXAxisItem{Name: label, XAxis: at})
}

// MarkY draws a horizontal line at a number.
func (c *Chart) MarkY(at any, label string) {
	c.mark(opts.MarkLineNameYAxisItem{Name: label, YAxis: markValue("Chart.MarkY", at)})
}

func markValue(function string, at any) any {
	v, ok := readValue(reflect.ValueOf(at))
	if !ok || v.missing() {
		Refuse(function, "got %v, want a finite number", at)
	}
	return v.json()
}

func (c *Chart) mark(item any) {
	if len(c.Config.MultiSeries) == 0 {
		Refuse("Chart", "a mark needs a chart with a series")
	}
	last := &c.Config.MultiSeries[len(c.Config.MultiSeries)-1]
	last.MarkLines = cmp.Or(last.MarkLines, &opts.MarkLines{})
	last.MarkLines.Data = append(last.MarkLines.Data, item)
}
