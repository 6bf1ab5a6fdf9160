package table

import (
	"math/rand/v2"
	"slices"
)

// sortAt gives each of some indexes the number that a full sort would put there,
// in linear time: it is quickselect for several ranks. No number may be NaN.
func sortAt(floats []float64, indexes []int) {
	var sortPart func(first, last int)
	sortPart = func(first, last int) {
		if first >= last || !slices.ContainsFunc(indexes, func(i int) bool { return first <= i && i <= last }) {
			return
		}
		pivot := floats[first+rand.IntN(last-first+1)] // affects only the time taken
		low, high := first, last
		for low <= high {
			for floats[low] < pivot {
				low++
			}
			for floats[high] > pivot {
				high--
			}
			if low <= high {
				floats[low], floats[high] = floats[high], floats[low]
				low, high = low+1, high-1
			}
		}
		sortPart(first, high)
		sortPart(low, last)
	}
	sortPart(0, len(floats)-1)
}
