// Package option reads the options of an ECharts chart, as go-echarts builds
// them. From them it makes the options of the live chart, safe for a page, and
// a plain description from which the still picture and the text are made.
//
// Options always hold true values, however large. Only here are numbers past
// float64 turned into exponents, for all the series of an axis at once, so no
// change to a chart can leave exponents labelled as counts.
package option

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
)

// A series whose id is one of these is given special treatment.
const (
	// ExactID marks a series whose points' names spell out their values.
	ExactID = "sharkbook:exact"
	// BandID marks a line that runs round the edge of a shaded band.
	BandID = "sharkbook:band"
)

// A Chart is what a set of options shows.
type Chart struct {
	Title, Subtitle string
	Legend          bool
	X               Axis
	Y               []Axis
	Series          []Series
	Scale           *ColorScale // of a heatmap
	// Undrawable names the feature, if any, that the description cannot
	// express. A picture drawn from it would be wrong.
	Undrawable string
	// Warnings tell what was left out of the live chart.
	Warnings []string

	live object
}

// An AxisKind is how an axis places values.
type AxisKind int

// The kinds of axis.
const (
	Linear AxisKind = iota
	Log
	Category
)

// An Axis is an axis. Places on it are given as coordinates: the value on a
// linear axis, its logarithm on a log axis, the index on an axis of categories.
// A value with no place has the coordinate NaN.
type Axis struct {
	Name       string
	Kind       AxisKind
	Categories []string
	Min, Max   float64 // NaN if the data decide
	Tight      bool    // the axis ends where the data do
	FromZero   bool
	Inverse    bool
	Hidden     bool
	MinStep    float64
	Format     string // of labels, with "{value}" for the value; may be empty
	// Holds lists coordinates that the axis must hold besides those of its
	// data. The charts of a film share their axes by it.
	Holds []float64
}

// A Series is one line, or one set of bars, dots, tiles or slices.
type Series struct {
	Name     string
	Type     string // as ECharts calls it
	YAxis    int
	Points   []Point
	Marks    []Mark
	Color    scene.Color
	Line     scene.Style
	Area     scene.Color
	Step     string // "", "start", "middle" or "end"
	Stack    string
	Gap      float64 // the part of a category that its bars leave empty
	Dot      float64 // the size of a symbol; 0 for none
	Labels   bool
	Band     bool
	Unplaced bool // its points have text, but no coordinates
	Joined   bool // the line goes on across missing values
}

// A Point is one datum.
type Point struct {
	X, Y  float64 // coordinates
	Value float64 // of a tile or a slice
	// Where and Text spell out the place and the value.
	Where, Text string
	Color       scene.Color
	Dot         float64
}

// A Mark is a labelled line across a chart.
type Mark struct {
	Vertical bool
	At       float64
	Label    string
}

// A ColorScale gives values their colours.
type ColorScale struct {
	Min, Max float64
	Colors   []scene.Color
}

// Read interprets options, as returned by the JSON method of a go-echarts chart.
func Read(options map[string]any) (*Chart, error) {
	text, err := json.Marshal(options)
	if unsupported, ok := errors.AsType[*json.UnsupportedValueError](err); ok {
		return nil, fmt.Errorf("the chart holds %s, which cannot be drawn; use nil for a missing value", unsupported.Str)
	} else if err != nil {
		return nil, fmt.Errorf("the chart's options: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	c := &Chart{}
	if err := decoder.Decode(&c.live); err != nil {
		return nil, fmt.Errorf("the chart's options: %w", err)
	}
	if err := c.checkSupported(); err != nil {
		return nil, err
	}
	c.clean(c.live)
	title := c.live.object("title")
	if title.flag("show", true) {
		c.Title, c.Subtitle = title.text("text"), title.text("subtext")
	}
	c.Legend = c.live.object("legend").flag("show", true)
	if err := c.readAxes(); err != nil {
		return nil, err
	}
	c.readSeries()
	c.readScale()
	return c, nil
}

// checkSupported refuses the series for which even the live chart would be blank.
func (c *Chart) checkSupported() error {
	for _, series := range c.live.objects("series") {
		kind, needs := series.text("type"), ""
		switch {
		case strings.HasSuffix(kind, "3D") || kind == "surface" || kind == "liquidFill" || kind == "wordCloud":
			needs = "an extension of ECharts"
		case kind == "map" || c.live["geo"] != nil:
			needs = "a map file"
		case kind == "custom":
			needs = "a JavaScript function"
		default:
			continue
		}
		return fmt.Errorf("this %s series is not supported: it needs %s", kind, needs)
	}
	return nil
}

// Live returns the options of the live chart.
func (c *Chart) Live() map[string]any { return c.live }

// Horizontal reports whether categories run down the chart, and values across.
func (c *Chart) Horizontal() bool {
	return len(c.Y) > 0 && c.Y[0].Kind == Category && c.X.Kind != Category
}

func (c *Chart) cannotDraw(feature string) {
	if c.Undrawable == "" {
		c.Undrawable = feature
	}
}
