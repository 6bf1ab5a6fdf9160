package plot

import (
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number/stats"
)

// ErrorBars adds the interval of each mean, or bars from distances or from both ends.
func (c *Chart) ErrorBars(ends ...any) {
	const function = "Chart.ErrorBars"
	old := c.plot
	if old == nil || !slices.Contains([]shape{lines, dots, bars}, old.shape) || old.touching || old.query != nil && old.query.counting {
		Refuse(function, "only the values of a Line, a Scatter or a Bar can have error bars")
	}
	if old.stacked {
		Refuse(function, "stacked bars cannot have error bars")
	}
	if len(ends) > 2 {
		Refuse(function, "got %d arguments, want none, the distances, or the low and the high ends", len(ends))
	}
	if old.query == nil {
		c.show(old.withErrorBars(ends))
		return
	}
	q := *old.query
	q.errorBars = columnNames(function, ends, 1)
	has := func(column string) bool { return slices.Contains(q.table.Columns(), column) }
	if len(ends) == 0 && slices.Equal(q.ys, []string{"mean"}) && has("ci_low") && has("ci_high") {
		q.errorBars = []string{"ci_low", "ci_high"}
	}
	if len(q.errorBars) > 0 && len(q.ys) > 1 {
		Refuse(function, "the chart has %d y columns, and the error bars of %q can belong to only one", len(q.ys), q.errorBars)
	}
	p := q.plot()
	p.fit, p.named = old.fit, old.named
	for i := range p.traces {
		p.traces[i].label = old.traces[i].label
	}
	c.show(p)
}

// withErrorBars returns a plot of slices with error bars from further slices.
func (p plot) withErrorBars(ends []any) *plot {
	if len(ends) == 0 || len(p.traces) != 1 {
		Refuse("Chart.ErrorBars", "a chart of slices needs one series, and a slice of distances or two of ends; a chart of a table can do more")
	}
	t := p.traces[0]
	var columns [][]value
	for i, arg := range ends {
		if columns = append(columns, readValues("Chart.ErrorBars", arg)); len(columns[i]) != len(t.ys) {
			Refuse("Chart.ErrorBars", "argument %d has %d values, but the chart has %d", i+1, len(columns[i]), len(t.ys))
		}
		if p.order != nil {
			columns[i] = reorder(columns[i], p.order)
		}
	}
	t.extra = errorEnds(t.ys, columns)
	p.traces, p.spread = []trace{t}, [2]string{"low", "high"}
	return &p
}

// errorEnds returns the low and the high ends of error bars, given either those
// or their distances from ys. A bar that lacks one end has neither.
func errorEnds(ys []value, given [][]value) [][]value {
	low, high := slices.Clone(given[0]), slices.Clone(given[len(given)-1])
	for i, y := range ys {
		if distance := given[0][i].float; len(given) == 1 {
			if math.IsInf(math.Abs(y.float)+distance, 0) {
				Refuse("Chart.ErrorBars", "numbers past float64 need both ends of their error bars, not a distance")
			}
			low[i], high[i] = floatValue(stats.Tidy(y.float-distance)), floatValue(stats.Tidy(y.float+distance))
		}
		if low[i].float > high[i].float {
			Refuse("Chart.ErrorBars", "an error bar runs down from %v to %v; give the low end first, or a distance of 0 or more", low[i].json(), high[i].json())
		}
		if low[i].missing() || high[i].missing() {
			low[i], high[i] = missingValue(), missingValue()
		}
	}
	return [][]value{low, high}
}

// describeErrorBars returns the names of the ends, and a note that says what they are.
func (q query) describeErrorBars() (ends [2]string, note i18n.Phrase) {
	interval := [2]string{"ci_low", "ci_high"}
	switch names := q.errorBars; {
	case len(names) == 0 || slices.Equal(names, interval[:]):
		return interval, phrase("Error bars are the 95% confidence interval of the mean.")
	case len(names) == 1:
		return [2]string{"low", "high"}, i18n.Phrasef("Error bars are ± %s.", names[0])
	default:
		return [2]string(names), i18n.Phrasef("Error bars run from %s to %s.", names[0], names[1])
	}
}
