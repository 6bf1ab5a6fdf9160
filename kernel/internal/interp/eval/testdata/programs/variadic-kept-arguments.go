package main

import (
	"cmp"
	"fmt"
	"iter"
)

func sum(xs ...int) (total int) {
	for _, x := range xs {
		total += x
	}
	return total
}

func tree(depth int, xs ...int) int {
	if depth == 0 {
		return xs[0]
	}
	return tree(depth-1, xs[1], xs[0]+1) + 2*tree(depth-1, sum(xs[0], xs[1]), 1) + xs[1]
}

func last[T any](xs ...T) T { return xs[len(xs)-1] }

func show(xs ...int) { fmt.Print(xs[0], xs[1], ";") }

// These keep their arguments, which a later call must not overwrite.
func whole[T any](xs ...T) []T { return xs }
func tail(xs ...int) []int     { return xs[1:] }
func address(xs ...int) *int   { return &xs[0] }
func passOn(xs ...int) []int   { return whole(xs...) }
func row(xs ...[1]int) []int   { return xs[0][:] }
func get(xs ...int) func() int { return func() int { return xs[0] } }

func named(xs ...int) (kept []int) {
	kept, n := xs, 0
	_ = n
	return
}

func each(xs ...int) iter.Seq[int] {
	ys := xs
	return func(yield func(int) bool) { yield(ys[0]) }
}

type Bag[T any] struct{ rows [][]T }

func (b *Bag[T]) Add(xs ...T) { b.rows = append(b.rows, xs) }

func main() {
	var bag Bag[int]
	var rows [][]int
	var pointers []*int
	var funcs []func() int
	var seqs []iter.Seq[int]
	for i := range 2 {
		defer show(i, i)
		bag.Add(i)
		fmt.Println(sum(sum(i, 1), sum(i, 2), sum()), tree(4, i, 2), cmp.Or("", fmt.Sprint(i)), last[any](i, "a"), last(struct{}{}))
		rows = append(rows, whole(i), tail(i, i), passOn(i), row([1]int{i}), named(i), last([]int{0}, []int{i}))
		pointers, seqs = append(pointers, address(i)), append(seqs, each(i))
		funcs = append(funcs, get(i), last(nil, func() int { return i }))
	}
	fmt.Println(rows, bag, *pointers[0], funcs[0](), funcs[1](), funcs[3]())
	for x := range seqs[0] {
		fmt.Println(x)
	}
}
