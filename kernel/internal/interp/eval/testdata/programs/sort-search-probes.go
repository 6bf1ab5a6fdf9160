package main

import (
	"fmt"
	"math"
	"sort"
)

func note(i int) bool { fmt.Print(i, "?"); return true }

func main() {
	for _, n := range []int{-1, 0, 7, math.MaxInt} {
		fmt.Print(sort.Search(n, func(i int) bool { return i >= n-2 && note(i) }), ";")
	}
}
