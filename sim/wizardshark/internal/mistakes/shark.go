package mistakes

import (
	"cmp"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim"
)

// hunt moves the shark, and reports whether the run can go on.
func (t *tank) hunt() bool {
	best, catch := t.bestPath()
	if catch <= 0 && t.idle != takesFirstPath {
		return t.huntIdly(best)
	}
	t.follow(best, true)
	return true
}

// huntIdly moves a shark that should take the path first, and has picked none.
func (t *tank) huntIdly(first path) bool {
	corner := sim.At(1, 1)
	leftover, usable := t.last, true
	switch {
	case t.keepsPath && t.last != path{}:
	case t.keepsSteps && t.last != path{}:
		leftover, usable = walk(t.shark, t.last.steps)
	case t.idle == stays:
		t.log.Add(StepName, t.round, "the shark picks no path, and stays at %v", t.shark)
		return true
	case t.idle == goesToCorner:
		leftover = path{cells: [3]sim.Pos{corner, corner, corner}}
	case t.idle == goesUp:
		leftover, usable = walk(t.shark, [3]sim.Direction{sim.Up, sim.Up, sim.Up})
	default:
		usable = false
	}
	if !usable && t.idle != crashes {
		usable = !slices.ContainsFunc(leftover.cells[:], t.offGrid.crashesAt)
	}
	switch {
	case !usable:
		t.log.Add(StepName, t.round, "the shark picks no path, and the program crashes")
	case leftover == first:
		t.follow(first, true)
	default:
		t.follow(leftover, false)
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
func (t *tank) follow(p path, picked bool) {
	caught := 0
	for _, cell := range p.cells {
		if cell = t.offGrid.reaches(cell); cell == t.shark && t.sparesStart || !cell.Inside(tankSide) {
			continue
		}
		if n := t.fish.at(cell).total(); n > 0 || t.smellsEmpty {
			caught += n
			*t.fish.at(cell), *t.smelly.at(cell) = school{}, t.round+2+t.extraSmell
		}
	}
	switch {
	case t.log == nil:
	case picked:
		steps := problem.SpellSteps(slices.Clone(p.steps[:])...)
		t.log.Add(StepName, t.round, "the shark goes %v from %v to %v, and catches %d", steps, t.shark, p.cells[2], caught)
	default:
		t.log.Add(StepName, t.round, "the shark picks no path, jumps from %v to %v, and catches %d", t.shark, p.cells[2], caught)
	}
	t.shark, t.last = p.cells[2], p
}
