// Steps that load an element on their way or work on bits, at their edges and in the order of their panics.
package main

import (
	"fmt"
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

type record struct {
	weight float64
	key    int
	tag    byte
}

type table struct {
	rows []record
	text string
}

func compare(a, b *table, i, j int) (s string) {
	if a.rows[i].key < b.rows[j+1].key {
		s += "<"
	}
	if a.rows[i].key >= b.rows[j].key {
		s += "≥"
	}
	if a.rows[i].weight > b.rows[j].weight {
		s += "heavier"
	}
	if a.rows[i].weight <= b.rows[j].weight {
		s += "lighter"
	}
	if a.rows[i].weight != b.rows[j].weight {
		s += "≠"
	}
	if a.text[i] > b.text[j] || a.rows[0].tag == b.text[j] {
		s += "text"
	}
	return s
}

func pairs() {
	t := &table{[]record{{math.NaN(), -1, 'a'}, {0, math.MinInt64, 200}, {math.Copysign(0, -1), 5, 0}, {1, 5, 0}}, "a\xc8b"}
	for i := -1; i < 5; i++ {
		for j := -2; j < 4; j++ {
			try(func() { fmt.Println(i, j, compare(t, t, i, j)) })
		}
	}
	try(func() { compare(t, nil, 9, 0) })
	try(func() { compare(nil, t, 0, 9) })
	try(func() { compare(t, nil, 0, 9) })
}

func updates(ints []int, floats []float64, words []string, i int) {
	n, x, s, b := 7, 1.5, "s", uint8(1)
	defer func() { fmt.Println(i) }()
	n += ints[i]
	n <<= ints[i]
	b <<= ints[i]
	x *= floats[i]
	x -= floats[i]
	s += words[i]
	n %= ints[i]
	i += ints[i]
	fmt.Println(n, x, s, b)
}

func order(a []int, p *int, i, j int) (sum int) {
	t := a[i]
	sum = t / j
	u := a[j]
	sum += *p + u
	v := a[i+j]
	a[i-j] = v
	w := *p
	return a[i*j] - w
}

func bits[T int | uint64](x, y, z T, n int, zs []T) {
	a, b := x, x
	a ^= a << 13
	a ^= a >> 7
	b -= b & -b
	b += y | z
	b *= y ^ z
	fmt.Println(a, b, x&y|z, x|y&z, x^y-z, z-(x^y), (x|y)-z, (x+y)&z, (x-y)|z, x*y^z, (x&y)*z, -x|y, x&^y|z, x>>63&1, x<<64|y, x>>uint(n)+z)
	if x&1 == 1 && x&4 != 4 || x&6 == 6 || y&2 == 1 || x%2 == 1 {
		fmt.Println("low bits")
	}
	if x&(1<<n) == 0 || y&(2<<n) != 0 && z&(1<<(n-1)) != 0 {
		fmt.Println("a high bit")
	}
	fmt.Println(x>>n&y, z|x<<n, z-x>>n, x<<n-z)
	fmt.Println(zs[n] ^ x<<(n-2))
	fmt.Println(x<<(n-3) ^ zs[n-3])
}

func relax[T int | uint64 | float64 | string](a [][2]T, i, j int) {
	defer func() { fmt.Println(a) }()
	a[i+1][0] = min(a[i+1][0], a[j][1]+a[0][0])
	a[i][1] = max(a[i][1], a[j-1][0])
	a[j][0] = max(a[i][0], a[j][0])
	a[j-1], a[j] = a[j], a[j-1]
	a[i+2], a[0] = a[0], a[i+2]
}

func arithmetic[T int | uint64 | float64](a []T, x T, i int) {
	a[i] -= x
	a[i+1] -= 3
	fmt.Println(a, a[i]*x, x*a[i+1]*a[i+2], min(x, a[i]), max(a[i+2], x))
}

type point struct{ x, y int }

func keys() {
	type nested struct {
		point
		z int
	}
	flat, deep, boxed, pointers := map[point]int{}, map[nested]bool{}, map[any]int{}, map[*point][]int{}
	var all []*point
	for i := range 500 {
		p := point{i % 23, -i % 7}
		all = append(all, &p)
		flat[p]++
		deep[nested{p, i % 2}] = true
		boxed[p]++
		boxed[struct{ x, y int }(p)]--
		boxed[[2]point{p, p}]++
		pointers[all[i/3]] = append(pointers[all[i/3]], i)
	}
	delete(flat, point{})
	fmt.Println(len(flat), flat[point{3, -3}], len(deep), deep[nested{point{3, -3}, 1}], len(boxed), boxed[point{3, -3}], len(pointers), pointers[all[4]], pointers[nil])
}

func main() {
	pairs()
	for i := range 4 {
		try(func() { updates([]int{3, 0, -1}, []float64{2, 0, 1}, []string{"a", "b"}, i) })
	}
	for _, p := range []*int{nil, new(4)} {
		for _, at := range [][2]int{{9, 0}, {0, 0}, {0, 9}, {2, 2}, {1, 2}, {1, 1}} {
			try(func() { fmt.Println(order([]int{5, 6, 7, 8}, p, at[0], at[1])) })
		}
	}
	keys()
	for _, at := range [][2]int{{0, 1}, {1, 2}, {0, 0}, {-1, 1}, {5, 7}, {0, 7}} {
		try(func() { relax([][2]int{{-1, 2}, {9, -4}, {0, 7}}, at[0], at[1]) })
		try(func() { relax([][2]uint64{{1 << 63, 2}, {9, 4}, {0, 1<<63 + 1}}, at[0], at[1]) })
		try(func() { relax([][2]float64{{0, math.NaN()}, {9, -4}, {1, 7}}, at[0], at[1]) })
		try(func() { relax([][2]string{{"a", "b"}, {"z", ""}, {"c", "d"}}, at[0], min(at[1], 2)) })
		try(func() { arithmetic([]int{5, -6, 7}, -2, at[0]) })
		try(func() { arithmetic([]uint64{5, 1, 1 << 63}, 9, at[0]) })
		try(func() { arithmetic([]float64{5, 1, math.NaN()}, 0.5, at[0]) })
	}
	for _, n := range []int{-1, 0, 2, 3, 64} {
		try(func() { bits(-12345678901, 0x5a5a, math.MinInt64, n, []int{1, 2, 3, 4}) })
		try(func() { bits(1<<63+40, math.MaxUint64, 6, n, []uint64{1, 2, 3, 4}) })
	}
}
