package option

import (
	"cmp"
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/number"
)

func (c *Chart) readSeries() {
	if c.live["dataset"] != nil {
		c.cannotDraw("a dataset")
	}
	palette := c.readPalette()
	for _, o := range c.live.objects("series") {
		s := Series{Name: o.text("name"), Type: o.text("type"), YAxis: int(o.number("yAxisIndex", 0))}
		if s.Type == "effectScatter" {
			s.Type = "scatter"
		}
		exact := o.text("id") == ExactID
		s.Band = o.text("id") == BandID
		if exact || s.Band {
			// Ids must be unique, so the script gets these marks in another way.
			delete(o, "id")
			o["exact"], o["silent"] = exact, s.Band
		}
		switch {
		case s.Type == "pie":
			s.readSlices(o, palette)
		case !slices.Contains([]string{"line", "bar", "scatter", "heatmap"}, s.Type):
			c.cannotDraw("a " + s.Type + " series")
			s.readUnplaced(o)
		case s.YAxis < 0 || s.YAxis >= len(c.Y):
			c.cannotDraw("a " + s.Type + " series without x and y axes")
			s.readUnplaced(o)
		case o["encode"] != nil:
			c.cannotDraw("encoded dimensions")
			s.readUnplaced(o)
		default:
			s.readStyle(o, palette)
			c.readPoints(&s, o, exact)
			c.readMarks(&s, o)
		}
		c.Series = append(c.Series, s)
	}
	c.checkCombination()
}

func (c *Chart) checkCombination() {
	for _, s := range c.Series {
		switch {
		case (s.Type == "pie" || s.Type == "heatmap") && len(c.Series) > 1:
			c.cannotDraw("a " + s.Type + " beside other series")
		case s.Type == "heatmap" && len(c.Y) > 0 && (c.X.Kind != Category || c.Y[0].Kind != Category):
			c.cannotDraw("a heatmap without categories on both axes")
		}
	}
}

// valuesOf returns the dimensions of an item of data, in any of its forms.
func valuesOf(item any) []any {
	if o := asObject(item); o != nil {
		item = o["value"]
	}
	if list, ok := item.([]any); ok && len(list) > 0 {
		return list
	}
	return []any{item}
}

func spellNumber(v any) string {
	if n, ok := v.(json.Number); ok {
		if whole, ok := new(big.Int).SetString(string(n), 10); ok {
			return number.Exact(whole)
		}
	}
	return asText(v)
}

func (c *Chart) readPoints(s *Series, o object, exact bool) {
	yAxis, data := &c.Y[s.YAxis], o.list("data")
	for i, item := range data {
		own, values := asObject(item), valuesOf(item)
		var x, y any = json.Number(strconv.Itoa(i)), values[0]
		if len(values) > 1 {
			x, y = values[0], values[1]
		} else if c.Horizontal() {
			x, y = y, x
		}
		p := Point{X: c.X.place(x), Y: yAxis.place(y), Color: colorOf(own.object("itemStyle"), s.Color), Dot: dotOf(own, s.Dot)}
		p.Where, p.Text = c.X.spell(x, p.X), yAxis.spell(y, p.Y)
		switch {
		case s.Type == "heatmap":
			v := values[len(values)-1]
			p.Value, p.Where, p.Text = asFloat(v), p.Text+", "+p.Where, spellNumber(v)
		case c.Horizontal():
			p.Where, p.Text = p.Text, p.Where
		}
		if exact && own.text("name") != "" {
			p.Text = own.text("name")
		}
		s.Points = append(s.Points, p)

		// One zero would wreck a live log axis, so it becomes a gap.
		switch {
		case yAxis.Kind == Log && math.IsNaN(p.Y):
			data[i] = withValue(own, x, nil)
		case c.X.Kind == Log && math.IsNaN(p.X):
			data[i] = withValue(own, nil, y)
		case c.holdsExponents(s.YAxis):
			moved := withValue(own, x, math.Round(p.Y*1e6)/1e6)
			moved["name"], o["exact"] = p.Text, true
			data[i] = moved
		}
	}
}

func withValue(item object, x, y any) object {
	if item == nil {
		item = object{}
	}
	item["value"] = []any{x, y}
	return item
}

func (c *Chart) readMarks(s *Series, o object) {
	for _, mark := range o.object("markLine").objects("data") {
		m := Mark{Label: mark.text("name")}
		switch {
		case mark["xAxis"] != nil:
			m.Vertical, m.At = true, c.X.place(mark["xAxis"])
		case mark["yAxis"] != nil:
			m.At = c.Y[s.YAxis].place(mark["yAxis"])
			if c.holdsExponents(s.YAxis) && !math.IsNaN(m.At) {
				mark["yAxis"] = m.At
			}
		default:
			continue // a computed line, which only the live chart shows
		}
		s.Marks = append(s.Marks, m)
	}
}

// readUnplaced reads data that cannot be drawn, for the chart's text.
func (s *Series) readUnplaced(o object) {
	s.Unplaced = true
	for i, item := range o.list("data") {
		var words []string
		for _, v := range valuesOf(item) {
			words = append(words, spellNumber(v))
		}
		s.Points = append(s.Points, Point{Where: cmp.Or(asObject(item).text("name"), strconv.Itoa(i)), Text: strings.Join(words, " ")})
	}
}

func (s *Series) readSlices(o object, palette *palette) {
	for _, item := range o.list("data") {
		own, v := asObject(item), valuesOf(item)[0]
		s.Points = append(s.Points, Point{
			Value: asFloat(v), Where: own.text("name"), Text: spellNumber(v),
			Color: colorOf(own.object("itemStyle"), palette.color(own.text("name"))),
		})
	}
}

func (s *Series) readStyle(o object, palette *palette) {
	s.Color = colorOf(o.object("itemStyle"), colorOf(o, palette.color(s.Name)))
	s.Stack, s.Joined = o.text("stack"), o.flag("connectNulls", false)
	s.Labels = o.object("label").flag("show", false)
	switch s.Type {
	case "line":
		line := o.object("lineStyle")
		s.Line = scene.Stroke(colorOf(line, s.Color), line.number("width", 2))
		s.Line.Dashed = cmp.Or(line.text("type"), "solid") != "solid"
		if area := o.object("areaStyle"); area != nil {
			s.Area = colorOf(area, s.Color).Fade(area.number("opacity", 0.7))
		}
		s.Step = map[string]string{"true": "start", "start": "start", "middle": "middle", "end": "end"}[o.text("step")]
		if o.flag("showSymbol", true) {
			s.Dot = dotOf(o, 6)
		}
	case "scatter":
		s.Dot = dotOf(o, 8)
	case "bar":
		s.Gap = 0.3
		if percent, ok := strings.CutSuffix(o.text("barCategoryGap"), "%"); ok {
			s.Gap = min(max(object{"gap": percent}.number("gap", 30), 0), 90) / 100
		}
	}
}

func dotOf(o object, otherwise float64) float64 {
	if o.text("symbol") == "none" {
		return 0
	}
	return o.number("symbolSize", otherwise)
}

func colorOf(style object, otherwise scene.Color) scene.Color {
	if c, ok := scene.ParseColor(style.text("color")); ok {
		return c
	}
	return otherwise
}
