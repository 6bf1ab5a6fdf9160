package plot

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

const boxNote i18n.Message = "A box holds the middle half. Its whiskers reach the least and the greatest."

// BoxPlot draws the quartiles of the columns of a table, or of slices.
func BoxPlot(values ...any) *Chart {
	if q, isTable := readQuery("BoxPlot", values); isTable {
		q.build = query.boxes
		return newTableChart(q)
	}
	if len(values) == 0 {
		Refuse("BoxPlot", "got no values to chart")
	}
	p := &plot{function: "BoxPlot", shape: boxes, labels: []string{""}, notes: []i18n.Phrase{phrase(boxNote)}}
	p.yName = unitOf(values[0])
	all, present := 0, 0
	for _, list := range values {
		type row struct{ Value any }
		var rows []row
		for _, v := range readValues("BoxPlot", list) {
			if all++; !v.missing() {
				rows = append(rows, row{v.exact()})
			}
		}
		present += len(rows)
		p.traces = append(p.traces, query{function: "BoxPlot"}.boxTrace(sim.NewTable(rows).Summary("Value"), indexes(1), 1))
	}
	if present < all {
		p.notes = append(p.notes, i18n.Phrasef("Missing and left out: %d of %d values", all-present, all))
	}
	return newChart(p)
}

// boxes builds the box plot of a query.
func (q query) boxes() *plot {
	p := &plot{function: q.function, shape: boxes, xName: i18n.Verbatim(q.x), labels: []string{""}}
	p.notes = append([]i18n.Phrase{phrase(boxNote)}, q.gapNotes(append([]string{q.x}, q.ys...)...)...)
	if len(q.ys) == 1 {
		p.yName = q.axisName(q.ys[0])
	}
	rows := q.withoutGaps(q.x)
	var places categories
	if q.x != "" {
		places = q.categoriesOf(rows, q.x)
		p.labels, p.calendar, p.notes = places.labels, places.calendar, append(p.notes, places.notes...)
	}
	parts := q.parts(rows)
	checkMarks(q.function, len(p.labels)*len(parts)*len(q.ys))
	for _, y := range q.ys {
		if calendarOf(rows, y) != nil {
			Refuse(q.function, "column %q holds dates, and a box needs numbers; HistogramOf shows how dates are spread", y)
		}
		for _, part := range parts {
			var t trace
			if q.x == "" {
				t = q.boxTrace(part.rows.Summary(y), indexes(1), 1)
			} else {
				summary := part.rows.GroupBy(q.x).Summary(y)
				t = q.boxTrace(summary, places.of(summary, summary.Columns()[0]), len(p.labels))
			}
			t.label, t.group = q.seriesName(y, part), part.group
			p.traces = append(p.traces, t)
		}
	}
	return p
}

// boxTrace puts the rows of a summary at their places, among n. The others are gaps.
func (q query) boxTrace(summary *sim.Table, places []value, n int) trace {
	t := trace{xs: indexes(n), remarks: make([]i18n.Phrase, n)}
	for _, statistic := range []string{"min", "q1", "median", "q3", "max"} {
		column := slices.Repeat([]value{missingValue()}, n)
		for row, v := range q.numbers(summary, statistic) {
			column[int(places[row].float)] = v
		}
		t.extra = append(t.extra, column)
	}
	for row, size := range sampleSizes(summary) {
		t.remarks[int(places[row].float)] = size
	}
	t.ys = t.extra[2]
	return t
}
