package problem

import "iter"

// Parts yields ranges of n things for Judging.Simpler to try removing: all of them,
// then each half, each quarter, and so on down to each one.
func Parts(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for length := n; length > 0; length /= 2 {
			for from := 0; from < n; from += length {
				if !yield(from, min(from+length, n)) {
					return
				}
			}
		}
	}
}
