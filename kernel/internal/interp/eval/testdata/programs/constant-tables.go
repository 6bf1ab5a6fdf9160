package main

import (
	"fmt"
	"image"
	"time"
)

type Pos struct{ r, c int }

func (p *Pos) Move() { p.r++ }

type Row []int

func (r Row) Bump() { r[0]++ }

type Nest []Nest

func total[T int8 | float64]() (sum T) {
	for _, x := range []T{1, 2, 100, 100} {
		sum += x
	}
	return sum
}

func first[R ~[]int]() int {
	for _, r := range []R{{1}} {
		r[0]++
		return r[0]
	}
	return 0
}

func read() {
	dx, names := []int{0, 1, -1}, []string{"up", "down"}
	for i, d := range [][]int{{0, 1}, {1, 0}, {}} {
		if len(d) > 0 {
			fmt.Print(d[0]+dx[i], -d[1], names[i], " ")
		}
	}
	for _, p := range []Pos{{1, 2}, {3, 4}} {
		p.Move()
		fmt.Print(p)
	}
	for _, x := range []any{1, "a", Pos{1, 2}, time.Second} {
		fmt.Printf("%T ", x)
	}
	for _, n := range []Nest{{{}, {}}, {}} {
		fmt.Print(len(n))
	}
	fmt.Println([]image.Point{{1, 2}}[0], []time.Duration{time.Second}[0], [1]struct{ _, n int }{{1, 2}}, total[int8](), total[float64]())
}

// Each of these changes a literal, which must be new in the next call.
func written() {
	a, b, c, d, e, f := []int{1}, []Pos{{1, 1}}, []Pos{{1, 1}}, [][2]int{{1, 1}}, Row{1}, []int{1}
	g, h, i, j, k := []int{1}, [][]int{{1}}, [2]int{1, 1}, [1][]int{{1}}, []int{1}
	a[0]++
	b[0].Move()
	p := &c[0].r
	*p += 2
	d[0][:][1] += 3
	e.Bump()
	alias := f
	func() { alias[0] += 4 }()
	fmt.Print(g[0]+0, k[0]+0, " ")
	for g[0] = range 6 {
	}
	(k[0]) = 2
	row := h[0]
	row[0] += 6
	i[0] += 7
	j[0][0] += 8
	fmt.Print(a[0], b[0].r, c[0].r, d[0][1], e[0], f[0], g[0], h[0][0], i[0], j[0][0], first[Row]())
	for _, r := range [][]int{{1}} {
		r[0]++
		fmt.Print(" ", r[0])
	}
	for _, s := range []struct{ r []int }{{[]int{1}}} {
		s.r[0]++
		fmt.Print(" ", s.r[0])
	}
	for _, q := range []*Pos{{1, 1}} {
		q.r++
		fmt.Println("", q.r)
	}
}

func main() {
	for range 2 {
		read()
		written()
	}
}
