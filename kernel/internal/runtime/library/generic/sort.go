package generic

// Search finds the first index below n at which f holds, or gives n. It is not generic: it is here to be inlined with f.
func Search(n int, f func(int) bool) int {
	low, high := 0, n
	for low < high {
		if middle := low + (high-low)>>1; f(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}
