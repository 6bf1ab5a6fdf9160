// Package mistakes plays Baby Shark wrongly, in the ways that solvers do.
package mistakes

import (
	"cmp"
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim"
)

// Variants returns the wrong programs for problem 16236.
func Variants() []variant.Variant {
	var all []variant.Variant
	add := func(name, advice string, forms ...flaws) {
		for _, form := range forms {
			all = append(all, variant.Variant{Mistake: variant.Mistake{Name: name, Advice: advice}, Right: flaws{}.play, Wrong: form.play})
		}
	}
	var firstMet []flaws
	for o := range variant.Orders(variant.Order{sim.Up, sim.Left, sim.Right, sim.Down}) {
		firstMet = append(firstMet, flaws{firstMet: o})
	}
	var wrongTies []flaws
	for _, vertical := range []sim.Direction{sim.Up, sim.Down} {
		for _, horizontal := range []sim.Direction{sim.Left, sim.Right} {
			wrongTies = append(wrongTies, flaws{ties: ties{vertical, horizontal}}, flaws{ties: ties{horizontal, vertical}})
		}
	}
	wrongTies = wrongTies[1:] // up and then left is right

	add("eats the first fish that BFS meets",
		"No order of directions makes BFS meet the top-most, left-most fish first. Gather all the fish at the least distance, then compare their rows and columns.",
		firstMet...)
	add("breaks ties in the wrong order",
		"Of the nearest fish, the shark takes the top-most, and only then the left-most. Compare rows before columns, the smaller first, and check which of x and y is the row.",
		wrongTies...)
	add("leaves the 9 on the board, as a wall",
		"The shark's first cell is empty once it leaves. Set it to 0 when you read it.",
		flaws{nineBlocks: true, nineEdible: true}, flaws{nineBlocks: true}, flaws{nineAlwaysBlocks: true})
	add("eats its own 9 once it outgrows it",
		"A shark of size 10 takes the 9 in its first cell for a fish. Set that cell to 0 when you read it.",
		flaws{nineEdible: true})
	add("swims through larger fish, or uses Manhattan distance",
		"A larger fish blocks the shark, so a fish may be farther than it looks, or out of reach. Search around the larger fish.",
		flaws{passesLarger: true})
	add("uses Manhattan distance",
		"The distance to a fish is the length of the shortest path around larger fish. Use that both to choose the fish and to count the seconds.",
		flaws{manhattanChoice: true, manhattanTime: true}, flaws{manhattanChoice: true}, flaws{manhattanTime: true})
	add("is blocked by fish of its own size",
		"The shark cannot eat a fish of its own size, but it can pass one.",
		flaws{equalBlocks: true})
	add("eats fish of its own size",
		"The shark passes a fish of its own size, and eats only smaller ones.",
		flaws{eatsEqual: true})
	add("does not restart the meal count",
		"When the shark grows, its count of meals goes back to 0.",
		flaws{keepsCount: true})
	add("starts at size 1",
		"The shark starts at size 2. At size 1 it can eat nothing, and every answer is 0.",
		flaws{startsSmall: true})
	return all
}

// flaws are departures from the rules. The zero value plays rightly.
type flaws struct {
	firstMet         variant.Order // if set, the shark eats the first fish that a search in this order meets
	ties             ties          // if set, replaces up and then left
	nineBlocks       bool          // the first cell blocks as a fish of size 9 would
	nineAlwaysBlocks bool
	nineEdible       bool
	passesLarger     bool
	manhattanChoice  bool
	manhattanTime    bool
	equalBlocks      bool
	eatsEqual        bool
	keepsCount       bool
	startsSmall      bool
}

// ties choose among the nearest fish: the farthest in one direction, and then
// in another.
type ties [2]sim.Direction

func (t ties) compare(a, b sim.Pos) int {
	along := func(d sim.Direction) int {
		step := sim.Pos{}.Step(d)
		return (b.Row-a.Row)*step.Row + (b.Col-a.Col)*step.Col
	}
	return cmp.Or(along(t[0]), along(t[1]))
}

// sharkMark stands for the shark in the input, and stays in its first cell.
const sharkMark = 9

// A hunt is a run of Baby Shark under way.
type hunt struct {
	flaws
	side  int
	cells []int
	shark sim.Pos
	size  int
}

// A stop is a cell that a search has reached.
type stop struct {
	at       sim.Pos
	distance int
}

func (f flaws) play(input string, log *variant.Log) (seconds int) {
	n := variant.Numbers(input)
	h := hunt{flaws: f, side: n[0], cells: n[1:], size: 2}
	start := slices.Index(h.cells, sharkMark)
	h.shark = sim.At(start/h.side+1, start%h.side+1)
	if f.startsSmall {
		h.size = 1
	}
	for meal, eaten := 1, 0; ; meal++ {
		prey, found := h.choose()
		if !found {
			log.Add("meal", meal, "the shark finds nothing to eat, and stops at second %d", seconds)
			return seconds
		}
		if f.manhattanTime {
			prey.distance = h.manhattan(prey.at)
		}
		seconds += prey.distance
		log.Add("meal", meal, "the shark swims from %v and eats the %d at %v, at second %d",
			h.shark, h.cells[h.index(prey.at)], prey.at, seconds)
		h.shark, h.cells[h.index(prey.at)] = prey.at, 0
		if eaten++; eaten == h.size {
			h.size++
			if !f.keepsCount {
				eaten = 0
			}
		}
		log.Add("meal", meal, "afterwards the shark has size %d", h.size)
	}
}

func (h *hunt) index(p sim.Pos) int { return (p.Row-1)*h.side + p.Col - 1 }

func (h *hunt) manhattan(to sim.Pos) int {
	rows, cols := to.Row-h.shark.Row, to.Col-h.shark.Col
	return max(rows, -rows) + max(cols, -cols)
}

// choose returns the next fish to eat.
func (h *hunt) choose() (stop, bool) {
	prey := h.search()
	switch {
	case len(prey) == 0:
		return stop{}, false
	case h.firstMet != variant.Order{}:
		return prey[0], true
	}
	return slices.MinFunc(prey, func(a, b stop) int {
		if h.manhattanChoice {
			a.distance, b.distance = h.manhattan(a.at), h.manhattan(b.at)
		}
		return cmp.Or(a.distance-b.distance, cmp.Or(h.ties, ties{sim.Up, sim.Left}).compare(a.at, b.at))
	}), true
}

// search returns the fish worth comparing, as breadth-first search meets them.
func (h *hunt) search() (prey []stop) {
	seen := make([]bool, len(h.cells))
	seen[h.index(h.shark)] = true
	farthest := math.MaxInt
	for queue := []stop{{h.shark, 0}}; len(queue) > 0 && queue[0].distance < farthest; queue = queue[1:] {
		for _, d := range cmp.Or(h.firstMet, variant.Dictionary()) {
			next := stop{queue[0].at.Step(d), queue[0].distance + 1}
			if !next.at.Inside(h.side) {
				continue
			}
			i := h.index(next.at)
			if seen[i] || h.blocks(h.cells[i]) {
				continue
			}
			seen[i], queue = true, append(queue, next)
			if h.edible(h.cells[i]) {
				prey = append(prey, next)
				if !h.manhattanChoice {
					farthest = next.distance
				}
			}
		}
	}
	return prey
}

func (h *hunt) blocks(cell int) bool {
	if cell == sharkMark {
		return h.nineAlwaysBlocks || h.nineBlocks && cell > h.size
	}
	return cell > h.size && !h.passesLarger || cell == h.size && h.equalBlocks
}

func (h *hunt) edible(cell int) bool {
	if cell == 0 || cell == sharkMark && !h.nineEdible {
		return false
	}
	return cell < h.size || cell == h.size && h.eatsEqual
}
