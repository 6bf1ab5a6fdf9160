package option

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

// Text returns the chart as plain text: the data of each series, shortened in
// the middle.
func (c *Chart) Text() string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, cmp.Or(c.Title, c.kind()))
	if c.Subtitle != "" {
		fmt.Fprintln(w, c.Subtitle)
	}
	shown := c.dataSeries()
	for _, s := range shown {
		ends := max(2, 6/len(shown))
		if s.Type != "line" && s.Type != "scatter" {
			ends = 20 // the middle of a histogram is what matters
		}
		where, value := c.dimensions(s, c.Lang)
		fmt.Fprintf(w, "\n%s\t%s\n", where, value)
		s.Points = slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return p.hole })
		for i, p := range s.Points {
			if i < ends || i >= len(s.Points)-ends || len(s.Points) == 2*ends+1 {
				fmt.Fprintf(w, "%s\t%s\n", p.Where, cmp.Or(p.Text, "-"))
			} else if i == ends {
				fmt.Fprint(w, "…\t…\n")
			}
		}
	}
	w.Flush()
	return strings.TrimRight(text.String(), "\n")
}

// Alt describes the chart in a few sentences.
func (c *Chart) Alt() string {
	const mostSeries = 6
	sentences := []string{c.kind() + "."}
	if c.Title != "" {
		sentences[0] = fmt.Sprintf("%s: %s.", c.kind(), c.Title)
	}
	shown := c.dataSeries()
	for i, s := range shown {
		if i == mostSeries {
			sentences = append(sentences, c.Lang.Sprintf("%d more series follow.", len(shown)-i))
			break
		}
		sentences = append(sentences, c.describe(s))
	}
	if c.X.Kind == Log {
		sentences = append(sentences, c.Lang.Text("The x axis is logarithmic."))
	}
	if len(c.Y) > 0 && c.Y[0].Kind == Log {
		sentences = append(sentences, c.Lang.Text("The y axis is logarithmic."))
	}
	return strings.Join(append(sentences, c.annotations.Notes...), " ")
}

func (c *Chart) describe(s Series) string {
	where, name := c.dimensions(s, c.Lang)
	if s.Unplaced {
		return c.Lang.Sprintf("%s has %d items.", name, len(s.Points))
	}
	size := func(p Point) float64 {
		switch {
		case s.Type == "pie" || s.Type == "heatmap":
			return p.Value
		case c.Horizontal():
			return p.X
		}
		return p.Y
	}
	points := slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return math.IsNaN(size(p)) })
	if len(points) == 0 {
		return c.Lang.Sprintf("%s has no points.", name)
	}
	if s.Type != "line" {
		slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(size(a), size(b)) })
	}
	first, last := points[0], points[len(points)-1]
	return c.Lang.Sprintf("%s goes from %s at %s %s to %s at %[3]s %[6]s.", name, first.Text, where, first.Where, last.Text, last.Where)
}

func (c *Chart) dataSeries() []Series {
	return slices.DeleteFunc(slices.Clone(c.Series), func(s Series) bool { return s.Role.Decorates() || len(s.Points) == 0 })
}

// dimensions returns what to call the places and the values of a series.
func (c *Chart) dimensions(s Series, lang i18n.Lang) (where, value string) {
	switch {
	case s.Unplaced:
		where = lang.Text("item")
	case s.Type == "pie":
		where = lang.Text("slice")
	case s.Type == "heatmap":
		where = lang.Text("cell")
	case c.Horizontal():
		where, value = cmp.Or(c.Y[0].Name, "y"), c.X.Name
	default:
		where, value = cmp.Or(c.X.Name, "x"), c.Y[s.YAxis].Name
	}
	if value != "" && s.Name != "" && s.Name != value {
		return where, fmt.Sprintf("%s (%s)", value, s.Name)
	}
	return where, cmp.Or(value, s.Name, lang.Text("value"))
}

func (c *Chart) kind() string {
	if len(c.Series) == 0 || c.Series[0].Type == "" {
		return c.Lang.Text("Empty chart")
	}
	kind := c.Series[0].Type
	if name, ok := kindNames[kind]; ok {
		return c.Lang.Text(name)
	}
	return c.Lang.Sprintf("%s chart", strings.ToUpper(kind[:1])+kind[1:])
}

var kindNames = map[string]i18n.Message{
	"line": "Line chart", "scatter": "Scatter chart", "bar": "Bar chart", "boxplot": "Box plot", "heatmap": "Heatmap chart", "pie": "Pie chart",
}
