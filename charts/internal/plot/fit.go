package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/sharkbook-go/sharkbook/charts/internal/option"
	"github.com/sharkbook-go/sharkbook/sim"
)

type fitKind int

const (
	noFit fitKind = iota
	straight
	exponential
)

// Fit adds the least-squares line of each series.
func (c *Chart) Fit() { c.withFit("Chart.Fit", straight) }

// FitExponential adds an exponential curve to each series.
func (c *Chart) FitExponential() { c.withFit("Chart.FitExponential", exponential) }

func (c *Chart) withFit(function string, kind fitKind) {
	if c.plot == nil || c.plot.labels != nil || c.plot.shape == bars {
		Refuse(function, "a fit needs a Scatter or a Line with numbers or dates on its x axis")
	}
	p := *c.plot
	p.fit, p.traces = kind, slices.Clone(p.traces)
	c.show(&p)
}

// A fitted is a fit, with the x values of its data.
type fitted struct {
	sim.Fit
	xs []float64
	ruler
}

// A ruler turns a place on the x axis into the x of a formula.
type ruler struct{ origin, unit float64 }

func (r ruler) read(x float64) float64 { return (x - r.origin) / r.unit }

// timeRuler returns the ruler of a time axis, and what to call its readings.
func (p *plot) timeRuler() (ruler, string) {
	first, last := math.Inf(1), math.Inf(-1)
	for _, t := range p.traces {
		for _, x := range t.xs {
			if !x.missing() {
				first, last = min(first, x.float), max(last, x.float)
			}
		}
	}
	layouts := option.LayoutsIn(p.lang)
	if unit := p.calendar.unit; last-first < 2*option.DayLength && unit != option.Day {
		return ruler{first, option.HourLength}, p.lang.Sprintf("(hours since %s)", layouts.Format(first, unit))
	}
	return ruler{first, option.DayLength}, p.lang.Sprintf("(days since %s)", layouts.Format(first, option.Moment))
}

// fitTraces fits each trace that has two different values of x.
func (p *plot) fitTraces() {
	if p.fit == noFit {
		return
	}
	r, elapsed := ruler{unit: 1}, ""
	if p.calendar != nil {
		r, elapsed = p.timeRuler()
	}
	for i, t := range p.traces {
		if t.sample != nil {
			t = *t.sample
		}
		x, y := "x", "y"
		if q := p.query; q != nil {
			x, y = cmp.Or(q.x, p.xName.In(p.lang)), q.ys[i*len(q.ys)/len(p.traces)]
		} else if p.overTime {
			x, y = p.xName.In(p.lang), p.yName.In(p.lang)
		}
		p.traces[i].fitted = p.fit.through(t, r, cmp.Or(elapsed, x), y)
	}
}

// through fits a trace whose axes have the given names. It returns nil if x does not vary.
func (kind fitKind) through(t trace, r ruler, xName, yName string) *fitted {
	type point struct{ X, Y any }
	var points []point
	f, varies := &fitted{ruler: r}, false
	var first value
	for i, y := range t.ys {
		x := t.xs[i]
		switch {
		case x.missing() || y.missing():
			continue
		case !finite(x.float) || kind == straight && !finite(y.float):
			Refuse("Chart.Fit", "numbers past float64 can be fitted only as the y values of FitExponential")
		case kind == exponential && y.float <= 0:
			Refuse("Chart.FitExponential", "the values must be positive, and at %s = %v one is %v", xName, x.json(), y.json())
		case len(points) == 0:
			first = x
		}
		at := x.exact()
		if r.unit != 1 {
			at = r.read(x.float)
		}
		f.xs, points, varies = append(f.xs, x.float), append(points, point{at, y.exact()}), varies || !x.equal(first)
	}
	switch {
	case !varies:
		return nil
	case kind == exponential:
		f.Fit = sim.NewTable(points).FitExponential("X", "Y")
	default:
		f.Fit = sim.NewTable(points).Fit("X", "Y")
	}
	f.X, f.Y = xName, yName
	return f
}

// series returns the fit as a line over the range of its data, in the colour of
// their series. It has enough points to curve, as it must on some axes.
func (f *fitted) series(of echarts.SingleSeries, logX bool) echarts.SingleSeries {
	const segments = 100
	xs := f.xs
	if logX {
		xs = slices.DeleteFunc(slices.Clone(xs), func(x float64) bool { return x <= 0 })
	}
	var data []opts.LineData
	if len(xs) > 0 {
		first, last := slices.Min(xs), slices.Max(xs)
		for i := range segments + 1 {
			share := float64(i) / segments
			x := first + share*(last-first)
			if logX {
				x = first * math.Pow(last/first, share)
			}
			x = min(x, last)
			y := floatValue(f.At(f.read(x)))
			if f.Exponential && !finite(y.float) {
				y = powerValue((f.Intercept+f.Slope*f.read(x))/math.Ln10, 9)
			}
			data = append(data, opts.LineData{Value: []any{x, y.json()}})
		}
	}
	s := echarts.SingleSeries{Name: of.Name, Type: types.ChartLine, Id: string(option.Fit), Data: data, Symbol: "none"}
	if of.ItemStyle != nil {
		s.ItemStyle = &opts.ItemStyle{Color: of.ItemStyle.Color}
	}
	if of.Type == types.ChartLine {
		s.LineStyle = &opts.LineStyle{Type: "dashed", Width: 1.5}
	}
	return s
}

// fitNotes returns the formula of each fit or, if they are many, only their R².
func (p *plot) fitNotes() []string {
	const mostFormulas = 5
	if p.fit == noFit {
		return nil
	}
	var notes, scores, unfitted []string
	for _, t := range p.traces {
		switch {
		case t.fitted == nil:
			unfitted = append(unfitted, t.name)
		case len(p.traces) == 1 || len(p.traces) <= mostFormulas && t.name == t.fitted.Y:
			notes = append(notes, t.fitted.String())
		case len(p.traces) <= mostFormulas:
			notes = append(notes, fmt.Sprintf("%s: %s", t.name, t.fitted))
		case math.IsNaN(t.fitted.R2):
			scores = append(scores, p.lang.Sprintf("%s: undefined", t.name))
		default:
			scores = append(scores, fmt.Sprintf("%s: %.2f", t.name, t.fitted.R2))
		}
	}
	if len(scores) > 0 {
		notes = append(notes, p.lang.Sprintf("R² of each fit, to two places. %s.", strings.Join(scores, "; ")))
	}
	switch {
	case len(unfitted) == len(p.traces):
		notes = append(notes, p.lang.Text("No fit: it needs two different values of x."))
	case len(unfitted) > 0:
		notes = append(notes, p.lang.Sprintf("No fit for %s: it needs two different values of x.", strings.Join(unfitted, ", ")))
	}
	return notes
}
