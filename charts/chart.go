package charts

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/charts/internal/still"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// A Chart plots numbers. In a page it is a still picture that becomes a live
// ECharts chart. Each setter changes one thing, keeps the rest, and returns
// the same chart.
type Chart struct {
	source echart
	config *echarts.BaseConfiguration // within source
	rect   *echarts.RectChart         // within source; nil if it has no axes
	axes   *axisKeeper                // nil for a chart built by hand
	plot   *plot                      // the numbers in source; nil for a chart built by hand
	alt    string
}

// An echart is any chart of go-echarts.
type echart interface {
	JSON() map[string]any
	Validate()
}

// From wraps a chart built with go-echarts, so that it has this package's
// setters and can be saved. Showing such a chart needs no wrapping.
func From(chart any) *Chart {
	if c, ok := chart.(*Chart); ok {
		return c
	}
	c, ok := adopt(chart)
	if !ok {
		refuse("From", "got %T, want a go-echarts chart such as echarts.NewLine()", chart)
	}
	return c
}

func adopt(v any) (*Chart, bool) {
	source, ok := v.(echart)
	value := reflect.Indirect(reflect.ValueOf(v))
	if !ok || value.Kind() != reflect.Struct || !value.CanAddr() {
		return nil, false
	}
	c := &Chart{source: source, config: embedded[echarts.BaseConfiguration](value), rect: embedded[echarts.RectChart](value)}
	return c, c.config != nil
}

// embedded returns the T that a struct is or embeds, or nil. The charts of
// go-echarts have no method that gives out their shared parts.
func embedded[T any](chart reflect.Value) *T {
	want := reflect.TypeFor[T]()
	if chart.Type() != want {
		chart = chart.FieldByName(want.Name())
	}
	if !chart.IsValid() || chart.Type() != want {
		return nil
	}
	return chart.Addr().Interface().(*T)
}

// ECharts returns the go-echarts chart beneath, for what the setters cannot
// do. Changes to it show in c. Replacing an axis keeps its type and its
// categories, unless the new one sets them. The result is nil for a chart that
// has no x and y axes, such as a pie.
func (c *Chart) ECharts() *echarts.RectChart { return c.rect }

// Display returns the chart in the forms that a front end asks for.
func (c *Chart) Display(options display.Options) (display.Bundle, error) {
	r, err := c.render()
	if err != nil {
		return display.Bundle{}, err
	}
	return r.bundle(options)
}

// Save writes the chart to a file whose name ends in .png, .svg or .html.
func (c *Chart) Save(path string) error {
	r, err := c.render()
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return r.save(path)
}

// String returns the chart's title and data as text, shortened in the middle.
func (c *Chart) String() string {
	r, err := c.render()
	if err != nil {
		return err.Error()
	}
	return r.text
}

// read returns what the chart shows now.
func (c *Chart) read() (*option.Chart, error) {
	if c.config == nil || c.config.Renderer == nil {
		return nil, errors.New("the chart is empty: make one with a function such as charts.Line or echarts.NewLine")
	}
	c.validate()
	var annotations option.Annotations
	if c.plot != nil {
		annotations = c.plot.annotations()
	}
	return option.Read(c.source.JSON(), annotations)
}

func (c *Chart) render() (rendering, error) {
	content, err := c.read()
	if err != nil {
		return rendering{}, err
	}
	r := rendering{title: content.Title, text: content.Text(), alt: cmp.Or(c.alt, content.Alt()), warnings: content.Warnings}
	if content.Undrawable != "" {
		r.incomplete = fmt.Errorf("a chart with %s cannot be drawn as an image, only in HTML", content.Undrawable)
		r.warnings = append(r.warnings, r.incomplete.Error())
	}
	width, height := c.size()
	r.still = func() web.Still {
		s := web.Still{Wide: still.Draw(content, width, height), Alt: r.alt}
		if width > 1.25*narrow {
			s.Narrow = still.Draw(content, narrow, 0.85*height)
		}
		return s
	}
	r.html = func(s web.Still) (string, error) { return web.Chart(s, content, height) }
	return r, nil
}

// validate has go-echarts copy the categories into the axis that shows them.
func (c *Chart) validate() {
	if c.rect != nil {
		// Without SetXAxis, Validate wipes the categories that WithXAxisOpts gave.
		given := c.config.XAxisList[0].Data
		defer func() { c.config.XAxisList[0].Data = or(c.config.XAxisList[0].Data, given) }()
	}
	if rect, ok := c.source.(*echarts.RectChart); ok {
		// SetGlobalOptions returns this inner part, whose own Validate can
		// panic and forgets that bars are horizontal. Rendering is the only
		// way left to reach the Validate of the chart around it.
		_ = rect.Render(io.Discard)
		return
	}
	c.source.Validate()
}

// The least and the greatest side of a chart, in pixels.
const minSide, maxSide = 200, 4000

// size returns the size given to go-echarts, or else one that suits a page.
func (c *Chart) size() (width, height float64) {
	pixels := func(css, unset string, otherwise float64) float64 {
		n, err := strconv.Atoi(strings.TrimSuffix(css, "px"))
		if err != nil || css == unset {
			return otherwise
		}
		return float64(min(max(n, minSide), maxSide))
	}
	given := c.config.Initialization
	return pixels(given.Width, "900px", wide), pixels(given.Height, "500px", 400)
}
