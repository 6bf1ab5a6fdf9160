// Small slices and structs that compiled Go keeps on the stack.
package main

import "fmt"

type Pos struct{ r, c int }

func neighbours(p Pos) []Pos {
	return []Pos{{p.r - 1, p.c}, {p.r + 1, p.c}, {p.r, p.c - 1}, {p.r, p.c + 1}}
}

type Rng struct{ s uint64 }

func NewRng(s uint64) *Rng { return &Rng{s} }
func (r *Rng) Next() uint64 {
	r.s ^= r.s << 13
	r.s ^= r.s >> 7
	r.s ^= r.s << 17
	return r.s
}
func swap(a, b *int) { *a, *b = *b, *a }

func main() {
	var grid [64][64]int
	total := 0
	for i := range 2500000 {
		rng := NewRng(uint64(i + 1))
		p := Pos{int(rng.Next()%62) + 1, int(rng.Next()%62) + 1}
		for _, q := range neighbours(p) {
			grid[q.r][q.c]++
		}
		a, b := p.r, p.c
		if a > b {
			swap(&a, &b)
		}
		counts := make([]int, 4)
		counts[a%4]++
		counts[b%4]++
		total += counts[1] + b - a
	}
	fmt.Println(total, grid[9][9])
}
