// Kruskal's spanning tree, with slices.SortFunc and a recursive closure.
package main

import (
	"cmp"
	"fmt"
	"math/rand"
	"slices"
)

type edge struct{ from, to, cost int }

func main() {
	const n = 50000
	random := rand.New(rand.NewSource(7))
	var edges []edge
	for range 4 * n {
		edges = append(edges, edge{random.Intn(n), random.Intn(n), random.Intn(1000000)})
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Or(cmp.Compare(a.cost, b.cost), a.from-b.from) })
	parent := make([]int, n)
	for i := range parent {
		parent[i] = i
	}
	var find func(int) int
	find = func(x int) int {
		if parent[x] != x {
			parent[x] = find(parent[x])
		}
		return parent[x]
	}
	total := 0
	for _, e := range edges {
		if a, b := find(e.from), find(e.to); a != b {
			parent[a] = b
			total += e.cost
		}
	}
	fmt.Println(total)
}
