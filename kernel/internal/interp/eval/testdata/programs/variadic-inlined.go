package main

import "fmt"

func sum(xs ...int) (total int) {
	for _, x := range xs {
		total += x
	}
	return
}

func index[T comparable](wanted T, among ...T) int {
	for i, x := range among {
		if x == wanted {
			return i
		}
	}
	return -1
}

func doubled(xs ...int) []int {
	for i := range xs {
		if xs[i] < 0 {
			break
		}
		xs[i] *= 2
	}
	return xs
}

func main() {
	var kept [][]int
	for i := 0; sum(i, sum(), sum(i, 1)) < 6 && index(i, 7, 8) < 0; i++ {
		kept = append(kept, doubled(i, 1, -1, 2))
		switch index("b", "a", string(rune('a'+i))) {
		case sum(1), sum(2, 3):
			continue
		}
		fmt.Println(i, sum(i, sum(i, i), sum(1, 2))+sum(kept[0]...))
	}
	fmt.Println(kept, doubled(kept[1]...), kept[1])
}
