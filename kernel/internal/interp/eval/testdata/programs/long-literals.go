package main

import "fmt"

type pair struct {
	n    int
	text string
}

func digits() []int { return []int{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3, 2, 3} }

func pairs() []pair {
	return []pair{
		{1, "a"}, {2, "b"}, {3, "c"}, {4, "d"}, {5, "e"}, {6, "f"}, {7, "g"}, {8, "h"}, {9, "i"},
		{1, "j"}, {2, "k"}, {3, "l"}, {4, "m"}, {5, "n"}, {6, "o"}, {7, "p"}, {8, "q"}, {9, "r"},
	}
}

func rows() [][]int {
	return [][]int{{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9}, {1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9}}
}

func main() {
	for range 2 { // Each is new.
		d, p, r := digits(), pairs(), rows()
		d[17]++
		p[17].text += "!"
		r[17][0]++
		fmt.Println(d, cap(d), p[17], cap(p), r[17])
	}
}
