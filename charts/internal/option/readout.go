package option

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A Readout tells the live chart's script how to give a reader the numbers, in
// tooltips and as CSV.
type Readout struct {
	// Find is what a tooltip shows: "place" for every series at the pointer's
	// place, "dot" for the nearest dot, "tile" for the tile under the pointer.
	// It is empty if the tooltips are ECharts' own.
	Find string `json:"find"`
	// Zoom is whether the script may zoom the axes.
	Zoom       bool `json:"zoom"`
	Horizontal bool `json:"horizontal"`
	// By is the CSV column that tells the series apart. It is empty for one series.
	By     string          `json:"by"`
	Series []SeriesReadout `json:"series"`
	// Lacks says what numbers the chart, and so its CSV, leaves out or rounds, if any.
	Lacks string `json:"lacks"`
	// InFull is as in [Annotations]. Computed says that long fractions are shown rounded.
	InFull   map[string]string `json:"inFull"`
	Computed bool              `json:"computed"`
	// Unit is that of a time axis. Layouts write its times for the reader, and then for a file.
	Unit    TimeUnit   `json:"unit"`
	Layouts [2]Layouts `json:"layouts"`
}

// A SeriesReadout describes a series that holds data.
type SeriesReadout struct {
	Index     int    `json:"index"` // among the series of the options
	Label     string `json:"label"` // what its values count, and its name
	Group     string `json:"group"` // its value in the column By
	Placed    bool   `json:"placed"`
	Triangles bool   `json:"triangles"` // see [Series.HasTriangles]
	// Color is as CSS writes it, for a light page and for a dark one.
	Color [2]string `json:"color"`
	// Columns name a point's place, and then its values, in a CSV file. Titles name
	// them in a tooltip, in the reader's language.
	Columns []string `json:"columns"`
	Titles  []string `json:"titles"`
}

// Readout returns the description of the chart's numbers.
func (c *Chart) Readout() Readout {
	r := Readout{Horizontal: c.Horizontal(), By: c.annotations.By, Series: []SeriesReadout{}, InFull: c.annotations.InFull, Computed: c.computed}
	r.Lacks, r.Unit, r.Layouts = strings.Join(c.annotations.Lacks, " "), c.X.Unit, [2]Layouts{LayoutsIn(c.Lang), LayoutsIn(i18n.English)}
	hasAxes := len(c.Y) > 0 && len(c.Series) > 0 && c.Undrawable == ""
	if tooltip := c.live.object("tooltip"); hasAxes && tooltip.flag("show", true) && tooltip["formatter"] == nil {
		r.Find = c.tooltipTarget()
	}
	r.Zoom = hasAxes && c.live["dataZoom"] == nil && c.live["brush"] == nil
	for i, s := range c.Series {
		if s.Role.Decorates() {
			continue
		}
		_, label := c.dimensions(s, c.Lang)
		group := cmp.Or(r.InFull[s.Name], s.Name, fmt.Sprintf("series %d", len(r.Series)+1))
		if len(r.Series) < len(c.annotations.Groups) {
			group = c.annotations.Groups[len(r.Series)]
		}
		light, dark := s.Color.CSS()
		columns := lists.Map(c.columns(s, i18n.English), func(name string) string { return cmp.Or(c.annotations.English[name], name) })
		r.Series = append(r.Series, SeriesReadout{
			i, label, group, !s.Unplaced && s.Type != "pie", s.HasTriangles(), [2]string{light, dark}, columns, c.columns(s, c.Lang),
		})
	}
	if len(r.Series) > 1 {
		r.By = cmp.Or(r.By, "series")
	}
	return r
}

func (c *Chart) tooltipTarget() string {
	has := func(kind string) bool {
		return slices.ContainsFunc(c.Series, func(s Series) bool { return s.Type == kind && !s.Role.Decorates() })
	}
	switch {
	case has("pie"):
		return ""
	case has("heatmap"):
		return "tile"
	case has("scatter") && !has("bar") && !has("boxplot"):
		return "dot"
	}
	return "place"
}

// columns returns the names of a series' dimensions, which all differ.
func (c *Chart) columns(s Series, lang i18n.Lang) []string {
	unnamed := s
	unnamed.Name = ""
	where, value := c.dimensions(unnamed, lang)
	columns := []string{where, value}
	switch {
	case s.Unplaced:
	case s.Type == "heatmap":
		columns = []string{cmp.Or(c.X.Name, lang.Text("column")), cmp.Or(c.Y[0].Name, lang.Text("row")), cmp.Or(s.Name, lang.Text("value"))}
	case s.Type == "boxplot":
		columns = []string{where, "min", "q1", "median", "q3", "max"}
	case s.Role.hasSpread():
		columns = append(columns, c.annotations.Spread[:]...)
	}
	for i := range columns {
		if slices.Contains(columns[:i], columns[i]) {
			columns[i] = fmt.Sprintf("%s (%d)", columns[i], i+1)
		}
	}
	return columns
}
