package babyshark

// This file is the plain engine: a search of the whole board for each meal. It
// serves single meals and policies, and is what the tuned engines are tested
// against.

import (
	"cmp"
	"slices"

	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Meal is one fish eaten, and the swim to it.
type Meal struct {
	Number    int       // from 1
	Time      int       // the second at which the fish is eaten
	At        sim.Pos   // where it was
	Fish      int       // its size
	Distance  int       // the seconds swum since the last meal
	SharkSize int       // the shark's size afterwards
	Path      []sim.Pos // the shark's cell before the swim, then after each second
}

// A Candidate is a fish that the shark can reach and eat.
type Candidate struct {
	At       sim.Pos
	Fish     int // its size
	Distance int
}

// Step eats the next fish. It returns the board afterwards and the meal, or
// the same board and false if the shark can reach no fish that it can eat.
func (b Board) Step() (next Board, meal Meal, ok bool) {
	distance, from := b.search()
	candidates := b.candidates(distance)
	if len(candidates) == 0 {
		return b, Meal{}, false
	}
	next, meal = b.swimTo(candidates[0], from)
	return next, meal, true
}

// swimTo eats a fish, and nothing on the way to it. from is what search returned.
func (b Board) swimTo(prey Candidate, from []sim.Pos) (Board, Meal) {
	path := make([]sim.Pos, prey.Distance+1)
	for i, at := prey.Distance, prey.At; i >= 0; i, at = i-1, from[b.index(at)] {
		path[i] = at
	}
	next := b.eat(prey)
	return next, Meal{next.meals, next.time, prey.At, prey.Fish, prey.Distance, next.SharkSize(), path}
}

// Distances returns the seconds that the shark needs to reach each cell, or -1
// where it cannot. The cell at p is Distances()[p.Row-1][p.Col-1].
func (b Board) Distances() [][]int {
	distance, _ := b.search()
	return slices.Collect(slices.Chunk(distance, b.size))
}

// Candidates returns the fish that the shark can reach and eat, in the order
// that it prefers them: the nearest first, then by the rule for ties.
func (b Board) Candidates() []Candidate {
	distance, _ := b.search()
	return b.candidates(distance)
}

// searchOrder is the order of steps that makes a search meet each cell by its
// first shortest path in dictionary order.
func searchOrder() [4]sim.Direction { return [...]sim.Direction{sim.Up, sim.Left, sim.Down, sim.Right} }

// search returns, for each cell, its distance from the shark and the cell
// before it on the first shortest path in dictionary order.
func (b Board) search() (distance []int, from []sim.Pos) {
	validate.Require(b.check())
	size := b.SharkSize()
	distance, from = slices.Repeat([]int{-1}, len(b.fish)), make([]sim.Pos, len(b.fish))
	distance[b.index(b.shark)] = 0
	for queue := append(make([]sim.Pos, 0, len(b.fish)), b.shark); len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, dir := range searchOrder() {
			to := at.Step(dir)
			if i := b.index(to); to.Inside(b.size) && distance[i] < 0 && int(b.fish[i]) <= size {
				distance[i], from[i] = distance[b.index(at)]+1, at
				queue = append(queue, to)
			}
		}
	}
	return distance, from
}

func (b Board) candidates(distance []int) []Candidate {
	var candidates []Candidate
	size := b.SharkSize()
	for i, fish := range b.fish {
		if fish > 0 && int(fish) < size && distance[i] > 0 {
			candidates = append(candidates, Candidate{b.pos(i), int(fish), distance[i]})
		}
	}
	slices.SortFunc(candidates, func(c, d Candidate) int {
		return cmp.Or(c.Distance-d.Distance, b.rules.ties.compare(c.At, d.At))
	})
	return candidates
}

// candidate returns the fish in a cell, if the shark can reach and eat it.
func (b Board) candidate(at sim.Pos, distance []int) (c Candidate, ok bool) {
	if !at.Inside(b.size) {
		return Candidate{}, false
	}
	c = Candidate{at, int(b.fish[b.index(at)]), distance[b.index(at)]}
	return c, c.Fish > 0 && c.Fish < b.SharkSize() && c.Distance > 0
}

func (b Board) eat(prey Candidate) Board {
	b.fish = slices.Clone(b.fish)
	b.fish[b.index(prey.At)] = 0
	b.shark = prey.At
	b.fed++
	b.meals++
	b.time += prey.Distance
	return b
}
