package main

import (
	"fmt"
	"iter"
	"slices"
)

func try(name string, f func()) {
	defer func() { fmt.Println(name, recover()) }()
	f()
}

var trail []int

func note(n int) int { trail = append(trail, n); return n }

func counter(step int) func() int {
	n := 0
	return func() int { n += step; return n }
}

func apply(x int, f func(int) int) int { return f(x) + x }

func twice(f func(int) int) func(int) int { return func(x int) int { return f(f(x)) } }

func either(b bool) func() string {
	if b {
		return func() string { return "yes" }
	}
	return func() string { return "no" }
}

func closures() {
	var kept []func() int
	for i := range 3 {
		a, b := counter(i), counter(10)
		fmt.Print(a(), a(), b(), a(), " ")
		kept = append(kept, a)
		x := i
		get := func() int { return x }
		set := func(v int) { x = v }
		kept = append(kept, func() int { set(get() + 100); return get() })
		fmt.Print(apply(x, func(v int) int { x += 7; return v }), x, either(i == 1)(), ";")
	}
	for _, f := range kept {
		fmt.Print(f(), f(), " ")
	}
	fmt.Println(twice(twice(func(x int) int { return note(x) * 2 }))(1), trail)

	var first func() int
	changing := func() int { return -1 }
	for i := 0; i < 3; i++ {
		now := func() int { return i }
		if i == 0 {
			first = now
		}
		fmt.Print(first(), now(), changing(), " ")
		changing = now
	}
	pointed := func() int { return 1 }
	for p := range slices.Values([]*func() int{&pointed}) {
		*p = counter(2)
	}
	fmt.Println(pointed(), pointed())
}

type box struct {
	n    int
	part struct{ xs [2]int }
}

func (b *box) grow(by int) *box   { b.n += by; return b }
func (b box) copied(f func()) int { f(); return b.n }
func bump(p *int, old int) int    { *p++; return old }
func swap(a, b int) (x, y int)    { x, y = b, a; return }
func fresh() (xs [2]int)          { xs[0]++; return }
func pointerTo(n int) *int        { return &n }
func divide(a, b int) int         { return a / b }
func at(xs [2]int, i int) int     { return xs[i] }
func blank(int, int) int          { return 0 }
func even(n int) bool             { return n == 0 || odd(n-1) }
func odd(n int) bool              { return n != 0 && even(n-1) }
func recovers() any               { return recover() }
func helper() any                 { return recovers() }

func search(n int) (steps int) {
again:
	var square int
	square += n * n
	if steps += square; n > 0 {
		n--
		goto again
	}
	return
}

func arguments() {
	var b box
	var pointers []*int
	x, y := 1, 2
	for i := range 2 {
		x, y = swap(x, y)
		x = bump(&x, x) + bump(&b.part.xs[1], b.part.xs[1])
		fmt.Println(x, y, b.grow(i+1).grow(2).n, b.copied(func() { b.n = 50 }), fresh(), search(i+2), even(i+6))
		pointers = append(pointers, pointerTo(i), pointerTo(i))
	}
	*pointers[0] = 9
	fmt.Println(*pointers[0], *pointers[1], *pointers[2], b)
	var none *box
	try("divide", func() { divide(1, 0) })
	try("index", func() { at([2]int{}, 2) })
	try("unused", func() { blank(1, *pointers[y+5]) })
	try("nil", func() { none.grow(1) })
	try("recover", func() {
		defer func() { fmt.Print(helper(), " ") }()
		panic("kept")
	})
}

func count(n int) iter.Seq[int] {
	fmt.Print("make ")
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
		fmt.Print("done ")
	}
}

func mapped[T, U any](seq iter.Seq[T], f func(T) U) iter.Seq[U] {
	return func(yield func(U) bool) {
		for v := range seq {
			if !yield(f(v)) {
				break
			}
		}
		fmt.Print("mapped ")
	}
}

func take[T any](seq iter.Seq[T], n int) iter.Seq[T] {
	return func(yield func(T) bool) {
		seq(func(v T) bool { n--; return n >= 0 && yield(v) })
	}
}

func both(yield func(int) bool) { _ = yield(1) && yield(2) }

func deaf(yield func(int) bool) {
	for i := range 3 {
		yield(i)
	}
}

func deafLater(stubborn bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !yield(1) && stubborn {
			yield(2)
		}
	}
}

func deafAtEnd(seq iter.Seq[int]) iter.Seq[int] {
	return func(yield func(int) bool) {
		for v := range seq {
			if !yield(v) {
				break
			}
		}
		yield(-1)
	}
}

var saved func(int) bool

func saving(yield func(int) bool) { saved = yield }

func (b box) all(yield func(int) bool) { _ = yield(b.n) && yield(b.n) }

func firstOver(limit int) (int, bool) {
	for a := range mapped(count(4), note) {
		for b := range both {
			if a*b > limit {
				return a * b, true
			}
		}
	}
	return 0, false
}

func iterators() {
	for s := range take(mapped(mapped(count(9), func(n int) int { return n * n }), func(n int) string { return fmt.Sprint("<", n, ">") }), 3) {
		fmt.Print(s)
	}
	seq := take(count(3), 4)
	for range 2 {
		for v := range seq {
			fmt.Print(v, " ")
		}
	}
	for limit := range 2 {
		fmt.Println(firstOver(3 + limit*9))
	}
	b := box{n: 1}
	for n := range b.all {
		b.n += n
	}
	fmt.Println(b.n)
	try("deaf", func() {
		for range deaf {
			break
		}
	})
	for _, stubborn := range []bool{false, true} {
		try("later", func() {
			for range mapped(deafLater(stubborn), note) {
				return
			}
		})
	}
	try("at end", func() {
		for range deafAtEnd(both) {
			break
		}
	})
	try("saved", func() {
		for range saving {
		}
		saved(1)
	})
}

func main() {
	closures()
	arguments()
	iterators()
}
