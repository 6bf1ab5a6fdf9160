// A chain of generic iterators, and a walk over a tree.
package main

import (
	"fmt"
	"iter"
	"slices"
)

func Count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func Filter[T any](seq iter.Seq[T], keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for v := range seq {
			if keep(v) && !yield(v) {
				return
			}
		}
	}
}

func Map[T, U any](seq iter.Seq[T], f func(T) U) iter.Seq[U] {
	return func(yield func(U) bool) {
		for v := range seq {
			if !yield(f(v)) {
				return
			}
		}
	}
}

type Tree struct {
	left, right *Tree
	key         int
}

func (t *Tree) Insert(key int) *Tree {
	if t == nil {
		return &Tree{key: key}
	}
	if key < t.key {
		t.left = t.left.Insert(key)
	} else {
		t.right = t.right.Insert(key)
	}
	return t
}

func (t *Tree) walk(yield func(int) bool) bool {
	return t == nil || t.left.walk(yield) && yield(t.key) && t.right.walk(yield)
}

func (t *Tree) All() iter.Seq[int] { return func(yield func(int) bool) { t.walk(yield) } }

func main() {
	total := 0
	for v := range Map(Filter(Count(3000000), func(n int) bool { return n%3 != 0 }), func(n int) int { return n * n % 1000 }) {
		total += v
	}
	var root *Tree
	for i := range 2000 {
		root = root.Insert(i * 7919 % 2003)
	}
	keys := slices.Collect(root.All())
	for range 400 {
		for key := range root.All() {
			total += key
		}
		for i, key := range slices.Backward(keys) {
			total += i ^ key
		}
	}
	fmt.Println(total)
}
