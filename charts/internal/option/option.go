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
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/scene"
	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

// A Role is the part that a series plays in a chart of package charts, which
// gives it as the series' id. A series built by hand has none.
type Role string

// The roles. In those that hold data, a point's name is a remark on it.
const (
	Data   Role = "sharkbook:data"
	Median Role = "sharkbook:median" // data as x, y and the two edges of a band
	Errors Role = "sharkbook:errors" // data as x, y and the two ends of an error bar
	Band   Role = "sharkbook:band"   // a line round the edge of a shaded band
	Fit    Role = "sharkbook:fit"    // a line fitted to the series before it
)

// Hole is the name of a point that is no datum, and only breaks a line.
const Hole = "sharkbook:hole"

// Known reports whether r is one of the roles, rather than an id given by hand.
func (r Role) Known() bool { return r == Data || r.hasSpread() || r.Decorates() }

// Decorates reports whether a series only illustrates the data of another.
func (r Role) Decorates() bool { return r == Band || r == Fit }

func (r Role) hasSpread() bool { return r == Median || r == Errors }

// Annotations are what a chart knows that ECharts has no option for.
type Annotations struct {
	// Notes are sentences that go under the subtitle.
	Notes []string
	// Lacks are those of the notes which say that numbers are left out or rounded.
	// A download repeats them.
	Lacks []string
	// Unit is what the values of a time axis stand for.
	Unit TimeUnit
	// By names the column that splits the data into series, if one does.
	// Groups has its value for each series that holds data.
	By     string
	Groups []string
	// Spread names the low and the high end of a band or an error bar.
	Spread [2]string
	// English maps each translated name of an axis to its name in a CSV file.
	English map[string]string
	// InFull maps each label with a rounded number to the label with every digit.
	InFull map[string]string
	// Computed says that the values are results such as means, however they end.
	Computed bool
}

// A Chart is what a set of options shows.
type Chart struct {
	Lang            i18n.Lang // of its notes, its text and its description
	Title, Subtitle string    // the subtitle ends with the notes, a line each
	Legend          bool
	Palette         []scene.Color // for the series that have no colour of their own
	Background      scene.Color   // zero to follow the page
	X               Axis
	Y               []Axis
	Series          []Series
	Scale           *ColorScale // of a heatmap, or of bars or dots coloured by value
	// Undrawable names the feature, if any, that the description cannot
	// express. A picture drawn from it would be wrong.
	Undrawable string
	// Omitted names the options that the description leaves out, and that add
	// to what the live chart says.
	Omitted []string
	// Warnings tell where a form of the chart is not what the options ask for.
	Warnings []string

	live        object
	annotations Annotations
	computed    bool  // long fractions are shown rounded
	fault       error // the first reason why no form of the chart would be right
}

// An AxisKind is how an axis places values.
type AxisKind int

// The kinds of axis.
const (
	Linear AxisKind = iota
	Log
	Category
	Time
)

// An Axis is an axis. Places on it are given as coordinates: the value on a
// linear axis, its logarithm on a log axis, the index on an axis of categories,
// the milliseconds since 1970 on a time axis. A value with no place has the
// coordinate NaN.
type Axis struct {
	Name               string
	Kind               AxisKind
	Categories         []string
	Min, Max           float64 // NaN if the data decide
	TightMin, TightMax bool    // the axis starts or ends where the data do
	FromZero           bool
	Inverse            bool
	Hidden             bool
	MinStep            float64
	Labels             Labels
	Unit               TimeUnit // of a time axis
	Layouts            Layouts  // likewise
	// Holds lists coordinates that the axis must hold besides those of its
	// data. The charts of a film share their axes by it.
	Holds []float64

	exponents bool           // the live axis is linear, and takes coordinates
	indexes   map[string]int // of Categories
}

// Labels say how the ticks of an axis are labelled.
type Labels struct {
	Format  string  // with "{value}" for the value; may be empty
	Every   int     // label every so many categories; 0 for as many as fit
	Degrees float64 // how far labels are turned; 0 for only if they must be
	Hidden  bool
}

// A Series is one line, or one set of bars, boxes, dots, tiles or slices.
type Series struct {
	Name     string
	Type     string // as ECharts calls it
	Role     Role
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
	Hole     float64 // of a pie, as a part of its radius
	Rose     string  // of a pie: "", "radius" or "area"
	Outside  bool    // the labels of bars go past their ends
	Smooth   bool
	Hidden   bool // switched off in the legend
	Unplaced bool // its points have text, but no coordinates
	Joined   bool // the line goes on across missing values

	// OwnColor says that the options name its colour, or that of a slice.
	OwnColor bool
	// Recounted says that it is a histogram's, whose points are no longer those of the options.
	Recounted bool
}

// A Point is one datum.
type Point struct {
	X, Y float64 // coordinates
	// Spread holds more y coordinates: the ends of a band or an error bar, or
	// the five numbers of a box from its least to its greatest.
	Spread []float64
	Value  float64 // of a tile or a slice, or what a colour scale goes by
	// Where and Text spell out the place and the value.
	Where, Text string
	Label       string // drawn at the point; mostly empty
	Color       scene.Color
	Dot         float64
	// NoLogX and NoLogY say that a value is zero or less, on a log axis.
	NoLogX, NoLogY bool
	hole           bool
}

// A Mark is a labelled line across a chart.
type Mark struct {
	Vertical bool
	At       float64
	Label    string
}

// Read interprets options, as returned by the JSON method of a go-echarts chart.
func Read(options any, annotations Annotations, lang i18n.Lang) (*Chart, error) {
	text, err := json.Marshal(options)
	if unsupported, ok := errors.AsType[*json.UnsupportedValueError](err); ok {
		return nil, fmt.Errorf("the chart holds %s, which cannot be drawn; use nil for a missing value", unsupported.Str)
	} else if err != nil {
		return nil, fmt.Errorf("the chart's options: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	c := &Chart{Lang: lang, annotations: annotations}
	if err := decoder.Decode(&c.live); err != nil {
		return nil, fmt.Errorf("the chart's options: %w", err)
	}
	if err := c.checkSupported(); err != nil {
		return nil, err
	}
	c.clean(c.live)
	c.computed = annotations.Computed || holdsComputed(c.live.objects("series"))
	c.Legend = c.live.object("legend").flag("show", true)
	c.readHeading()
	c.readBackground()
	c.readAxes()
	c.readSeries()
	c.readScale()
	c.findOmitted()
	if c.fault != nil {
		return nil, c.fault
	}
	return c, nil
}

func (c *Chart) readHeading() {
	if title := c.live.object("title"); title.flag("show", true) {
		c.Title, c.Subtitle = title.text("text"), title.text("subtext")
	} else {
		c.live["title"] = map[string]any{}
	}
	for _, note := range c.annotations.Notes {
		c.note(note)
	}
}

// note adds a line to the subtitle of every form of the chart.
func (c *Chart) note(sentence string) {
	c.Subtitle = strings.TrimPrefix(c.Subtitle+"\n"+sentence, "\n")
	c.live.ensure("title")["subtext"] = c.Subtitle
}

func (c *Chart) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(c.Warnings, warning) {
		c.Warnings = append(c.Warnings, warning)
	}
}

// refuse has Read fail, where the chart would lose data or misplace them.
func (c *Chart) refuse(format string, args ...any) {
	c.fault = cmp.Or(c.fault, fmt.Errorf(format, args...))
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
	c.Undrawable = cmp.Or(c.Undrawable, feature)
}
