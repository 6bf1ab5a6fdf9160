package depend

import "slices"

// Reach returns the names that needs has, and all that those lead to. With
// throughCode it also follows what functions' bodies name, as code that is run may.
func (names Names) Reach(needs Needs, throughCode bool) map[string]bool {
	reached := map[string]bool{}
	for pending := []Needs{needs}; len(pending) > 0; pending = pending[1:] {
		for need := range pending[0] {
			if !need.Uses() || reached[need.Name] {
				continue
			}
			reached[need.Name] = true
			if d := names(need.Name); d != nil {
				if pending = append(pending, d.Header); throughCode {
					pending = append(pending, d.Body)
				}
			}
		}
	}
	return reached
}

// InitOrder returns the order in which Go initializes variables: each time, the
// first in the source that waits for no other. waitsFor lists, for each variable by
// its index, the others that it refers to. A reference to itself is ignored. If some
// wait for each other, there is no order, and ok is false.
func InitOrder(waitsFor [][]int) (order []int, ok bool) {
	waiting, awaitedBy := make([]int, len(waitsFor)), make([][]int, len(waitsFor))
	var ready []int // sorted
	for i, others := range waitsFor {
		for _, other := range others {
			if other != i {
				waiting[i]++
				awaitedBy[other] = append(awaitedBy[other], i)
			}
		}
		if waiting[i] == 0 {
			ready = append(ready, i)
		}
	}
	for len(ready) > 0 {
		first := ready[0]
		order, ready = append(order, first), ready[1:]
		for _, i := range awaitedBy[first] {
			if waiting[i]--; waiting[i] == 0 {
				at, _ := slices.BinarySearch(ready, i)
				ready = slices.Insert(ready, at, i)
			}
		}
	}
	return order, len(order) == len(waitsFor)
}
