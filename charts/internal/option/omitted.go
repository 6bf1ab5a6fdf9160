package option

import (
	"slices"
	"strings"
)

// omit records an option that only the live chart follows.
func (c *Chart) omit(name string) {
	if !slices.Contains(c.Omitted, name) {
		c.Omitted = append(c.Omitted, name)
	}
}

// findOmitted looks for the options of go-echarts that change what the live
// chart says, and that nothing else in this package reads. Those that only
// change its fonts, spacing, shadows or behaviour do not count.
func (c *Chart) findOmitted() {
	omitIfSet := func(prefix string, o object, keys ...string) {
		for _, key := range keys {
			if o[key] != nil {
				c.omit(prefix + key)
			}
		}
	}
	legend := c.live.object("legend")
	omitIfSet("legend.", legend, "formatter", "data")
	if legend.text("selectedMode") == "single" {
		c.omit("legend.selectedMode")
	}
	for _, zoom := range c.live.objects("dataZoom") {
		if zoom.number("start", 0) > 0 || zoom.number("end", 100) < 100 {
			c.omit("dataZoom")
		}
	}
	for _, scale := range c.live.objects("visualMap") {
		omitIfSet("visualMap.", scale, "range", "text")
		omitIfSet("visualMap.inRange.", scale.object("inRange"), "symbol", "symbolSize")
	}
	if c.X.Kind == Time && c.X.Labels.Format != "" {
		c.omit("axisLabel.formatter")
	}
	for _, o := range c.live.objects("series") {
		omitIfSet("", o, "markPoint", "markArea")
		omitIfSet("areaStyle.", o.object("areaStyle"), "origin")
		omitIfSet("markLine.label.", o.object("markLine").object("label"), "formatter")
		if o.text("colorBy") == "data" && o.text("type") != "pie" {
			c.omit("colorBy")
		}
		if strings.HasPrefix(o.text("barGap"), "-") {
			c.omit("barGap")
		}
		for _, style := range append(o.objects("data"), o) {
			if !slices.Contains([]string{"", "none", "circle", "emptyCircle"}, style.text("symbol")) {
				c.omit("symbol")
			}
			if style.list("symbolSize") != nil {
				c.omit("symbolSize")
			}
		}
	}
	if len(c.Omitted) > 0 && c.Undrawable == "" {
		c.warn("the still picture of this chart leaves out what only the live chart shows: %s", strings.Join(c.Omitted, ", "))
	}
}
