// Generic helpers that take function literals, and those of package slices.
package main

import (
	"cmp"
	"fmt"
	"slices"
)

func Map[T, U any](xs []T, f func(T) U) []U {
	out := make([]U, 0, len(xs))
	for _, x := range xs {
		out = append(out, f(x))
	}
	return out
}

func Filter[T any](xs []T, keep func(T) bool) (out []T) {
	for _, x := range xs {
		if keep(x) {
			out = append(out, x)
		}
	}
	return out
}

func Reduce[T, A any](xs []T, acc A, f func(A, T) A) A {
	for _, x := range xs {
		acc = f(acc, x)
	}
	return acc
}

type Item struct{ ID, Price, Count int }

func main() {
	items := make([]Item, 200)
	for i := range items {
		items[i] = Item{i * 3, i * 7919 % 101, i % 7}
	}
	total := 0
	for round := range 15000 {
		limit := round % 101
		worth := Map(Filter(items, func(it Item) bool { return it.Price > limit+80 }), func(it Item) int { return it.Price * it.Count })
		total += Reduce(worth, 0, func(a, x int) int { return a + x })
		total += Reduce(items, 0, func(a int, it Item) int { return a ^ it.Price })
		total += slices.IndexFunc(items, func(it Item) bool { return it.Price == limit })
		total += slices.MaxFunc(items, func(a, b Item) int { return cmp.Compare(a.Price, b.Price) }).ID
		at, _ := slices.BinarySearchFunc(items, round%600, func(it Item, id int) int { return it.ID - id })
		total += at
	}
	fmt.Println(total)
}
