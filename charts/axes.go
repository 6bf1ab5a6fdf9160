package charts

import (
	"github.com/sharkbook-go/sharkbook/charts/internal/plot"
	"github.com/sharkbook-go/sharkbook/charts/internal/web"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// Axes gives separate charts the same axes, so that they can be compared. A report does
// that with the charts of [display.Explore]. The zero value is ready to use.
//
// Only charts whose axes have the same names and kinds share them. Limits that a chart
// was given stay, and so does the order of its bars.
type Axes struct{ group plot.Group }

// Add returns the chart as it is now. When that is shown, its axes hold the data of all
// the charts that have been added by then.
func (a *Axes) Add(c *Chart) display.Displayer {
	if c == nil {
		plot.Refuse("Axes.Add", "the chart is nil")
	}
	return sharedChart{a.group.Add(&c.chart)}
}

type sharedChart struct{ picture web.Picture }

func (c sharedChart) Display(options display.Options) (display.Bundle, error) {
	return web.Display(c.picture, options)
}
