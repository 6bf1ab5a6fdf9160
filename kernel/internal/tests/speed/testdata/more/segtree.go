// A segment tree with lazy updates, as methods on a struct.
package main

import "fmt"

type Tree struct{ sum, lazy []int64 }

func (t *Tree) apply(node, lo, hi int, delta int64) {
	t.sum[node] += delta * int64(hi-lo+1)
	t.lazy[node] += delta
}

func (t *Tree) push(node, lo, hi int) {
	if t.lazy[node] != 0 {
		mid := (lo + hi) / 2
		t.apply(2*node, lo, mid, t.lazy[node])
		t.apply(2*node+1, mid+1, hi, t.lazy[node])
		t.lazy[node] = 0
	}
}

func (t *Tree) Add(node, lo, hi, from, to int, delta int64) {
	if to < lo || hi < from {
		return
	}
	if from <= lo && hi <= to {
		t.apply(node, lo, hi, delta)
		return
	}
	t.push(node, lo, hi)
	mid := (lo + hi) / 2
	t.Add(2*node, lo, mid, from, to, delta)
	t.Add(2*node+1, mid+1, hi, from, to, delta)
	t.sum[node] = t.sum[2*node] + t.sum[2*node+1]
}

func (t *Tree) Sum(node, lo, hi, from, to int) int64 {
	if to < lo || hi < from {
		return 0
	}
	if from <= lo && hi <= to {
		return t.sum[node]
	}
	t.push(node, lo, hi)
	mid := (lo + hi) / 2
	return t.Sum(2*node, lo, mid, from, to) + t.Sum(2*node+1, mid+1, hi, from, to)
}

var state uint32 = 1

func next(n int) int {
	state ^= state << 13
	state ^= state >> 17
	state ^= state << 5
	return int(state % uint32(n))
}

func main() {
	const n = 1 << 14
	t := &Tree{make([]int64, 4*n), make([]int64, 4*n)}
	var total int64
	for i := range 80000 {
		a, b := next(n), next(n)
		if a > b {
			a, b = b, a
		}
		if i%2 == 0 {
			t.Add(1, 0, n-1, a, b, int64(next(100)))
		} else {
			total ^= t.Sum(1, 0, n-1, a, b)
		}
	}
	fmt.Println(total)
}
