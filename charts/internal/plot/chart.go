// Package plot builds the options of a chart. It reads slices and queries tables
// into a plot, which holds the exact numbers, and makes go-echarts' series and
// axes from that. It knows no problem.
//
// Package charts says what each function takes. One that is misused panics with a
// *sim.Error that names it as package charts does.
package plot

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
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Chart is a go-echarts chart, and the plot that it draws.
type Chart struct {
	source echart
	Config *echarts.BaseConfiguration // within source
	rect   *echarts.RectChart         // within source; nil if it has no axes
	axes   *axisKeeper                // nil for a chart built by hand
	plot   *plot                      // the numbers in source; nil for a chart built by hand
	lang   i18n.Lang
	Alt    string // replaces the usual description

	scaleByData bool // whether the data chose between a linear and a log y axis, and not the user
}

// An echart is any chart of go-echarts.
type echart interface {
	JSON() map[string]any
	Validate()
}

// Adopt returns the Chart of a go-echarts chart, and false for any other value.
func Adopt(v any) (*Chart, bool) {
	source, ok := v.(echart)
	value := reflect.Indirect(reflect.ValueOf(v))
	if !ok || value.Kind() != reflect.Struct || !value.CanAddr() {
		return nil, false
	}
	c := &Chart{source: source, Config: embedded[echarts.BaseConfiguration](value), rect: embedded[echarts.RectChart](value)}
	return c, c.Config != nil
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

// ECharts returns the go-echarts chart, or nil if it has no x and y axes.
func (c *Chart) ECharts() *echarts.RectChart { return c.rect }

// read returns what the chart shows now.
func (c *Chart) read() (*option.Chart, error) {
	if c.Config == nil || c.Config.Renderer == nil {
		return nil, errors.New("the chart is empty: make one with a function such as charts.Line or echarts.NewLine")
	}
	c.validate()
	var annotations option.Annotations
	if c.plot != nil {
		annotations = c.plot.annotations()
	}
	return option.Read(c.source.JSON(), annotations, c.lang)
}

// Render makes the chart ready to show.
func (c *Chart) Render() (web.Rendering, error) {
	content, err := c.read()
	if err != nil {
		return web.Rendering{}, err
	}
	width, height := c.size()
	return rendering(content, c.Alt, width, height), nil
}

// rendering makes a chart's content ready to show. If alt is "", it has the usual description.
func rendering(content *option.Chart, alt string, width, height float64) web.Rendering {
	r := web.Rendering{Title: content.Title, Text: content.Text(), Alt: cmp.Or(alt, content.Alt()), Warnings: content.Warnings}
	if content.Undrawable != "" {
		r.Incomplete = fmt.Errorf("a chart with %s cannot be drawn as an image, only in HTML", content.Undrawable)
		r.Warnings = append(r.Warnings, r.Incomplete.Error())
	}
	r.Still = func() web.Still {
		s := web.Still{Wide: still.Draw(content, width, height), Alt: r.Alt}
		if width > 1.25*web.Narrow {
			s.Narrow = still.Draw(content, web.Narrow, 0.85*height)
		}
		return s
	}
	r.HTML = func(s web.Still) (string, error) { return web.Chart(s, content, height) }
	return r
}

// validate has go-echarts copy the categories into the axis that shows them.
func (c *Chart) validate() {
	if c.rect != nil {
		// Without SetXAxis, Validate wipes the categories that WithXAxisOpts gave.
		given := c.Config.XAxisList[0].Data
		defer func() { c.Config.XAxisList[0].Data = or(c.Config.XAxisList[0].Data, given) }()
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
	given := c.Config.Initialization
	return pixels(given.Width, "900px", web.Wide), pixels(given.Height, "500px", 400)
}

// Refuse panics with an error that names the function misused.
func Refuse(function, format string, args ...any) {
	panic(&sim.Error{Message: "charts." + function + ": " + fmt.Sprintf(format, args...)})
}
