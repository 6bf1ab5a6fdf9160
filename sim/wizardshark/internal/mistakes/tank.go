package mistakes

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim"
)

// flaws are departures from the rules. The zero value plays rightly.
type flaws struct {
	noRevisit    bool // no two steps end in one cell
	noReturn     bool // no step ends in the starting cell
	countsTwice  bool
	ignoresStart bool // fish in the starting cell do not count towards a catch
	sparesStart  bool // nor are they removed
	extraSmell   int
	smellsEmpty  bool
	clockwise    bool
	ties         variant.Order
	idle         idling
	keepsPath    bool    // an idle shark takes the cells of its last path again, if it has one
	keepsSteps   bool    // or it takes the directions of that path again
	offGrid      offGrid // what happens if they lead off the grid

	forgetsTurn bool
	ontoShark   bool
	stuck       fate // of a fish with no way out
	stuckTurns  bool // such a fish is left facing the last way that it tried
	lastWay     fate // of a fish whose only way out is the eighth
}

// A fate is what wrongly becomes of a fish. The zero value follows the rules.
type fate int

const (
	vanishes fate = iota + 1
	doubles       // it also stays where it was
	staysPut
)

// An idling is what the shark does when no path catches a fish. A program that
// then picks no path uses whatever its variable for the best path holds.
type idling int

const (
	takesFirstPath idling = iota
	stays                 // an empty list
	crashes               // no list at all
	goesUp                // zeroed directions
	goesToCorner          // zeroed cells
)

const (
	tankSide = 4
	maxFish  = 1_000_000
)

// A grid has a value for each cell, at rows and columns that count from 1.
type grid[T any] [tankSide + 1][tankSide + 1]T

func (g *grid[T]) at(p sim.Pos) *T { return &g[p.Row][p.Col] }

// A school counts the fish of a cell by direction.
type school [sim.DownLeft + 1]int

func (s *school) total() (n int) {
	for _, count := range s {
		n += count
	}
	return n
}

// A path is the shark's three steps, and the cells in which they end.
type path struct {
	steps [3]sim.Direction
	cells [3]sim.Pos
}

func walk(from sim.Pos, steps [3]sim.Direction) (p path, onGrid bool) {
	p.steps, onGrid = steps, true
	for i, d := range steps {
		from = from.Step(d)
		p.cells[i], onGrid = from, onGrid && from.Inside(tankSide)
	}
	return p, onGrid
}

// A tank is a run of Wizard Shark under way.
type tank struct {
	flaws
	log    *variant.Log
	round  int
	fish   grid[school]
	smelly grid[int] // the last round in which a cell blocks fish
	shark  sim.Pos
	last   path
}

func (f flaws) play(input string, log *variant.Log) (population int) {
	n := variant.Numbers(input)
	t := tank{flaws: f, log: log, shark: sim.At(n[len(n)-2], n[len(n)-1])}
	for line := range slices.Chunk(n[2:len(n)-2], 3) {
		t.fish[line[0]][line[1]][line[2]]++
	}
	for t.round = 1; t.round <= n[1]; t.round++ {
		copies := t.fish
		t.swim()
		if !t.hunt() {
			return variant.Crash
		}
		population = 0
		for p := range cells {
			for d, count := range copies.at(p) {
				t.fish.at(p)[d] += count
			}
			population += t.fish.at(p).total()
		}
		if population > maxFish {
			return variant.Unknown
		}
	}
	return population
}

func cells(yield func(sim.Pos) bool) {
	for i := range tankSide * tankSide {
		if !yield(sim.At(i/tankSide+1, i%tankSide+1)) {
			return
		}
	}
}
