package plot

import (
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/charts/internal/still"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// How much a chart carries into a page.
const (
	// mostMarks is the number of dots, bars or tiles. Unlike the points of a
	// line, they cannot be thinned without changing what the chart says.
	mostMarks = 250_000
	// mostPoints is the number of points of all lines, past which they are thinned.
	mostPoints = 50_000
	// mostDigits is the number of digits of all large numbers, past which the
	// longest are rounded.
	mostDigits = 4_000_000
)

func checkMarks(function string, n int) {
	if n > mostMarks {
		Refuse(function, "got %d values, and the limit is %d", n, mostMarks)
	}
}

func (p *plot) hasLines() bool { return p.shape == lines || p.shape == steps || p.shape == banded }

// canThin is false for a line with error bars, each of which says something.
func (p *plot) canThin() bool { return p.hasLines() && (p.shape == banded || p.spread[0] == "") }

func (p *plot) checkSize() {
	p.points = 0
	for _, t := range p.traces {
		p.points += len(t.ys)
	}
	if !p.canThin() {
		checkMarks(p.function, p.points)
	}
}

// tooClose reports whether the values on an axis that does not start from 0 are
// large, and differ only past the ten digits that an axis can tell apart.
func (p *plot) tooClose() bool {
	within := func(of func(trace) []value) bool {
		first, differ := missingValue(), false
		for _, t := range p.traces {
			for _, v := range of(t) {
				if first.missing() {
					first = v
				}
				if math.Abs(v.float-first.float) > 1e-10*math.Abs(first.float) {
					return false
				}
				differ = differ || !v.missing() && !v.equal(first)
			}
		}
		return differ && finite(first.float) && math.Abs(first.float) >= 1e10
	}
	return within(func(t trace) []value { return t.xs }) || p.shape == dots && within(func(t trace) []value { return t.ys })
}

// keptPoints returns, for each trace, the indexes of the points that the chart carries.
func (p *plot) keptPoints(logX bool) [][]int {
	const leastShare = 600 * still.ThinPerColumn // keeps a column about a pixel wide
	share := max(mostPoints/max(len(p.traces), 1), leastShare)
	kept := make([][]int, len(p.traces))
	p.dropped = p.points
	for i, t := range p.traces {
		if p.canThin() && p.points > mostPoints && len(t.ys) > share {
			xs := positions(t.xs, logX)
			for _, ys := range append([][]value{t.ys}, t.extra...) {
				kept[i] = append(kept[i], still.Thin(xs, positions(ys, false), share/still.ThinPerColumn/(1+len(t.extra)))...)
			}
			slices.Sort(kept[i])
			kept[i] = slices.Compact(kept[i])
		} else {
			kept[i] = lists.Indexes(len(t.ys))
		}
		p.dropped -= len(kept[i])
	}
	checkMarks(p.function, p.points-p.dropped) // a line that goes back and forth does not thin
	return kept
}

// positions returns numbers in the order of some values: their logarithms if
// asked, or if they are past float64.
func positions(values []value, log bool) []float64 {
	log = log || slices.ContainsFunc(values, func(v value) bool { return math.IsInf(v.float, 0) })
	floats := make([]float64, len(values))
	for i, v := range values {
		if floats[i] = v.float; log {
			floats[i] = v.log10()
		}
	}
	return floats
}

// longestExact returns the length past which the kept numbers must be rounded
// to stay within mostDigits, or 0 if none need be.
func (p *plot) longestExact(kept [][]int) int {
	var lengths []int
	for i, t := range p.traces {
		for _, column := range append([][]value{t.ys}, t.extra...) {
			for _, j := range kept[i] {
				if n := column[j].digits(); n > 0 {
					lengths = append(lengths, n)
				}
			}
		}
	}
	slices.Sort(lengths)
	total := 0
	for _, n := range lengths {
		if total += n; total > mostDigits {
			return n - 1
		}
	}
	return 0
}
