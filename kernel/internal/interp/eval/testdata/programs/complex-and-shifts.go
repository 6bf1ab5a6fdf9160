package main

import (
	"fmt"
	"math"
	"math/cmplx"
)

type C complex64
type U uintptr
type Flag bool
type Name string
type B byte

func main() {
	c, zero := C(1+2i), complex128(0)
	c *= c
	c++
	c -= 0.5i
	fmt.Println(c, -c, c/3, c == -2+3.5i, real(c), imag(c), complex128(c)/zero, cmplx.Abs(complex128(c)))
	f := float32(0.1)
	fmt.Printf("%T %v %v\n", complex(f, f), complex(f, 1), []complex128{1, 2i})
	var u U = 7
	u <<= 62
	u |= 1
	u &^= 2
	u--
	u %= 1000
	u /= 3
	fmt.Println(u, ^u, -u, u > 3, u*u-u)
	n, big := 33, uint64(1)<<40
	var i32 int32 = 1 << n
	var i64 = 1 << n
	var small int8 = 3
	fmt.Println(i32, i64, -1>>n, 1<<big, int64(-8)>>big, small<<small<<small, uint8(255)>>small, 1<<n>>n, []int{5, 6}[1<<n>>n])
	var flag Flag = n > 1
	flag = !flag || n == 33 && flag
	m := map[Name]uint8{"a": 1}
	m["a"] <<= 7
	m["a"] *= 3
	m["b"]--
	m["c"] ^= m["b"]
	name := Name("상어")
	name += "!" + name[:3]
	fmt.Println(flag, m, name, name[1], []rune(name), []B(name)[:2], Name([]B{65}), Name(rune(n)), string(rune(-1)), "abc"[n%3], "abc"[1:], name < "z")
	nan := math.NaN()
	byFloat := map[float64]int{nan: 1}
	byFloat[nan]++
	fmt.Println(nan < 1, !(nan >= 1), nan == nan, len(byFloat), min(nan, 1), max(f, 2), min(name, "a"), 1/math.Inf(-1), 1/min(0.0, math.Copysign(0, -1)))
	if !(nan < 1) && !(nan > 1) {
		clear(byFloat)
	}
	lowest, minusOne := math.MinInt64, -1
	fmt.Println(len(byFloat), lowest/minusOne, lowest%minusOne, -7/2, -n/2, -n%4, n>>1, +n, n - -n, n & ^1, n*-n)
	f++
	f /= 3
	fmt.Println(f, float64(f), int(f*1e9), uint64(math.Pow(2, 63)), float64(uint64(1<<64-1)), float32(1e-46), append([]byte("a"), name...), copy(make([]B, 2), []B{1}), copy(make([]byte, 2), name))
	println(c, f, 1e100, flag, name, u)
}
