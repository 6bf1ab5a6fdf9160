package main

import "fmt"

type Search struct{ seen [][]bool }

func reset[T int8 | float64](a []T) []T {
	for i := range a {
		a[i] = 0
	}
	return a
}

var table [3][40]int

func wipe(p *[2]int, row int) {
	defer func() { fmt.Println(recover()) }()
	for i := range p {
		p[i] = 0
	}
	for i := range table[row] {
		table[row][i] = 0
	}
}

func arrays() {
	table[0][39], table[1][0], table[1][39], table[2][0] = 1, 2, 3, 4
	pair, local := [2]int{1, 2}, [2]bool{true, true}
	view, before := table[1][:], local
	wipe(&pair, 1)
	wipe(&pair, 3)
	wipe(nil, 0)
	for i := range local {
		local[i] = false
	}
	fmt.Println(table[0][39], view[0], view[39], table[2][0], pair, local, before)
}

func main() {
	arrays()
	s, row := &Search{[][]bool{{true, true}, {true, true}}}, 1
	for i := range s.seen[row] {
		s.seen[row][i] = false
	}
	whole := []int8{1, 2, 3}
	fmt.Println(s.seen, reset(whole[:2]), whole, reset([]float64{1}), reset[int8](nil))

	// These only look like it.
	a, b, things, grid := []int{1, 2}, []int{1, 2, 3}, []any{1}, [][]int{{1, 1}, {1, 1}}
	for i := range a {
		b[i] = 0
	}
	for i := range a {
		a[i] += 0
	}
	for i := range things {
		things[i] = 0
	}
	for i := range grid[row] {
		grid[i][i] = 0
	}
	for row := range grid[row] {
		grid[row][row] = 0
	}
	fmt.Println(a, b, things, grid)
	last := 0
	for last = range a {
		a[last] = 0
	}
	moving := [][]int{{1, 1}, {1, 1}}
	next := func() int { return moving[1][0] }
	for i := range moving[next()] {
		moving[next()][i] = 0
	}
	fmt.Println(a, last, moving)
}
