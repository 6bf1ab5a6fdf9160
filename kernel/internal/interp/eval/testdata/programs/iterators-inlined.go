package main

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
)

func count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n; i++ {
			if !yield(i) {
				return
			}
		}
		fmt.Print("end ")
	}
}

func down(n int) func(func(int, any) bool) {
	return func(yield func(int, any) bool) {
		for ; n > 0; n-- {
			if n == 2 {
				continue
			}
			if n%5 != 0 && !yield(n, n*n) {
				return
			}
		}
	}
}

func filter[T any](seq iter.Seq[T], keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for v := range seq {
			if keep(v) && !yield(v) {
				return
			}
		}
		fmt.Print("filtered ")
	}
}

func evens(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for v := range count(n) {
			if v%2 == 0 && !yield(v) {
				return
			}
		}
	}
}

func again(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if n == 0 {
			return
		}
		for v := range again(n - 1) {
			fmt.Print("never", v)
		}
		if !yield(n) {
			return
		}
	}
}

func ticks(xs ...int) func(func() bool) {
	return func(yield func() bool) {
		for range xs {
			if !yield() {
				return
			}
		}
	}
}

func pair() (string, error) { return "a", errors.New("b") }

func pairs() iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if !yield(pair()) {
			return
		}
	}
}

type ring struct {
	items [3]int
	at    int
}

func (r ring) copied() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range r.items {
			if !yield(r.items[i]) {
				return
			}
		}
	}
}

func (r *ring) shared() iter.Seq[*int] {
	return func(yield func(*int) bool) {
		for r.at = 0; r.at < len(r.items); r.at++ {
			if !yield(&r.items[r.at]) {
				return
			}
		}
	}
}

func find(limit int) (found int, ok bool) {
	defer func() { found *= 10 }()
	for v := range filter(count(9), func(n int) bool { return n > 2 }) {
		defer fmt.Print("d", v, " ")
		for w := range evens(v) {
			if v*w > limit {
				return v * w, true
			}
		}
	}
	return -1, false
}

func leave() {
	n := 3
	for i := range count(n) {
		n += 5
		i *= 2
		fmt.Print(i, n, " ")
	}
outer:
	for i := range filter(evens(9), func(n int) bool { return n != 4 }) {
		for j, square := range down(6) {
			switch {
			case j == 3 && i == 0:
				continue outer
			case j == 4:
				continue
			case i == 6:
				break outer
			case j == 1:
				goto next
			}
			fmt.Print(i, j, square, ";")
		}
	next:
		fmt.Print("| ")
	}
	fmt.Println()
}

func closures() {
	var fs []func() int
	for i := range count(3) {
		fs = append(fs, func() int { i += 10; return i })
	}
	for i := range filter(count(4), func(n int) bool { return n > 1 }) {
		fs = append(fs, func() int { return i })
	}
	for _, f := range slices.Backward(fs) {
		fmt.Print(f(), f(), " ")
	}
	fmt.Println()
}

func assigned() {
	var last int
	xs := make([]any, 2)
	for last, xs[1] = range down(4) {
	}
	fmt.Println(last, xs)
	r := ring{items: [3]int{1, 2, 3}}
	for v := range r.copied() {
		r.items[2] = 9
		fmt.Print(v, " ")
	}
	for p := range r.shared() {
		*p += r.at
		r.at++
	}
	fmt.Println(r)
}

func recovered() {
	defer func() { fmt.Println(recover()) }()
	defer func() {
		for range count(1) {
			fmt.Print("unwinding ")
		}
	}()
	var r *ring
	for range r.shared() {
	}
}

func main() {
	fmt.Println(find(9))
	fmt.Println(find(99))
	leave()
	closures()
	assigned()
	recovered()
	for v := range again(1) {
		fmt.Println(v)
	}
	for range ticks(1, 2) {
		fmt.Print("tick ")
	}
	for text, err := range pairs() {
		fmt.Println(text, err)
	}
	for k, v := range maps.All(map[string]int{"k": 1}) {
		fmt.Println(k, v)
	}
}
