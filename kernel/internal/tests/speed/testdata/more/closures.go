// A contest solution that is all in main, with closures for its helpers.
package main

import "fmt"

func main() {
	const n = 300
	seed := uint32(7)
	next := func() int {
		seed = seed*1664525 + 1013904223
		return int(seed >> 16)
	}
	h, w := n, n+1
	grid := make([]int, h*w)
	id := func(r, c int) int { return r*w + c }
	inside := func(r, c int) bool { return 0 <= r && r < h && 0 <= c && c < w }
	abs := func(x int) int {
		if x < 0 {
			return -x
		}
		return x
	}
	dr, dc := []int{0, 1, 0, -1}, []int{1, 0, -1, 0}
	total := 0
	for range 30 {
		for i := range grid {
			grid[i] = next() % 10
		}
		seen := make([]bool, h*w)
		size := 0
		var dfs func(r, c int)
		dfs = func(r, c int) {
			seen[id(r, c)] = true
			size++
			for d := range 4 {
				nr, nc := r+dr[d], c+dc[d]
				if inside(nr, nc) && !seen[id(nr, nc)] && abs(grid[id(nr, nc)]-grid[id(r, c)]) <= 1 {
					dfs(nr, nc)
				}
			}
		}
		for r := range h {
			for c := range w {
				if !seen[id(r, c)] {
					size = 0
					dfs(r, c)
					total += size * size
				}
			}
		}
	}
	fmt.Println(total)
}
