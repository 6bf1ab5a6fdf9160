package babyshark

// This file is the tuned engine for histories and for large boards: a search
// with a queue that stops at the first distance that holds prey. Nothing is
// cleared between meals, so a meal costs only the area that it searches.

import (
	"context"
	"slices"

	"github.com/sharkbook-go/sharkbook/sim"
)

// wall is a fish around the board that no shark can pass.
const wall = 0xff

// A queueCell is a cell of the board or of the wall around it.
type queueCell struct {
	seen int32 // the last meal whose search met it
	fish byte
	via  byte // the step by which that search did, as an index of searchOrder
}

type queueEngine struct {
	width int
	steps [4]int32 // searchOrder, as differences between indexes of cells
	cells []queueCell
	queue []int32
}

// A record is a meal in little memory.
type record struct {
	time      int
	row, col  int16
	fish      byte
	sharkSize int32
}

func (r record) at() sim.Pos { return sim.At(int(r.row), int(r.col)) }

// hunt calls eat for each meal, with the index of the cell where it is.
func (e *queueEngine) hunt(ctx context.Context, b Board, eat func(meal record, cell int32)) error {
	e.load(b)
	shark, time := int32(b.shark.Row*e.width+b.shark.Col), 0
	size, eaten := b.rules.growth(b.fed)
	for meal := int32(1); ; meal++ {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		prey, distance := e.search(shark, meal, byte(min(size, largestFish+1)), b.rules.ties)
		if distance == 0 {
			return nil
		}
		if eaten++; eaten == b.rules.MealsToGrow(size) {
			size, eaten = size+1, 0
		}
		shark, time = prey, time+distance
		at := e.pos(prey)
		eat(record{time, int16(at.Row), int16(at.Col), e.cells[prey].fish, int32(size)}, prey)
		e.cells[prey].fish = 0
	}
}

func (e *queueEngine) load(b Board) {
	e.width = b.size + 2
	e.steps = [...]int32{int32(-e.width), -1, int32(e.width), 1}
	e.cells = slices.Grow(e.cells[:0], e.width*e.width)[:e.width*e.width]
	for i := range e.cells {
		e.cells[i] = queueCell{fish: wall}
	}
	for r := range b.size {
		row := e.cells[(r+1)*e.width+1:]
		for c, fish := range b.fish[r*b.size : (r+1)*b.size] {
			row[c].fish = fish
		}
	}
}

func (e *queueEngine) pos(cell int32) sim.Pos {
	return sim.At(int(cell/int32(e.width)), int(cell%int32(e.width)))
}

// search returns the next prey and its distance, which is 0 if there is none.
func (e *queueEngine) search(shark, meal int32, size byte, ties ties) (prey int32, distance int) {
	cells, queue := e.cells, append(e.queue[:0], shark)
	cells[shark].seen = meal
	for head := 0; prey == 0 && head < len(queue); distance++ {
		for end := len(queue); head < end; head++ {
			for via, step := range &e.steps {
				to := queue[head] + step
				c := &cells[to]
				if c.seen == meal || c.fish > size {
					continue
				}
				c.seen, c.via, queue = meal, byte(via), append(queue, to)
				if c.fish != 0 && c.fish < size && (prey == 0 || ties.compare(e.pos(to), e.pos(prey)) < 0) {
					prey = to
				}
			}
		}
	}
	if e.queue = queue; prey == 0 {
		return 0, 0
	}
	return prey, distance
}

// trace fills steps with the way by which the latest search came to a cell.
func (e *queueEngine) trace(steps []byte, cell int32) {
	for i := len(steps) - 1; i >= 0; i-- {
		steps[i] = e.cells[cell].via
		cell -= e.steps[steps[i]]
	}
}
