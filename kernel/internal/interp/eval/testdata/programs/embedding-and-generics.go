package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

type A struct{ n int }

func (a A) Get() int   { return a.n }
func (a *A) Set(n int) { a.n = n }

type B struct{ *A }
type Alias = B
type C struct {
	Alias
	io.Reader
	int
	Box[string]
}
type Box[T any] struct{ V T }

func (b Box[T]) Unwrap() T { return b.V }

type Number interface{ ~int | ~float64 }
type Setter[T any] interface {
	*T
	Set(int)
}

func build[T any, P Setter[T]](n int) (v T) { P(&v).Set(n); return }
func sum[S ~[]E, E Number](s S) (total E) {
	for _, v := range s {
		total += v * 2 / 3
	}
	return
}
func describe[T any](v T) string {
	type local struct{ v T }
	switch any(v).(type) {
	case int, string:
		return fmt.Sprintf("%T", local{v})
	case interface{ Get() int }:
		return "getter"
	}
	return fmt.Sprintf("%T", v)
}
func bytesOf[T string | []byte](v T) int { return len(v[1:]) + int(v[0]) }

type Tree[K cmp.Ordered, V any] struct {
	kids map[K]*Tree[K, V]
	val  V
}
type Pair[A, B any] struct {
	First  A
	Second B
}
type Set[T comparable] = map[T]struct{}

func main() {
	c := C{Alias: B{&A{1}}, Reader: strings.NewReader("hi"), int: 3, Box: Box[string]{"v"}}
	c.Set(c.Get() + c.int)
	get, set := c.Get, C.Set
	set(c, 9)
	data, _ := io.ReadAll(c)
	fmt.Println(get(), c.n, string(data), c.Unwrap(), struct{ A }.Get(struct{ A }{A{2}}), interface{ Get() int }.Get(c))
	old := c.A
	c.A, c.n = &A{20}, 30
	fmt.Println(old.n, c.n, build[A](4), sum([]float64{1, 2}), sum([]int{1, 2}))
	fmt.Println(describe(1), describe(c), describe(Pair[[]A, func(...int) error]{}), describe[error](nil), describe(make(<-chan Box[A])), bytesOf("ab"), bytesOf([]byte{1}))
	t := Tree[string, Pair[int, *A]]{kids: map[string]*Tree[string, Pair[int, *A]]{"b": {}, "a": {val: Pair[int, *A]{First: 1}}}}
	fmt.Printf("%v %+v %#v\n", slices.Sorted(maps.Keys(t.kids)), *t.kids["a"], Set[A]{{1}: {}})
	type tagged struct {
		n int `k:"v"`
	}
	p := (*tagged)(old)
	p.n++
	var anon struct{ n int } = A(*p)
	fmt.Println(*old, anon == A{31}, any(anon) == any(A{31}), [...]A{2: {1}, {2}}, [][]*A{{{1}}}[0][0].n, map[A][]int{{1}: {3: 1}})
	var f func(Box[int]) int = Box[int].Unwrap
	var both chan int = make(chan int, 1)
	var out <-chan int = both
	fmt.Println(f(Box[int]{6}), out == both, len(out), cap(out), (*[1]int)([]int{8, 9})[0])
}
