package mistakes

import (
	"cmp"
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
)

// A staleQueue describes a search that stops early and never empties its queue.
// What it then does depends on details that make no difference to a right search.
type staleQueue struct {
	stopping  stopping
	order     variant.Order
	testsNext bool // a cell is tested for prey as it joins the queue, not as it leaves
}

// A stopping is the way that a search stops early.
type stopping int

const (
	atFirstPrey stopping = iota + 1 // the queue is a heap, by distance, row and column
	afterRing                       // whole rings are searched, and distance counts the rings
	peekFarther                     // at an entry farther than the prey, which stays in the queue
	popFarther                      // the same, but the entry is dropped
)

func staleQueues() []flaws {
	var all []flaws
	add := func(q staleQueue) { all = append(all, flaws{queue: q}) }
	add(staleQueue{atFirstPrey, variant.Dictionary(), false})
	add(staleQueue{afterRing, variant.Dictionary(), false})
	add(staleQueue{afterRing, variant.Dictionary(), true})
	for order := range variant.Orders(variant.Dictionary()) {
		for _, stopping := range []stopping{popFarther, peekFarther} {
			add(staleQueue{stopping, order, false})
			add(staleQueue{stopping, order, true})
		}
	}
	return all
}

// searchStale is search, starting from the queue that the last one left.
func (h *hunt) searchStale() (prey []stop) {
	seen := make([]bool, len(h.cells))
	seen[h.index(h.shark)] = true
	if h.queue.stopping == afterRing {
		for i := range h.stale {
			h.stale[i].distance = 0
		}
	}
	nearest := math.MaxInt
	test := func(s stop) {
		if h.edible(h.cells[h.index(s.at)]) {
			prey, nearest = append(prey, s), min(nearest, s.distance)
		}
	}
	for h.stale = append(h.stale, stop{h.shark, 0}); len(h.stale) > 0; {
		if h.queue.stopping == atFirstPrey {
			slices.SortFunc(h.stale, func(a, b stop) int { return cmp.Or(a.distance-b.distance, h.index(a.at)-h.index(b.at)) })
		}
		from := h.stale[0]
		farther := from.distance > nearest || h.queue.testsNext && from.distance == nearest
		if !farther || h.queue.stopping == popFarther {
			h.stale = h.stale[1:]
		}
		if farther {
			break
		}
		if !h.queue.testsNext {
			test(from)
		}
		if h.queue.stopping == atFirstPrey && prey != nil {
			break
		}
		for _, d := range h.queue.order {
			next := stop{from.at.Step(d), from.distance + 1}
			if !next.at.Inside(h.side) || seen[h.index(next.at)] || h.blocks(h.cells[h.index(next.at)]) {
				continue
			}
			seen[h.index(next.at)], h.stale = true, append(h.stale, next)
			if h.queue.testsNext {
				test(next)
			}
		}
	}
	return prey
}
