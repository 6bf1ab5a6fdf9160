package plot

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

// points builds the lines, dots or bars of a query.
func (q query) points(shape shape) *plot {
	p := &plot{function: q.function, shape: shape, notes: q.gapNotes(append([]string{q.x}, q.ys...)...)}
	if q.x == "" {
		q.x = "row"
		for slices.Contains(q.table.Columns(), q.x) {
			q.x += "_"
		}
		q.table = q.table.WithColumn(q.x, sim.Row.Index)
	}
	rows, places := q.withoutGaps(q.x), q.numbers
	switch p.calendar = calendarOf(rows, q.x); {
	case p.calendar != nil:
		p.xName, places = p.calendar.axisName(q.x), p.calendar.places
	case shape == bars || q.holdsText(q.x):
		c := q.categoriesOf(rows, q.x)
		p.xName, p.labels, places = i18n.Verbatim(q.x), c.labels, c.of
	default:
		p.xName = q.axisName(q.x)
	}
	parts := q.parts(rows)
	means := q.takesMeans(shape, parts)
	for _, y := range q.ys {
		for _, part := range parts {
			t := trace{xs: places(part.rows, q.x), ys: q.numbers(part.rows, y)}
			if means {
				t = q.means(part.rows.GroupBy(q.x).Summary(y), places, t)
			} else if len(q.errorBars) > 0 {
				t.extra = errorEnds(t.ys, lists.Map(q.errorBars, func(name string) []value { return q.numbers(part.rows, name) }))
			}
			if t.label, t.group = q.seriesName(y, part), part.group; shape != dots {
				t.sort()
			}
			p.traces = append(p.traces, t)
		}
	}
	if len(q.ys) == 1 {
		if p.yName = q.axisName(q.ys[0]); means {
			p.yName = i18n.Phrasef("mean %s", p.yName)
		}
	} else if means {
		p.yName = phrase("mean")
	}
	if q.errorBars != nil {
		var note i18n.Phrase
		p.spread, note = q.describeErrorBars()
		p.notes = append(p.notes, note)
	}
	return p
}

// takesMeans reports whether the rows that share an x become one point. They
// must for a line or a bar, and for the interval of a mean.
func (q query) takesMeans(shape shape, parts []part) bool {
	intervals := q.errorBars != nil && len(q.errorBars) == 0
	if shape == dots && !intervals {
		return false
	}
	repeats := slices.ContainsFunc(parts, func(p part) bool { return p.rows.GroupBy(q.x).Len() < p.rows.Len() })
	switch {
	case intervals && !repeats && q.table.Len() > 0:
		Refuse("Chart.ErrorBars", `no two rows share a value of %q, so there is no mean to give an interval for; name the columns, as in ErrorBars("sd") or ErrorBars("low", "high")`, q.x)
	case len(q.errorBars) > 0 && repeats:
		Refuse("Chart.ErrorBars", "several rows share a value of %q, so their error bars would be on one point; call By first, to tell them apart", q.x)
	}
	return repeats
}

// means returns the trace of a summary whose first column is x. sample is the
// trace of the rows that it sums up.
func (q query) means(summary *sim.Table, places func(*sim.Table, string) []value, sample trace) trace {
	t := trace{xs: places(summary, summary.Columns()[0]), ys: q.numbers(summary, "mean"), remarks: sampleSizes(summary), sample: &sample}
	if q.errorBars != nil {
		t.extra = [][]value{q.numbers(summary, "ci_low"), q.numbers(summary, "ci_high")}
	}
	return t
}

// sampleSizes returns a remark for each row of a summary.
func sampleSizes(summary *sim.Table) []i18n.Phrase {
	return lists.Of(summary.Len(), func(row int) i18n.Phrase { return i18n.Verbatim(fmt.Sprintf("n = %d", summary.Row(row).Int("n"))) })
}

// counts builds bars that count the rows with each value of x.
func (q query) counts() *plot {
	rows := q.withoutGaps(q.x)
	p := &plot{function: q.function, shape: bars, xName: i18n.Verbatim(q.x), notes: q.gapNotes(q.x), calendar: calendarOf(rows, q.x)}
	p.yName = phrase("Count")
	var c categories
	if p.calendar == nil {
		c = q.categoriesOf(rows, q.x)
		p.labels = c.labels
	} else {
		p.xName = p.calendar.axisName(q.x)
	}
	for _, part := range q.parts(rows) {
		t := trace{label: part.name, group: part.group}
		if p.calendar != nil {
			counts := part.rows.GroupBy(q.x).Count()
			t.xs, t.ys = p.calendar.places(counts, counts.Columns()[0]), q.numbers(counts, "count")
		} else {
			t.xs, t.ys = indexes(len(c.labels)), make([]value, len(c.labels))
			for _, place := range c.of(part.rows, q.x) {
				t.ys[int(place.float)].float++
			}
		}
		p.traces = append(p.traces, t)
	}
	return p
}

// sort puts the points in rising order of x, and returns where each came from.
func (t *trace) sort() (order []int) {
	order = lists.Indexes(len(t.xs))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(t.xs[a].float, t.xs[b].float) })
	t.xs, t.ys, t.remarks = reorder(t.xs, order), reorder(t.ys, order), reorder(t.remarks, order)
	for i, column := range t.extra {
		t.extra[i] = reorder(column, order)
	}
	return order
}

func reorder[T any](items []T, order []int) []T {
	if items == nil {
		return nil
	}
	return lists.Map(order, func(from int) T { return items[from] })
}
