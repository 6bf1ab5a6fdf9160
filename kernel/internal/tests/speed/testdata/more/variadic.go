// Small variadic functions, called in a loop.
package main

import "fmt"

func sum(xs ...int) int {
	total := 0
	for _, x := range xs {
		total += x
	}
	return total
}

func least(first int, rest ...int) int {
	for _, x := range rest {
		if x < first {
			first = x
		}
	}
	return first
}

func main() {
	total := 0
	for i := range 6000000 {
		total = sum(total, i, least(i%7, i%5, 3)) % 1000003
	}
	fmt.Println(total)
}
