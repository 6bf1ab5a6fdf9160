package generic

import "cmp"

// Compare gives -1, 0 or 1. NaN equals itself and comes before all else.
func Compare[T cmp.Ordered](x, y T) int {
	if x < y {
		return -1
	}
	if x > y {
		return 1
	}
	if x == y {
		return 0
	}
	if y == y { // false for NaN alone
		return -1
	}
	if x == x { // false for NaN alone
		return 1
	}
	return 0
}

// Less orders as Compare does.
func Less[T cmp.Ordered](x, y T) bool {
	return x < y || x != x && y == y // only NaN differs from itself
}

// Or picks the first value that is not zero.
func Or[T comparable](vals ...T) T {
	var none T
	for i := range vals {
		if vals[i] != none {
			return vals[i]
		}
	}
	return none
}
