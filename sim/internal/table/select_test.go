package table

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSortAtAgreesWithSort(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 1, 2, math.Inf(1), math.Inf(-1)}))
	rapid.Check(t, func(t *rapid.T) {
		floats := rapid.SliceOfN(number, 1, 200).Draw(t, "floats")
		indexes := rapid.SliceOfN(rapid.IntRange(0, len(floats)-1), 1, 8).Draw(t, "indexes")
		want := slices.Sorted(slices.Values(floats))
		sortAt(floats, indexes)
		for _, i := range indexes {
			if floats[i] != want[i] {
				t.Fatalf("index %d has %v, want %v", i, floats[i], want[i])
			}
		}
	})
}
