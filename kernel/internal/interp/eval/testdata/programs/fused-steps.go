// The closure back end has quicker steps for these forms. Each is tried at its edges.
package main

import (
	"fmt"
	"image"
	"math"
)

func try(f func()) {
	defer func() {
		if r := recover(); r != nil {
			fmt.Println("panic:", r)
		}
	}()
	f()
}

func divisions() {
	for _, n := range []int{math.MinInt64, math.MinInt64 + 1, -1000000008, -9, -8, -7, -1, 0, 1, 7, 8, 1000000007, math.MaxInt64} {
		fmt.Println(n/2, n%2, n/8, n%8, n/3, n%3, n/7, n%7, n/1000000007, n%1000000007, n/math.MaxInt64, n%(1<<62),
			(n+n)%7, (n*n)%1000000007, (n-5)/4, n%2 == 0, n%4 != 0, n&6 == 0, uint(n)%8 == 0)
	}
}

func boxed[T any](x T) any { return x }

type (
	pointerThenInt struct {
		P *int
		N int
	}
	onlyPointer struct{ p *int }
	small       struct{ a, b int32 }
)

func (o onlyPointer) get() int    { return *o.p }
func (s small) get() int          { return int(s.a + s.b) }
func (s pointerThenInt) get() int { return *s.P + s.N }

func interfaces() {
	five, six := 5, 6
	type unnamed = struct {
		P *int
		N int
	}
	for n := range 2 {
		fmt.Println(*boxed(unnamed{&five, n}).(unnamed).P, *boxed(pointerThenInt{&six, n}).(pointerThenInt).P)
	}
	var all []interface{ get() int }
	for i, p := range []*int{&five, &five, &six} {
		all = append(all, onlyPointer{p}, &onlyPointer{p}, small{int32(i), 1}, &small{2, int32(i)}, pointerThenInt{p, i})
	}
	for _, x := range all {
		s, isSmall := x.(small)
		fmt.Print(x.get(), s, isSmall, x == all[0], x == all[1], x != all[2], " ")
	}
	fmt.Println(boxed(math.Copysign(0, -1)), boxed(""), boxed(int8(-1)), boxed([2]int32{1, 0}), boxed([1]*int{}))
	try(func() { fmt.Println(boxed([]int{}) == boxed([]int{})) })
}

type (
	pair   struct{ a, b int }
	triple struct{ a, b, c uint64 }
)

func fill[K comparable](key func(int) K) {
	counts, seen, names := map[K]int{}, map[K]struct{}{}, map[K]string{}
	for i := range 3000 {
		counts[key(i%200)] += i
		seen[key(i%77)] = struct{}{}
		names[key(i%50)] = fmt.Sprint(i)
		delete(counts, key(i%13))
	}
	sum := 0
	for k, n := range counts {
		if _, ok := seen[k]; ok && counts[k] == n {
			sum += n + len(names[k])
		}
	}
	fmt.Println(len(counts), len(seen), len(names), sum, len(fmt.Sprint(counts)))
}

func maps() {
	fill(func(i int) uint8 { return uint8(i) })
	fill(func(i int) rune { return rune(-i) })
	fill(func(i int) uint64 { return uint64(i) << 50 })
	fill(func(i int) [1]int { return [1]int{i} })
	fill(func(i int) [2]int { return [2]int{i % 7, i} })
	fill(func(i int) [3]int { return [3]int{i % 7, i, 1} })
	fill(func(i int) pair { return pair{i, i % 3} })
	fill(func(i int) image.Point { return image.Pt(i, -i) })
	fill(func(i int) triple { return triple{1, uint64(i), 2} })
	fill(func(i int) struct{ p pair } { return struct{ p pair }{pair{i, i}} })
}

type stack struct{ items []pair }

func (s *stack) swap(i, j int) { s.items[i], s.items[j] = s.items[j], s.items[i] }
func (s *stack) cut(n int)     { s.items = s.items[:n-1] }

func slices() {
	s := &stack{[]pair{{1, 2}, {3, 4}, {5, 6}}}
	for _, at := range []pair{{0, 2}, {1, 1}, {3, 0}, {0, -1}} {
		try(func() { s.swap(at.a, at.b) })
	}
	for _, n := range []int{2, 4, 5, 0} {
		try(func() { s.cut(n); fmt.Println(s.items) })
	}
	grid := []int{0, 1, 2, 3, 4, 5}
	for _, at := range []pair{{1, 2}, {2, 0}, {-1, 2}, {-1, 4}} {
		try(func() { r, c, n := at.a, at.b, 3; fmt.Println(grid[r*n+c], grid[c-r], grid[r+c+1]) })
	}
	list := []int{1, 2, 3}
	for i, x := range list {
		if list = append(list[:i:i], -x); x == 2 {
			continue
		}
		x++
		fmt.Print(i, x, list)
	}
	fmt.Println()
}

func classify(b byte, r, c, n int) string {
	if r < 0 || r >= n || c < 0 || c >= n {
		return "outside"
	}
	switch int8(b) {
	case -128, -1:
		return "negative"
	case 0, 1, 2:
		return "small"
	case 127:
		return "largest"
	}
	if b >= 'a' && b <= 'z' {
		return "letter"
	}
	return "other"
}

func rotate(a, b, c int, s, t string) (int, int, int, string, string) {
	for range 4 {
		a, b, c, s, t = b, c, a, t, s+"."
	}
	return c, a, b, t, s
}

func main() {
	divisions()
	interfaces()
	maps()
	slices()
	for i, b := range []byte{0, 2, 3, 'a', 'z', '{', 127, 128, 255, 1} {
		fmt.Print(classify(b, i, 8-i, 9), " ")
	}
	fmt.Println(rotate(1, 2, 3, "s", "t"))
}
