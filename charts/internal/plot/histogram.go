package plot

import (
	"math"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
)

const mostBins, usualDateBins = 1000, 40

// Histogram counts a slice of numbers or times.
func Histogram(values any, bins ...int) *Chart {
	checkBins("Histogram", bins)
	if list := reflect.ValueOf(values); isList(list) {
		if dates, calendar := datesIn(list); calendar != nil {
			c := HistogramOf(dates, "x", bins...)
			c.Config.XAxisList[0].Name = calendar.axisName("").In(c.lang)
			return c
		}
	}
	p := histogram("Histogram", []trace{{ys: readValues("Histogram", values)}}, bins)
	p.xName = unitOf(values)
	return newChart(p)
}

// HistogramOf counts a column of a table.
func HistogramOf(table *sim.Table, column string, bins ...int) *Chart {
	return newTableChart(query{function: "HistogramOf", table: table, ys: []string{column}, build: func(q query) *plot {
		rows, read, calendar := q.table, q.numbers, calendarOf(q.table, column)
		if calendar != nil {
			rows, read = q.withoutGaps(column), calendar.places
		}
		traces := lists.Map(q.parts(rows), func(p part) trace { return trace{label: p.name, group: p.group, ys: read(p.rows, column)} })
		if checkBins(q.function, bins); calendar != nil {
			p := calendar.histogram(q.function, traces, append(slices.Clip(bins), usualDateBins)[0])
			p.xName, p.notes = calendar.axisName(column), append(p.notes, q.gapNotes(column)...)
			return p
		}
		p := histogram(q.function, traces, bins)
		p.xName = q.axisName(column)
		return p
	}})
}

func checkBins(function string, bins []int) {
	if len(bins) > 1 || len(bins) == 1 && (bins[0] < 1 || bins[0] > mostBins) {
		Refuse(function, "got %v for the bins, want one number from 1 to %d", bins, mostBins)
	}
}

// histogram replaces the ys of each trace by their counts, in shared bins.
func histogram(function string, traces []trace, bins []int) *plot {
	p := &plot{function: function, shape: bars, touching: true, labels: []string{}, traces: traces, yName: phrase("Count")}
	var present []value
	all := 0
	for i, t := range traces {
		all, traces[i].ys = all+len(t.ys), slices.DeleteFunc(t.ys, value.missing)
		present, p.tallied.sizes = append(present, traces[i].ys...), append(p.tallied.sizes, len(traces[i].ys))
	}
	p.tallied.values, p.tallied.bins = present, bins
	if len(present) < all {
		p.notes = []i18n.Phrase{i18n.Phrasef("Missing and left out: %d of %d values", all-len(present), all)}
	}
	if len(present) == 0 {
		return p
	}
	b := newBinning(function, present)
	if len(bins) == 1 {
		b.divide(bins[0])
	} else {
		b.divideRoundly()
	}
	p.tallied.binning = b
	xs := b.xs
	for i, t := range traces {
		traces[i].xs, traces[i].ys, xs = indexes(b.count), b.tally(xs[:len(t.ys)]), xs[len(t.ys):]
	}
	return p
}

// A binning divides numbers, or their logarithms, into bins.
type binning struct {
	xs              []float64
	lowest, highest float64
	log, whole      bool

	start, width float64
	count        int
}

func newBinning(function string, values []value) *binning {
	b := &binning{xs: lists.Map(values, value.log10)}
	// With a value that is not positive the range is NaN, and the test fails.
	b.log = slices.Max(b.xs)-slices.Min(b.xs) > 6 || slices.Max(b.xs) > 250
	if !b.log {
		b.whole = allWhole(values)
		for i, v := range values {
			b.xs[i] = v.float
		}
	}
	b.lowest, b.highest = slices.Min(b.xs), slices.Max(b.xs)
	if !finite(b.highest - b.lowest) {
		Refuse(function, "numbers this large can be counted only if all are positive")
	}
	return b
}

// divide makes n bins from the lowest value to the highest.
func (b *binning) divide(n int) {
	b.start, b.width, b.count, b.whole = b.lowest, max((b.highest-b.lowest)/float64(n), b.leastWidth()), n, false
	if b.lowest == b.highest {
		b.width = max(b.width, 1)
	}
}

// leastWidth is the width below which the labels of edges would be the same.
func (b *binning) leastWidth() float64 { return max(math.Abs(b.lowest)*1e-10, 1e-290) }

// divideRoundly makes bins with round edges, more of them for more values.
func (b *binning) divideRoundly() {
	wanted := min(3*math.Cbrt(float64(len(b.xs))), 50)
	b.width = number.Step(max((b.highest-b.lowest)/wanted, b.leastWidth()))
	if b.log || b.whole || b.lowest == b.highest {
		b.width = max(b.width, 1)
	}
	if b.whole && b.highest-b.lowest <= 25 && b.leastWidth() < 1 {
		b.width = 1
	}
	b.start = b.width * math.Floor(b.lowest/b.width+1e-9)
	b.count = b.index(b.highest) + 1
}

// index allows for rounding, so that 0.3 is in the bin that starts at 0.3.
func (b *binning) index(x float64) int { return max(int((x-b.start)/b.width+1e-9), 0) }

// holding returns the bin that holds a value, if one does.
func (b *binning) holding(v value) (bin int, ok bool) {
	x := v.float
	if b.log {
		x = v.log10()
	}
	if !(min(b.start, b.lowest) <= x && x <= max(b.start+b.width*float64(b.count), b.highest)) {
		return 0, false
	}
	return min(b.index(x), b.count-1), true
}

func (b *binning) tally(xs []float64) []value {
	counts := make([]value, b.count)
	for _, x := range xs {
		counts[min(b.index(x), b.count-1)].float++
	}
	return counts
}

func (b *binning) labels(lang i18n.Lang) []string {
	return lists.Of(b.count, func(i int) string { return b.label(lang, b.start+float64(i)*b.width) })
}

func (b *binning) label(lang i18n.Lang, from float64) string {
	to := from + b.width
	switch {
	case b.whole && b.width == 1:
		return number.Tick(from)
	case b.whole && max(-from, to) <= 1e4:
		to-- // 10–19 is plainer than 10–20
	}
	if from < 0 && !b.log {
		return lang.Sprintf("%s to %s", b.edge(from), b.edge(to))
	}
	return b.edge(from) + "–" + b.edge(to)
}

// edge writes an edge to a hundredth of a bin.
func (b *binning) edge(x float64) string {
	if b.log && x == math.Trunc(x) {
		return number.Power(int(x))
	}
	unit := math.Pow10(int(math.Floor(math.Log10(b.width))) - 2)
	text := number.Tick(unit * math.Round(x/unit))
	if b.log {
		return "10^" + text
	}
	return text
}
