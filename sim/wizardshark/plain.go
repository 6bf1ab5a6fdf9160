package wizardshark

// This file is the plain engine: the statement, phase by phase. It serves
// single rounds, and is what the tuned engines are tested against.

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Phase is one of the five parts of a round.
type Phase int

// The phases, in order.
const (
	Copy   Phase = iota + 1 // every fish is copied; nothing shows yet
	Swim                    // every fish moves a cell
	Hunt                    // the shark moves, and leaves smell where it catches fish
	Fade                    // old smell goes
	Appear                  // the copies appear
)

// String says what happens in the phase, as in "fish swim".
func (p Phase) String() string {
	if p < Copy || p > Appear {
		return fmt.Sprintf("Phase(%d)", int(p))
	}
	return [...]string{"fish are copied", "fish swim", "shark hunts", "smell fades", "copies appear"}[p-Copy]
}

// A Round is what happened in one round.
type Round struct {
	Number     int             // from 1
	Population *big.Int        // the fish on the board afterwards
	Catch      *big.Int        // the fish that the shark removed
	Steps      []sim.Direction // the way that the shark went
	Path       []sim.Pos       // its cell before the round, then after each step
}

// A Candidate is a path that the shark considers.
type Candidate struct {
	Steps  []sim.Direction
	Path   []sim.Pos // the shark's cell, then its cell after each step
	OnGrid bool      // whether the path keeps to the grid, as it must to be chosen
	Catch  *big.Int  // the fish on the path, or 0 if it leaves the grid
	Chosen bool      // whether the judge's shark takes it: the first with the largest catch
}

// Step plays one round. It returns the board afterwards and what happened.
func (b Board) Step() (Board, Round) {
	validate.Require(b.check())
	after, chosen := b.phases(greedy)
	next := after[Appear]
	return next, Round{next.played, next.Population(), chosen.Catch, chosen.Steps, chosen.Path}
}

// Candidates returns the paths that the shark considers in the next round,
// once the fish have swum. They come in dictionary order, with up before left
// before down before right: 64 under the judge's rules.
func (b Board) Candidates() []Candidate {
	validate.Require(b.check())
	return b.swim().candidates()
}

// greedy is the judge's shark: it returns the index of the Chosen candidate.
func greedy(options []Candidate) int {
	return slices.IndexFunc(options, func(c Candidate) bool { return c.Chosen })
}

// phases plays a round, and returns the board after each phase.
func (b Board) phases(choose func(options []Candidate) int) (after [Appear + 1]Board, chosen Candidate) {
	after[Copy] = b
	after[Swim] = after[Copy].swim()
	after[Hunt], chosen = after[Swim].hunt(choose)
	after[Fade] = after[Hunt].fade()
	after[Appear] = after[Fade].appear(b.schools)
	return after, chosen
}

func (b Board) swim() Board {
	b.schools = merge(lists.Map(b.schools, func(s school) school { return school{b.destination(s.Fish), s.count} }))
	return b
}

// destination turns a fish until the cell ahead is open, and moves it there.
// With no way out, it stays as it is.
func (b Board) destination(f Fish) Fish {
	dir := f.Dir
	for range 8 {
		if to := f.pos().Step(dir); to.Inside(b.size) && to != b.shark && b.smell[to] == 0 {
			return Fish{to.Row, to.Col, dir}
		}
		dir = b.rules.turn.apply(dir)
	}
	return f
}

// apply turns a direction by 45°.
func (t Turn) apply(d sim.Direction) sim.Direction {
	if t == Clockwise {
		return d%8 + 1
	}
	return (d+6)%8 + 1
}

func (b Board) hunt(choose func(options []Candidate) int) (Board, Candidate) {
	candidates := b.candidates()
	chosen := candidates[choose(candidates)]
	smell := make(map[sim.Pos]int)
	maps.Copy(smell, b.smell)
	var survivors []school
	for _, s := range b.schools {
		if slices.Contains(chosen.Path[1:], s.pos()) {
			smell[s.pos()] = b.rules.Smell() + 1 // this round's Fade takes the 1
		} else {
			survivors = append(survivors, s)
		}
	}
	b.shark, b.schools, b.smell = chosen.Path[len(chosen.Path)-1], survivors, smell
	return b, chosen
}

func (b Board) candidates() []Candidate {
	fish := make([]big.Int, b.size*b.size) // by cell
	for _, s := range b.schools {
		add(&fish[b.geometry().cell(s.pos())], s.count)
	}
	candidates := make([]Candidate, 1<<(2*b.rules.Steps()))
	best := -1
	for i := range candidates {
		c := &candidates[i]
		c.Steps, c.Path = route(b.shark, i, b.rules.Steps())
		c.OnGrid, c.Catch = b.holds(c.Path), new(big.Int)
		if !c.OnGrid {
			continue
		}
		for step, at := range c.Path[1:] {
			if !slices.Contains(c.Path[1:1+step], at) { // a revisited cell counts once
				add(c.Catch, &fish[b.geometry().cell(at)])
			}
		}
		if best < 0 || c.Catch.Cmp(candidates[best].Catch) > 0 {
			best = i
		}
	}
	candidates[best].Chosen = true
	return candidates
}

// holds reports whether a path keeps to the grid.
func (b Board) holds(path []sim.Pos) bool {
	return !slices.ContainsFunc(path, func(p sim.Pos) bool { return !p.Inside(b.size) })
}

// stepOrder is the order of steps in which paths are ranked.
func stepOrder() [4]sim.Direction { return [...]sim.Direction{sim.Up, sim.Left, sim.Down, sim.Right} }

// route returns the path of the given length and rank in dictionary order.
// The digits of the rank, in base 4, are its steps.
func route(from sim.Pos, rank, length int) ([]sim.Direction, []sim.Pos) {
	steps, path := make([]sim.Direction, length), make([]sim.Pos, length+1)
	path[0] = from
	for i := range steps {
		steps[i] = stepOrder()[rank>>(2*(length-1-i))&3]
		path[i+1] = path[i].Step(steps[i])
	}
	return steps, path
}

func (b Board) fade() Board {
	smell := make(map[sim.Pos]int)
	for at, left := range b.smell {
		if left > 1 {
			smell[at] = left - 1
		}
	}
	b.smell = smell
	return b
}

func (b Board) appear(copies []school) Board {
	b.schools = merge(slices.Concat(b.schools, copies))
	b.played++
	return b
}

// merge sorts schools, in place, and joins those of one cell and direction.
func merge(schools []school) []school {
	slices.SortFunc(schools, func(s, t school) int { return s.compare(t.Fish) })
	merged := schools[:0]
	for _, s := range schools {
		if last := len(merged) - 1; last >= 0 && merged[last].Fish == s.Fish {
			merged[last].count = new(big.Int).Add(merged[last].count, s.count)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}
