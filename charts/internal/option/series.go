package option

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

func (c *Chart) readSeries() {
	if c.live["dataset"] != nil {
		c.cannotDraw("a dataset")
	}
	palette, offAxis := c.readPalette(), 0
	for _, o := range c.live.objects("series") {
		s := Series{Name: o.text("name"), Type: o.text("type"), YAxis: int(o.number("yAxisIndex", 0))}
		s.Hidden = !c.selected(s.Name)
		if s.Type == "effectScatter" {
			s.Type = "scatter"
		}
		if role := Role(o.text("id")); role.Known() {
			// Ids must be unique, so the script gets the role in another way.
			delete(o, "id")
			s.Role, o["role"], o["silent"] = role, role, role.Decorates()
		}
		switch {
		case s.Type == "pie":
			c.readSlices(&s, o, palette)
		case !slices.Contains([]string{"line", "bar", "scatter", "heatmap", "boxplot"}, s.Type):
			c.readUnplaced(&s, o, fmt.Sprintf("a %s series", s.Type))
		case s.YAxis < 0 || s.YAxis >= len(c.Y):
			c.readUnplaced(&s, o, fmt.Sprintf("a %s series without x and y axes", s.Type))
		case o["encode"] != nil:
			c.readUnplaced(&s, o, "encoded dimensions")
		case s.Type == "boxplot" && c.X.Kind != Category:
			c.readUnplaced(&s, o, "boxes without categories on the x axis")
		default:
			c.readStyle(&s, o, palette)
			if s.Role == "" {
				c.repairData(s, o)
			}
			offAxis += c.readPoints(&s, o)
			offAxis += c.readMarks(&s, o)
		}
		c.Series = append(c.Series, s)
	}
	if offAxis > 0 {
		c.note(c.Lang.Sprintf("Values of zero or less, which a log axis cannot show: %d.", offAxis))
	}
	if slices.ContainsFunc(c.Series, Series.HasTriangles) {
		c.note(c.Lang.Sprintf("Triangles at the edge mark where they are."))
	}
	c.shareCategories()
	c.checkCombination()
}

// HasTriangles reports whether the series has points that a log axis cannot show, and
// that are marked at its start instead. A box runs there by itself.
func (s Series) HasTriangles() bool {
	return !s.Role.Decorates() && s.Type != "boxplot" && slices.ContainsFunc(s.Points, func(p Point) bool { return p.NoLogX || p.NoLogY })
}

// selected reports whether the legend starts with a series or a slice switched on.
func (c *Chart) selected(name string) bool {
	return c.live.object("legend").object("selected").flag(name, true)
}

func (c *Chart) checkCombination() {
	for _, s := range c.Series {
		switch {
		case (s.Type == "pie" || s.Type == "heatmap") && len(c.Series) > 1:
			c.cannotDraw(fmt.Sprintf("a %s beside other series", s.Type))
		case s.Type == "heatmap" && len(c.Y) > 0 && (c.X.Kind != Category || c.Y[0].Kind != Category):
			c.cannotDraw("a heatmap without categories on both axes")
		}
	}
}

// readMarks returns the number of marks that a log axis cannot show.
func (c *Chart) readMarks(s *Series, o object) (offAxis int) {
	for _, item := range o.object("markLine").list("data") {
		mark := asObject(item)
		m, axis, key := Mark{Label: mark.text("name")}, &c.Y[s.YAxis], "yAxis"
		switch {
		case mark["xAxis"] != nil:
			m.Vertical, axis, key = true, &c.X, "xAxis"
		case mark["yAxis"] == nil:
			c.omit("markLine") // computed, or between two points
			continue
		}
		if _, known := axis.indexes[mark.text(key)]; known && s.Role != "" {
			mark[key] = mark.text(key) // MarkX(4) means the category 4, not the fifth
		}
		m.At = axis.place(mark[key])
		if !math.IsNaN(m.At) && (axis.exponents || axis.Kind == Time) {
			mark[key] = m.At
		}
		switch {
		case !math.IsNaN(m.At):
			s.Marks = append(s.Marks, m)
		case axis.Kind == Log:
			offAxis++
		default:
			c.refuse("the axis cannot place the mark at %q", mark.text(key))
		}
	}
	return offAxis
}

// readUnplaced reads data that cannot be drawn because of a feature, for the chart's text.
func (c *Chart) readUnplaced(s *Series, o object, feature string) {
	c.cannotDraw(feature)
	s.Unplaced = true
	for i, item := range o.list("data") {
		words := lists.Map(valuesOf(item), func(v any) string { return c.spellNumber(unpad(v)) })
		s.Points = append(s.Points, Point{Where: cmp.Or(asObject(item).text("name"), strconv.Itoa(i)), Text: strings.Join(words, " ")})
	}
}

func (c *Chart) readSlices(s *Series, o object, palette *palette) {
	total := 0.0
	for _, item := range o.list("data") {
		own, v := asObject(item), valuesOf(item)[0]
		color := c.colorOf(own.object("itemStyle"), c.colorOf(o.object("itemStyle"), palette.color(own.text("name"))))
		s.OwnColor = s.OwnColor || own.object("itemStyle")["color"] != nil
		if asFloat(v) < 0 {
			c.refuse("a pie cannot show %q, whose value is negative; bars can", own.text("name"))
		}
		if c.selected(own.text("name")) {
			s.Points = append(s.Points, Point{Value: asFloat(v), Where: own.text("name"), Text: c.spellNumber(unpad(v)), Color: color})
			if asFloat(v) > 0 {
				total += asFloat(v)
			}
		}
	}
	if label := o.object("label"); label.flag("show", true) {
		for i, p := range s.Points {
			percent := strconv.FormatFloat(math.Round(1e4*p.Value/total)/100, 'f', -1, 64)
			format := strings.ReplaceAll(cmp.Or(label.text("formatter"), "{b}"), "{d}", percent)
			s.Points[i].Label = c.fillLabel(format, s.Name, p.Where, p.Text)
		}
	}
	s.Rose = o.text("roseType")
	if radii := o.list("radius"); len(radii) == 2 && percentOr(radii[1], 0) > 0 {
		s.Hole = min(max(percentOr(radii[0], 0)/percentOr(radii[1], 0), 0), 0.95)
	}
}

// fillLabel fills in ECharts' template for the label of a point.
func (c *Chart) fillLabel(format, series, name, value string) string {
	if strings.Contains(format, "{@") || strings.Contains(format, "|") {
		c.omit("label.formatter")
	}
	return strings.NewReplacer("{a}", series, "{b}", name, "{c}", value, "\n", " ").Replace(format)
}

// percentOr reads a number that may end in a percent sign.
func percentOr(v any, otherwise float64) float64 {
	return object{"n": strings.TrimSuffix(asText(v), "%")}.number("n", otherwise)
}

func (c *Chart) readStyle(s *Series, o object, palette *palette) {
	s.Color = c.colorOf(o.object("itemStyle"), c.colorOf(o, palette.color(s.Name)))
	s.OwnColor = o.object("itemStyle")["color"] != nil || o["color"] != nil
	s.Stack, s.Joined = o.text("stack"), o.flag("connectNulls", false)
	switch s.Type {
	case "line":
		line := o.object("lineStyle")
		s.Line = scene.Stroke(c.colorOf(line, s.Color).Fade(line.number("opacity", 1)), line.number("width", 2))
		s.Line.Dashed = cmp.Or(line.text("type"), "solid") != "solid"
		if area := o.object("areaStyle"); area != nil {
			s.Area = c.colorOf(area, s.Color).Fade(area.number("opacity", 0.7))
		}
		s.Step = map[string]string{"true": "start", "start": "start", "middle": "middle", "end": "end"}[o.text("step")]
		s.Smooth = o.flag("smooth", false) && s.Step == ""
		if o.flag("showSymbol", true) {
			s.Dot = dotOf(o, 6)
		}
	case "scatter":
		s.Dot = dotOf(o, 8)
	case "bar":
		s.Gap = min(max(percentOr(o["barCategoryGap"], 30), 0), 90) / 100
		s.Outside = slices.Contains([]string{"top", "right", "outside"}, o.object("label").text("position"))
	}
}

func dotOf(o object, otherwise float64) float64 {
	if o.text("symbol") == "none" {
		return 0
	}
	return o.number("symbolSize", otherwise)
}
