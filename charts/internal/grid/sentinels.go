package grid

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/charts/internal/board"
)

// sentinels are the numbers that stand for "not visited" or "unreachable". On
// the scale, they would leave all the other cells one shade.
type sentinels struct {
	minusOne bool    // -1 is one, as it is the only negative number
	least    float64 // and so is any number of this size or more
	infinity float64 // the size of the one that is written as ∞, or 0
}

func (s sentinels) has(n float64) bool { return math.Abs(n) >= s.least || s.minusOne && n == -1 }

// spell returns the text of a sentinel.
func (s sentinels) spell(v value) string {
	switch size := math.Abs(v.number); {
	case size != s.infinity && !math.IsInf(size, 0):
		return v.text
	case v.number < 0:
		return "-" + board.Infinity
	}
	return board.Infinity
}

// findSentinels takes the largest numbers off the scale while they stand far
// apart from the rest. Those within 1% go together, as do INF and INF+w. So do
// usual infinities that are near each other, such as 1e9 and math.MinInt32.
func findSentinels(numbers iter.Seq[value]) sentinels {
	const maxKinds, leastInfinity = 3, 9e8
	largestBelow := func(limit float64) (largest float64) {
		for v := range numbers {
			if size := math.Abs(v.number); size < limit {
				largest = max(largest, size)
			}
		}
		return largest
	}
	s := sentinels{least: math.Inf(1)}
	tried := s
	for range maxKinds {
		top := largestBelow(tried.least)
		next, usual := largestBelow(0.99*top), 0.0
		for v := range numbers {
			if size := math.Abs(v.number); size >= 0.99*top && size <= top && size > usual && isUsualInfinity(size) {
				usual = size
			}
		}
		if next == 0 && tried != s {
			break // They are all large, and so none is a mark.
		}
		if usual >= leastInfinity && math.IsInf(tried.least, 0) {
			tried.infinity = usual
		}
		tried.least = 0.99 * top
		if usual > 0 && top > 10*next || top >= 1e6 && top > 1000*next && next > 0 {
			s = tried
		} else if usual < leastInfinity {
			break
		}
	}
	for v := range numbers {
		if v.number < 0 && v.number != -1 && !s.has(v.number) {
			return s
		}
	}
	s.minusOne = true
	return s
}

// isUsualInfinity reports whether programs often write n for infinity: 999, 1e9,
// 2e18, 1<<30, math.MaxInt, 0x3f3f3f3f and the like.
func isUsualInfinity(n float64) bool {
	isPowerOfTwo := func(n float64) bool {
		fraction, _ := math.Frexp(n)
		return fraction == 0.5 && n >= 1<<15
	}
	isRound := func(n float64) bool {
		digits := strconv.FormatFloat(n, 'e', -1, 64)
		return n >= 1000 && strings.HasPrefix(digits, "1e") || n >= 1e9 && !strings.Contains(digits, ".")
	}
	idioms := []float64{0x3f3f3f3f, 0x7f7f7f7f, 0x3f3f3f3f3f3f3f3f, 987654321, 1e9 + 7, math.MaxFloat32, math.MaxFloat64}
	return isPowerOfTwo(n) || isPowerOfTwo(n+1) || isRound(n) || isRound(n+1) || slices.Contains(idioms, n)
}
