package wizardshark

// This file is the tuned engine. It counts fish by slot: in machine words
// (tuned_words.go) while no count can overflow, then in big integers
// (tuned_big.go).

import (
	"context"
	"math/big"
	"sync"

	"github.com/sharkbook-go/sharkbook/sim"
)

// wordBits is the length of the largest population that is sure to fit in a
// word after one more round, which at most doubles it.
const wordBits = 63

// An engine plays the boards of one geometry, one at a time.
type engine struct {
	geometry
	moves moveTable
	paths [maxCells][]path // from each cell, filled when the shark gets there

	start      Board
	round      int
	shark      int
	smellUntil [maxCells]int32  // the last round in which a cell is blocked
	around     [maxCells]uint16 // each cell's index into moves, this round

	isBig bool
	words wordCounts
	big   bigCounts
}

// idle holds engines between calls, since their tables take longer to fill
// than a small board takes to solve.
var idle sync.Pool

// borrowEngine returns an engine with b loaded, to be put back in idle.
func borrowEngine(b Board) *engine {
	e, ok := idle.Get().(*engine)
	if !ok || e.geometry != b.geometry() {
		e = newEngine(b.geometry())
	}
	e.load(b)
	return e
}

func newEngine(g geometry) *engine {
	e := &engine{geometry: g}
	g.fillMoves(&e.moves)
	return e
}

func (e *engine) cells() int { return e.size * e.size }

func (e *engine) slot(f Fish) int { return 8*e.cell(f.pos()) + int(f.Dir-sim.Left) }

// load starts on a board, which must have the engine's geometry.
func (e *engine) load(b Board) {
	e.start, e.round, e.shark = b, 0, e.cell(b.shark)
	clear(e.smellUntil[:e.cells()])
	for at, left := range b.smell {
		e.smellUntil[e.cell(at)] = int32(left)
	}
	if e.isBig = !e.loadWords(b.schools); e.isBig {
		e.loadBig(b.schools)
	}
}

// advance plays up to the given round.
func (e *engine) advance(ctx context.Context, round int) error {
	for e.round < round {
		if (e.isBig || e.round%64 == 0) && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		e.step()
	}
	return nil
}

// step plays a round, and returns the shark's path.
func (e *engine) step() *path {
	if e.paths[e.shark] == nil {
		e.paths[e.shark] = e.pathsFrom(e.shark)
	}
	return e.stepAmong(e.paths[e.shark])
}

// stepAlong plays a round in which the shark takes the path of the given rank.
func (e *engine) stepAlong(rank int) {
	p, _ := e.path(e.shark, rank)
	e.stepAmong([]path{p})
}

// stepAmong plays a round in which the shark takes the best of some paths.
func (e *engine) stepAmong(paths []path) *path {
	if !e.isBig && e.words.population>>wordBits != 0 {
		e.loadBig(e.schools())
		e.isBig = true
	}
	e.round++
	e.survey()
	var chosen *path
	if e.isBig {
		chosen = e.stepBig(paths)
	} else {
		chosen = e.stepWords(paths)
	}
	e.shark = int(chosen.end)
	return chosen
}

// survey finds which cells around each cell a fish may enter this round.
func (e *engine) survey() {
	sharksSmell := e.smellUntil[e.shark]
	e.smellUntil[e.shark] = int32(e.round)
	var open [maxSize + 2]uint32 // a row of bits for each row, inside a closed border
	for r := range e.size {
		var row uint32
		for c := e.size - 1; c >= 0; c-- {
			row = row<<1 | uint32(e.smellUntil[uint8(r*e.size+c)]-int32(e.round))>>31
		}
		open[r+1] = row << 1
	}
	e.smellUntil[e.shark] = sharksSmell
	for r := range e.size {
		above, level, below := open[r], open[r+1]<<3, open[r+2]<<6
		for c := range e.size {
			e.around[uint8(r*e.size+c)] = uint16(above&7 | level&(7<<3) | below&(7<<6))
			above, level, below = above>>1, level>>1, below>>1
		}
	}
}

func (e *engine) leaveSmell(cell uint16) {
	e.smellUntil[cell] = int32(e.round + e.start.rules.Smell())
}

func (e *engine) population() *big.Int {
	if e.isBig {
		return new(big.Int).Set(&e.big.population)
	}
	return new(big.Int).SetUint64(e.words.population)
}

func (e *engine) schools() []school {
	var schools []school
	for slot := range 8 * e.cells() {
		count := new(big.Int)
		if e.isBig {
			count.Set(&e.big.fish[slot])
		} else {
			count.SetUint64(e.words.fish[e.round%2][reach+slot])
		}
		if at := e.pos(slot / 8); count.Sign() > 0 {
			schools = append(schools, school{Fish{at.Row, at.Col, sim.Left + sim.Direction(slot%8)}, count})
		}
	}
	return schools
}

// board returns the board as it now stands.
func (e *engine) board() Board {
	b := e.start
	b.shark, b.schools, b.smell = e.pos(e.shark), e.schools(), make(map[sim.Pos]int)
	b.played += e.round
	for cell, until := range e.smellUntil[:e.cells()] {
		if left := int(until) - e.round; left > 0 {
			b.smell[e.pos(cell)] = left
		}
	}
	return b
}
