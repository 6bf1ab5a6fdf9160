package mistakes

import (
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

func (t *tank) swim() {
	var moved grid[school]
	for from := range cells {
		for d, count := range t.fish.at(from) {
			if count == 0 {
				continue
			}
			t.move(&moved, from, sim.Direction(d), count)
		}
	}
	t.fish = moved
}

// move puts the fish of one cell and direction in the new grid.
func (t *tank) move(moved *grid[school], from sim.Pos, facing sim.Direction, count int) {
	const lastTurn, noWay = 7, 8
	to, way, turns := t.destination(from, facing)
	var outcome fate
	switch turns {
	case lastTurn:
		outcome = t.lastWay
	case noWay:
		outcome = t.stuck
	}
	if outcome == staysPut {
		to, way = from, facing
	}
	ends := way
	switch {
	case t.forgetsTurn:
		ends = facing
	case t.stuckTurns && to == from:
		ends = facing%8 + 1
	}
	if outcome != vanishes {
		moved.at(to)[ends] += count
	}
	if outcome == doubles {
		moved.at(from)[facing] += count
	}
	if t.log == nil {
		return
	}
	note := func(format i18n.Message, args ...any) { t.log.Add(StepName, t.round, format, args...) }
	switch {
	case outcome == vanishes:
		note("a fish at %v, facing %s, vanishes", from, facing.Arrow())
	case outcome == doubles && to == from:
		note("a fish at %v, facing %s, stays and becomes two", from, facing.Arrow())
	case outcome == doubles:
		note("a fish at %v, facing %s, swims %s to %v and also stays", from, facing.Arrow(), way.Arrow(), to)
	case to == from && ends != facing:
		note("a fish at %v, facing %s, stays and then faces %s", from, facing.Arrow(), ends.Arrow())
	case to == from:
		note("a fish at %v, facing %s, stays", from, facing.Arrow())
	case ends != way:
		note("a fish at %v, facing %s, swims %s to %v but still faces %[2]s", from, facing.Arrow(), way.Arrow(), to)
	default:
		note("a fish at %v, facing %s, swims %s to %v", from, facing.Arrow(), way.Arrow(), to)
	}
}

// destination returns where a fish goes, which way, and after how many turns: 8 if it stays.
func (t *tank) destination(from sim.Pos, d sim.Direction) (to sim.Pos, way sim.Direction, turns int) {
	for ; turns < 8; turns++ {
		if to := from.Step(d); to.Inside(tankSide) && (to != t.shark || t.ontoShark) && *t.smelly.at(to) < t.round {
			return to, d, turns
		}
		if t.clockwise {
			d = d%8 + 1
		} else {
			d = (d+6)%8 + 1
		}
	}
	return from, d, turns
}
