package charts

import (
	"fmt"
	"math"
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/sharkbook-go/sharkbook/internal/number"
)

const mostBins = 1000

// Histogram counts a slice of numbers in bins of equal width, each of which
// holds its lower edge. It picks round edges, unless given a number of bins.
// Positive values that span more than a factor of a million are counted by
// powers of ten. NaN and nil are left out, and the subtitle says how many.
func Histogram(values any, bins ...int) *Chart {
	if len(bins) > 1 || len(bins) == 1 && (bins[0] < 1 || bins[0] > mostBins) {
		refuse("Histogram", "got %v for the bins, want one number from 1 to %d", bins, mostBins)
	}
	all := readValues("Histogram", values)
	present := slices.DeleteFunc(slices.Clone(all), value.missing)
	t := columns{labels: []string{}, ys: make([][]value, 1)}
	if len(present) > 0 {
		b := newBinning(present)
		if len(bins) == 1 {
			b.divide(bins[0])
		} else {
			b.divideRoundly()
		}
		t.labels, t.ys[0] = b.tally()
	}
	c := t.bars(echarts.WithBarChartOpts(opts.BarChart{BarCategoryGap: "6%"})).YLabel("Count")
	c.tallied = tallied{present, bins}
	if missing := len(all) - len(present); missing > 0 {
		c.Subtitle(fmt.Sprintf("Missing and left out: %d of %d values", missing, len(all)))
	}
	return c
}

// A binning divides numbers, or their logarithms, into bins.
type binning struct {
	xs              []float64
	lowest, highest float64
	log, whole      bool

	start, width float64
	count        int
}

func newBinning(values []value) *binning {
	b := &binning{xs: make([]float64, len(values))}
	for i, v := range values {
		b.xs[i] = v.log10()
	}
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
		refuse("Histogram", "numbers this large can be counted only if all are positive")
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

func (b *binning) tally() (labels []string, counts []value) {
	counts = make([]value, b.count)
	for _, x := range b.xs {
		counts[min(b.index(x), b.count-1)].float++
	}
	for i := range counts {
		labels = append(labels, b.label(b.start+float64(i)*b.width))
	}
	return labels, counts
}

func (b *binning) label(from float64) string {
	to := from + b.width
	switch {
	case b.whole && b.width == 1:
		return number.Tick(from)
	case b.whole && max(-from, to) <= 1e4:
		to-- // 10–19 is plainer than 10–20
	}
	if from < 0 && !b.log {
		return b.edge(from) + " to " + b.edge(to)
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
