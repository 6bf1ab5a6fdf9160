// A breadth-first search with a generic queue and set, and an iterator over neighbours.
package main

import (
	"fmt"
	"iter"
)

type Queue[T any] struct{ items []T }

func (q *Queue[T]) Push(x T) { q.items = append(q.items, x) }
func (q *Queue[T]) Len() int { return len(q.items) }
func (q *Queue[T]) Pop() T {
	x := q.items[0]
	q.items = q.items[1:]
	return x
}

type Point struct{ R, C int }

func (p Point) Plus(q Point) Point { return Point{p.R + q.R, p.C + q.C} }

type Maze [][]bool

var steps = []Point{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}

func (m Maze) Neighbours(p Point) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for _, d := range steps {
			q := p.Plus(d)
			if q.R >= 0 && q.C >= 0 && q.R < len(m) && q.C < len(m) && !m[q.R][q.C] && !yield(q) {
				return
			}
		}
	}
}

func main() {
	const n = 200
	maze, total := make(Maze, n), 0
	for r := range maze {
		maze[r] = make([]bool, n)
		for c := range n {
			maze[r][c] = (r*7+c*13+r*c)%11 == 3
		}
	}
	for start := range 40 {
		dist := make([][]int, n)
		for r := range dist {
			dist[r] = make([]int, n)
		}
		var q Queue[Point]
		q.Push(Point{start, start})
		for q.Len() > 0 {
			p := q.Pop()
			for next := range maze.Neighbours(p) {
				if dist[next.R][next.C] == 0 {
					dist[next.R][next.C] = dist[p.R][p.C] + 1
					total += dist[next.R][next.C]
					q.Push(next)
				}
			}
		}
	}
	fmt.Println(total)
}
