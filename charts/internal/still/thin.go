package still

import (
	"math"
	"slices"
)

// ThinPerColumn is the most points that [Thin] keeps of a stretch in one column.
const ThinPerColumn = 5

// Thin returns the indexes of the points that stand for a long line. It divides the
// range of xs into columns. Of each stretch of the line within one column, it
// keeps the ends, the lowest point, the highest and one gap, which is a NaN.
// So the picture does not change while a column is at most a pixel wide.
func Thin(xs, ys []float64, columns int) []int {
	left, right := math.Inf(1), math.Inf(-1)
	for _, x := range xs {
		if !math.IsNaN(x) {
			left, right = min(left, x), max(right, x)
		}
	}
	width := max((right-left)/float64(columns), math.SmallestNonzeroFloat64)
	column := func(i int) float64 { return min(math.Floor((xs[i]-left)/width), float64(columns-1)) }
	var kept []int
	for from, to := 0, 1; from < len(ys); from, to = to, to+1 {
		for to < len(ys) && column(to) == column(from) {
			to++
		}
		for _, i := range landmarks(ys[from:to]) {
			kept = append(kept, from+i)
		}
	}
	return kept
}

// landmarks returns the indexes, in order, of the ends of a stretch, of its
// extremes, and of one gap if it has any.
func landmarks(ys []float64) []int {
	var lowest, highest, gap int
	for i, y := range ys {
		if math.IsNaN(y) {
			gap = i
			continue
		}
		if math.IsNaN(ys[lowest]) || y < ys[lowest] {
			lowest = i
		}
		if math.IsNaN(ys[highest]) || y > ys[highest] {
			highest = i
		}
	}
	found := []int{0, lowest, highest, gap, len(ys) - 1}
	slices.Sort(found)
	return slices.Compact(found)
}
