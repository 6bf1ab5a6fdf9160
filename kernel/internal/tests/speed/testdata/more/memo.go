// A recursion on floats, memoised in a map with struct keys.
package main

import "fmt"

type state struct{ a, b, c int }

var memo = map[state]float64{}

func expected(s state) float64 {
	if s.a == 60 || s.b == 60 || s.c == 60 {
		return 0
	}
	if v, ok := memo[s]; ok {
		return v
	}
	n := float64(s.a + s.b + s.c)
	v := 1 + float64(s.a)/n*expected(state{s.a + 1, s.b, s.c}) +
		float64(s.b)/n*expected(state{s.a, s.b + 1, s.c}) +
		float64(s.c)/n*expected(state{s.a, s.b, s.c + 1})
	memo[s] = v
	return v
}

func main() {
	fmt.Printf("%.6f %d\n", expected(state{1, 1, 1}), len(memo))
}
