package main

import "fmt"

type Mixed struct {
	n int
	s string
}

// shift copies a slice onto itself in both directions, for few elements and for many.
func shift[T any](of func(int) T) {
	for _, n := range []int{1, 4, 12} {
		up, down := make([]T, n), make([]T, n)
		for i := range n {
			up[i], down[i] = of(i), of(i)
		}
		fmt.Println(copy(up[1:], up), up, append(down[:0], down[1:]...))
	}
}

func main() {
	shift(func(i int) string { return fmt.Sprint(i) })
	shift(func(i int) []int { return []int{i} })
	shift(func(i int) [2]any { return [2]any{i, nil} })
	shift(func(i int) Mixed { return Mixed{i, fmt.Sprint(-i)} })
}
