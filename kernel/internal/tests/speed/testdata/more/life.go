// The Game of Life on a set of points.
package main

import "fmt"

type cell struct{ x, y int }

func step(alive map[cell]struct{}) map[cell]struct{} {
	counts := make(map[cell]int)
	for c := range alive {
		for dx := -1; dx <= 1; dx++ {
			for dy := -1; dy <= 1; dy++ {
				if dx != 0 || dy != 0 {
					counts[cell{c.x + dx, c.y + dy}]++
				}
			}
		}
	}
	next := make(map[cell]struct{})
	for c, n := range counts {
		if _, ok := alive[c]; n == 3 || n == 2 && ok {
			next[c] = struct{}{}
		}
	}
	return next
}

func main() {
	alive := map[cell]struct{}{{1, 0}: {}, {2, 0}: {}, {0, 1}: {}, {1, 1}: {}, {1, 2}: {}}
	for range 700 {
		alive = step(alive)
	}
	fmt.Println(len(alive))
}
