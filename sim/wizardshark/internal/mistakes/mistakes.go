// Package mistakes plays Wizard Shark wrongly, in the ways that solvers do.
package mistakes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Variants returns the wrong programs for problem 23290.
func Variants() []variant.Variant {
	var all []variant.Variant
	add := func(name, advice string, forms ...flaws) {
		for _, form := range forms {
			all = append(all, variant.Variant{Mistake: variant.Mistake{Name: name, Advice: advice}, Right: flaws{}.play, Wrong: form.play})
		}
	}
	var ties []flaws
	for o := range variant.Orders(variant.Dictionary()) {
		if o != variant.Dictionary() {
			ties = append(ties, flaws{ties: o})
		}
	}

	add("forbids revisits",
		"The shark may step back onto a cell, as in up-down-up. Such a path is a candidate, and its fish count once.",
		flaws{noRevisit: true}, flaws{noRevisit: true, noReturn: true}, flaws{noReturn: true})
	add("counts a revisited cell twice",
		"The fish of a cell are gone after the first visit, so up-down-up catches the upper cell's fish once.",
		flaws{countsTwice: true})
	add("never counts the starting cell",
		"The fish in the shark's starting cell are caught if it steps back onto that cell. Do not mark the cell as visited before the first step.",
		flaws{ignoresStart: true}, flaws{ignoresStart: true, sparesStart: true})
	add("smell lasts a round too few",
		"Smell left in round t blocks fish in rounds t+1 and t+2. A counter that is aged after the shark moves must start at 3.",
		flaws{extraSmell: -1})
	add("smell lasts a round too many",
		"Smell left in round t blocks fish in rounds t+1 and t+2. A counter that is aged before the shark moves must start at 2.",
		flaws{extraSmell: 1})
	add("leaves smell on empty cells",
		"A cell of the shark's path smells only if fish were removed from it.",
		flaws{smellsEmpty: true})
	add("turns clockwise",
		"A blocked fish turns counter-clockwise. The directions are numbered clockwise, so its number goes down, and from 1 to 8.",
		flaws{clockwise: true})
	add("breaks ties in the wrong order",
		"Among the paths with the largest catch, the first wins, with up before left before down before right. Try them in that order, and compare with > rather than >=.",
		ties...)
	add("starts the best catch at 0",
		"The shark moves even when it can catch nothing, along the first path that stays on the grid. Start the best catch at -1.",
		flaws{idle: stays}, flaws{idle: stays, keepsPath: true},
		flaws{idle: goesToCorner}, flaws{idle: goesToCorner, keepsPath: true},
		flaws{idle: goesUp}, flaws{idle: crashes})
	return all
}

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
	keepsPath    bool // an idle shark takes the cells of its last path again, if it has one
}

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

func (p path) String() string { return fmt.Sprintf("%v-%v-%v", p.steps[0], p.steps[1], p.steps[2]) }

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

func (t *tank) swim() {
	var moved grid[school]
	for from := range cells {
		for d, count := range t.fish.at(from) {
			if count == 0 {
				continue
			}
			facing := sim.Direction(d)
			to, turned := t.destination(from, facing)
			moved.at(to)[turned] += count
			switch {
			case t.log == nil:
			case to == from:
				t.log.Add("round", t.round, "a fish at %v, facing %s, stays", from, facing.Arrow())
			default:
				t.log.Add("round", t.round, "a fish at %v, facing %s, swims %s to %v", from, facing.Arrow(), turned.Arrow(), to)
			}
		}
	}
	t.fish = moved
}

func (t *tank) destination(from sim.Pos, d sim.Direction) (sim.Pos, sim.Direction) {
	for range 8 {
		if to := from.Step(d); to.Inside(tankSide) && to != t.shark && *t.smelly.at(to) < t.round {
			return to, d
		}
		if t.clockwise {
			d = d%8 + 1
		} else {
			d = (d+6)%8 + 1
		}
	}
	return from, d
}

// hunt moves the shark, and reports whether the run can go on.
func (t *tank) hunt() bool {
	best, catch := t.bestPath()
	if catch == 0 && t.idle != takesFirstPath {
		return t.huntIdly(best)
	}
	t.follow(best, "goes "+best.String())
	return true
}

// huntIdly moves a shark that should take the path first, and has picked none.
func (t *tank) huntIdly(first path) bool {
	corner := sim.At(1, 1)
	leftover, usable := t.last, true
	switch {
	case t.keepsPath && t.last != path{}:
	case t.idle == stays:
		t.log.Add("round", t.round, "the shark picks no path, and stays at %v", t.shark)
		return true
	case t.idle == goesToCorner:
		leftover = path{cells: [3]sim.Pos{corner, corner, corner}}
	case t.idle == goesUp:
		leftover, usable = walk(t.shark, [3]sim.Direction{sim.Up, sim.Up, sim.Up})
	default:
		usable = false
	}
	switch {
	case !usable:
		t.log.Add("round", t.round, "the shark picks no path, and the program crashes")
	case leftover == first:
		t.follow(first, "goes "+first.String())
	default:
		t.follow(leftover, "picks no path, jumps")
	}
	return usable
}

func (t *tank) bestPath() (best path, most int) {
	most = -1
	o := cmp.Or(t.ties, variant.Dictionary())
	for code := range 64 {
		p, onGrid := walk(t.shark, [3]sim.Direction{o[code/16], o[code/4%4], o[code%4]})
		if !onGrid || t.noRevisit && p.cells[0] == p.cells[2] || t.noReturn && p.cells[1] == t.shark {
			continue
		}
		if catch := t.catch(p); catch > most {
			best, most = p, catch
		}
	}
	return best, most
}

func (t *tank) catch(p path) (n int) {
	for i, cell := range p.cells {
		again := slices.Contains(p.cells[:i], cell) && !t.countsTwice
		if skipped := again || cell == t.shark && t.ignoresStart; !skipped {
			n += t.fish.at(cell).total()
		}
	}
	return n
}

// follow takes the shark along a path, removing fish and leaving smell.
func (t *tank) follow(p path, how string) {
	caught := 0
	for _, cell := range p.cells {
		if cell == t.shark && t.sparesStart {
			continue
		}
		if n := t.fish.at(cell).total(); n > 0 || t.smellsEmpty {
			caught += n
			*t.fish.at(cell), *t.smelly.at(cell) = school{}, t.round+2+t.extraSmell
		}
	}
	t.log.Add("round", t.round, "the shark %s from %v to %v, and catches %d", how, t.shark, p.cells[2], caught)
	t.shark, t.last = p.cells[2], p
}
