package main

import (
	"cmp"
	"fmt"
)

func sum(xs ...int) (total int) {
	for _, x := range xs {
		total += x
	}
	return total
}

func most(xs ...int) int {
	best := xs[0]
	for _, x := range xs[1:] {
		best = max(best, x)
	}
	return best
}

func padded(xs ...int) (total int) {
	for i := 0; i < len(xs) || i < 4; i++ {
		total += i
	}
	return total
}

func firstOdd(xs ...int) int {
	for i := 1; i < len(xs); i++ {
		var seen [2]int
		if seen[xs[i]%2]++; xs[i] == xs[i-1] {
			continue
		}
		if xs[i] < 0 {
			break
		}
		if seen[1] == 1 && seen[0] == 0 {
			return i
		}
	}
	return -len(xs)
}

func pairs(xs ...int) (n int) {
	for i := range xs {
		for j := 0; j < len(xs); j++ {
			if xs[i] < xs[j] {
				n += j
			}
		}
	}
	return n
}

func running(xs ...int) int {
	for i, x := range xs[1:] {
		xs[i+1] = xs[i] + x
	}
	return xs[len(xs)-1]
}

func tail(xs ...int) []int     { return xs[1:] }
func second(xs ...int) *int    { return &xs[1] }
func third(xs ...int) int      { return xs[2] }
func rest(xs ...int) int       { return len(xs[3:]) }
func room(xs ...int) int       { return cap(xs[:1]) + xs[:1][:2][1] }
func rows(xs ...[2]int) []int  { return xs[0][:] }
func around(x int) []int       { return []int{x - 1, x + 1} }
func newPoint(x, y int) *point { return &point{x: x, y: y} }

func getters(xs ...int) (fs []func() int, ps []*int) {
	for _, x := range xs {
		fs = append(fs, func() int { return x })
	}
	for _, x := range xs {
		ps = append(ps, &x)
	}
	return fs, ps
}

func all(fs ...func(int) int) (n int) {
	for _, f := range fs {
		n = f(n)
	}
	return n
}

type point struct {
	x, y int
	next *point
}

func (p *point) move(by int) { p.x += by }

func depth(n int) int {
	if n == 0 {
		return 0
	}
	counts, p := make([]int, 2), &point{x: n}
	counts[n%2] += n
	return depth(n-1) + counts[0] + p.x
}

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	for range 1 {
		f()
	}
}

func main() {
	var slices [][]int
	var pointers []*int
	var last, older *point
	var before []int
	for i := range 3 {
		fmt.Println(sum(), sum(i), sum(i, sum(i, 2), 3), most(i), most(1, i, 0), firstOdd(1, i, 2, 3), firstOdd(i), pairs(2, i, 1))
		fmt.Println(running(i, 1, 2), room(1, i, 3), cmp.Or(0, i, 7), cmp.Or("", "b"), depth(i+2))
		slices, pointers = append(slices, tail(0, i), rows([2]int{i, i})), append(pointers, second(0, i))
		fs, ps := getters(i, 5)
		fmt.Println(fs[0](), fs[1](), *ps[0], *ps[1], all(func(n int) int { return n + i }, func(n int) int { return n * 3 }))

		x := i
		for _, near := range around(x) {
			x += 10
			fmt.Print(near, " ")
		}
		counts, own, kept, inner := make([]int, 3), new(point), newPoint(i, 0), newPoint(0, i)
		counts[i]++
		own.move(i)
		own.y++
		kept.next, last, pointers = last, kept, append(pointers, &inner.y)
		now, list := newPoint(i, i), []int{i, i}
		if older != nil {
			fmt.Print(older.x, before[0], " ")
		}
		older, before = now, list
		fmt.Println(counts[0], counts[1], counts[2], *own, last.x, last.next != nil && last.next.x == i-1)
	}
	for _, p := range pointers {
		fmt.Print(*p, " ")
	}
	fmt.Println(slices)
	for i := range 2 {
		fmt.Println(padded(i, 2))
	}
	try(func() { third(1, 2) })
	try(func() { rest(1, 2) })
	try(func() { most() })
}
