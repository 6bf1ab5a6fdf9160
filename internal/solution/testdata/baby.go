package main

import "fmt"

type cell struct{ r, c int }

var (
	n    int
	sea  [20][20]int
	size = 2
)

func abs(x int) int { return max(x, -x) }

func nearest(from cell) (best cell, far int) {
	var dist [20][20]int
	dist[from.r][from.c] = 1
	queue := []cell{from}
	for head := 0; head < len(queue); head++ {
		p := queue[head]
		if fish := sea[p.r][p.c]; p != from && fish > 0 && fish < size {
			d := dist[p.r][p.c] - 1
			if far == 0 || d < far || d == far && p.r*n+p.c < best.r*n+best.c {
				best, far = p, d
			}
		}
		for _, q := range []cell{{p.r - 1, p.c}, {p.r, p.c - 1}, {p.r, p.c + 1}, {p.r + 1, p.c}} {
			if q.r < 0 || q.c < 0 || q.r >= n || q.c >= n || dist[q.r][q.c] > 0 {
				continue
			}
			if sea[q.r][q.c] <= size {
				dist[q.r][q.c] = dist[p.r][p.c] + 1
				queue = append(queue, q)
			}
		}
	}
	return best, far
}

func main() {
	fmt.Scan(&n)
	var shark cell
	for r := range n {
		for c := range n {
			fmt.Scan(&sea[r][c])
			if sea[r][c] == 9 {
				shark = cell{r, c}
				sea[r][c] = 0
			}
		}
	}
	seconds, eaten := 0, 0
	for {
		prey, far := nearest(shark)
		if far == 0 {
			break
		}
		seconds += far
		shark, sea[prey.r][prey.c] = prey, 0
		if eaten++; eaten == size {
			size++
			eaten = 0
		}
	}
	fmt.Println(seconds)
}
