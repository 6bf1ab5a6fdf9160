package plot

import (
	"cmp"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// fitAxes gives the chart the axes that suit its plot. It keeps what the user
// has chosen: a name, or a log scale.
func (c *Chart) fitAxes() {
	x, y := c.plot.xAxis(), c.plot.yAxis()
	liveX, liveY := &c.Config.XAxisList[0], &c.Config.YAxisList[0]
	if c.axes == nil {
		c.axes, *liveX, *liveY = &axisKeeper{x: x, y: y}, x, y
		c.Config.Accept(c.axes)
		return
	}
	if liveY.Name == c.axes.y.Name {
		liveY.Name = y.Name
	}
	c.axes.y.Name = y.Name
	liveX.Data, c.axes.x.Data, liveY.Data, c.axes.y.Data = x.Data, x.Data, y.Data, y.Data
	liveY.MinInterval, c.axes.y.MinInterval = y.MinInterval, y.MinInterval
}

func (p *plot) xAxis() opts.XAxis {
	axis := opts.XAxis{Type: "value", Name: p.xName.In(p.lang)}
	switch {
	case p.labels != nil:
		axis.Type, axis.Data = "category", p.labels
	case p.calendar != nil:
		axis.Type = "time"
	case p.overTime:
		axis.MinInterval, axis.Max = 1, "dataMax"
	default:
		axis.Scale = opts.Bool(true)
		if !slices.ContainsFunc(p.traces, func(t trace) bool { return !allWhole(t.xs) }) {
			axis.MinInterval = 1
		}
	}
	return axis
}

func (p *plot) yAxis() opts.YAxis {
	axis := opts.YAxis{Type: "value", Name: p.yName.In(p.lang)}
	if p.shape == tiles {
		axis.Type, axis.Data, axis.Inverse = "category", p.rowLabels, opts.Bool(true)
		return axis
	}
	if p.shape == dots || p.shape == boxes {
		axis.Scale = opts.Bool(true)
	}
	if p.overTime || !slices.ContainsFunc(p.traces, func(t trace) bool { return !allWhole(t.ys) || t.extra != nil }) {
		axis.MinInterval = 1
	}
	return axis
}

// An axisKeeper restores what gives an axis its meaning, when go-echarts'
// WithXAxisOpts or WithYAxisOpts has replaced the whole axis to change a part.
type axisKeeper struct {
	echarts.BaseConfigurationVisitor
	x opts.XAxis
	y opts.YAxis
}

func (k *axisKeeper) VisitXAxis(axes []opts.XAxis) any {
	axes = slices.Clone(axes)
	if a := &axes[0]; a.Type == "" {
		a.Type, a.Name, a.MinInterval = k.x.Type, cmp.Or(a.Name, k.x.Name), cmp.Or(a.MinInterval, k.x.MinInterval)
		a.Scale, a.Max = cmp.Or(a.Scale, k.x.Scale), or(a.Max, k.x.Max)
	}
	axes[0].Data = or(axes[0].Data, k.x.Data)
	return axes
}

func (k *axisKeeper) VisitYAxis(axes []opts.YAxis) any {
	axes = slices.Clone(axes)
	if a := &axes[0]; a.Type == "" {
		a.Type, a.Name, a.MinInterval = k.y.Type, cmp.Or(a.Name, k.y.Name), cmp.Or(a.MinInterval, k.y.MinInterval)
		a.Scale, a.Inverse = cmp.Or(a.Scale, k.y.Scale), cmp.Or(a.Inverse, k.y.Inverse)
	}
	axes[0].Data = or(axes[0].Data, k.y.Data)
	return axes
}

// or is cmp.Or for values that may not be comparable.
func or(v, otherwise any) any {
	if v == nil {
		return otherwise
	}
	return v
}
