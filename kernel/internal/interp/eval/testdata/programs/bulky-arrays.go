package main

import "fmt"

type fenwick struct {
	size int
	tree [100_001]int
}

func (f *fenwick) add(i, by int) {
	for ; i <= f.size; i += i & -i {
		f.tree[i] += by
	}
}

func (f *fenwick) sum(i int) (total int) {
	for ; i > 0; i -= i & -i {
		total += f.tree[i]
	}
	return
}

var memo [60][400][400]int

func paths(k, r, c int) int {
	if r == 0 || c == 0 {
		return 1
	}
	if memo[k][r][c] == 0 {
		memo[k][r][c] = (paths(k, r-1, c) + paths(k, r, c-1)) % 1_000_007
	}
	return memo[k][r][c]
}

func main() {
	f := &fenwick{size: 100_000}
	for i := 1; i <= 2000; i++ {
		f.add(i*37, i)
	}
	fmt.Println(f.sum(50_000), paths(3, 60, 60))

	rows := make([][500]int, 3)
	rows[1][2] = 5
	rows[0], rows[1] = rows[1], rows[0]
	copied, alias, view := rows[0], &rows[0], rows[0][1:4]
	rows[0][2]++
	fmt.Println(copied[2], alias[2], view, rows[0] == copied, rows[1] == rows[2], len(rows[2]))
	byName := map[string]fenwick{"a": *f}
	fmt.Println(byName["a"].tree[37])
	for i, v := range memo[3][1] {
		if v > 59 {
			fmt.Println(i, v)
		}
	}
}
