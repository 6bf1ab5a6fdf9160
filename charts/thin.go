package charts

import (
	"math"
	"slices"
)

// mostPoints is the length past which a line is thinned, to columns about a
// pixel wide.
const mostPoints, thinColumns = 1200, 600

// thin returns the indexes of the points that a line keeps: all of a short
// one. Of a long one, for each stretch within one column, it keeps the ends,
// the lowest point, the highest and a gap, so the picture does not change.
func thin(xs, ys []value) []int {
	left, right := math.Inf(1), math.Inf(-1)
	for _, x := range xs {
		if !x.missing() {
			left, right = min(left, x.float), max(right, x.float)
		}
	}
	column := func(i int) float64 { return math.Floor((xs[i].float - left) / (right - left) * thinColumns) }
	var kept []int
	for from, to := 0, 1; from < len(ys); from, to = to, to+1 {
		for len(ys) > mostPoints && to < len(ys) && column(to) == column(from) {
			to++
		}
		for _, i := range landmarks(ys[from:to]) {
			kept = append(kept, from+i)
		}
	}
	return kept
}

// landmarks returns the indexes, in order, of the ends of a stretch, of its
// extremes, and of one missing value if it has any.
func landmarks(ys []value) []int {
	var lowest, highest, gap int
	for i, y := range ys {
		if y.missing() {
			gap = i
			continue
		}
		if ys[lowest].missing() || y.less(ys[lowest]) {
			lowest = i
		}
		if ys[highest].missing() || ys[highest].less(y) {
			highest = i
		}
	}
	found := []int{0, lowest, highest, gap, len(ys) - 1}
	slices.Sort(found)
	return slices.Compact(found)
}

// indexes returns 0 to n-1.
func indexes(n int) []value {
	values := make([]value, n)
	for i := range values {
		values[i] = floatValue(float64(i))
	}
	return values
}
