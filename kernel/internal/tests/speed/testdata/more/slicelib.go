// Small slices, searched, compared and turned round with package slices.
package main

import (
	"fmt"
	"slices"
)

func main() {
	xs, ys := make([]int, 60), make([]int, 60)
	for i := range xs {
		xs[i] = i * 37 % 61
	}
	total := 0
	for i := range 150000 {
		if slices.Contains(xs, i%90) {
			total += slices.Index(xs, i%61)
		}
		copy(ys, xs)
		slices.Reverse(xs[i%20:])
		if slices.Equal(xs[:20], ys[:20]) {
			total++
		}
		total += slices.Max(xs[:30]) - slices.Min(xs[30:]) + slices.Compare(xs, ys)
	}
	fmt.Println(total)
}
