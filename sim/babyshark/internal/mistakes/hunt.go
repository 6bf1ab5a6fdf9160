package mistakes

import (
	"cmp"
	"math"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim"
)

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
	firstCount       int      // what the count of meals starts at
	laterCount       int      // what it goes back to
	lastTimeOnly     bool     // the answer is the distance to the last meal
	waitsFor         leftover // the hunt goes on for ever while such a fish is left
	queue            staleQueue
}

// A leftover is a kind of fish that is still on the board when a hunt should end.
type leftover int

const (
	edibleFish leftover = iota + 1
	anyFish
)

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
	stale []stop // what the last search left in its queue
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
	for meal, eaten := 1, f.firstCount; ; meal++ {
		prey, found := h.choose()
		if !found && h.waits() {
			log.Add(StepName, meal, "the shark finds nothing to eat, and searches again for ever")
			return variant.Hang
		}
		if !found {
			log.Add(StepName, meal, "the shark finds nothing to eat, and stops at second %d", seconds)
			return seconds
		}
		if f.manhattanTime {
			prey.distance = h.manhattan(prey.at)
		}
		if f.lastTimeOnly {
			seconds = 0
		}
		seconds += prey.distance
		log.Add(StepName, meal, "the shark swims from %v and eats the %d at %v, at second %d",
			h.shark, h.cells[h.index(prey.at)], prey.at, seconds)
		h.shark, h.cells[h.index(prey.at)] = prey.at, 0
		if eaten++; eaten == h.size {
			h.size++
			if !f.keepsCount {
				eaten = f.laterCount
			}
		}
		log.AddUnseen(StepName, meal, "with %d fish eaten, the shark has size %d", meal, h.size)
	}
}

func (h *hunt) waits() bool {
	return slices.ContainsFunc(h.cells, func(cell int) bool {
		return h.waitsFor == edibleFish && h.edible(cell) || h.waitsFor == anyFish && cell != 0 && cell != sharkMark
	})
}

func (h *hunt) index(p sim.Pos) int { return (p.Row-1)*h.side + p.Col - 1 }

func (h *hunt) manhattan(to sim.Pos) int {
	rows, cols := to.Row-h.shark.Row, to.Col-h.shark.Col
	return max(rows, -rows) + max(cols, -cols)
}

// choose returns the next fish to eat.
func (h *hunt) choose() (stop, bool) {
	search := h.search
	if h.queue.stopping != 0 {
		search = h.searchStale
	}
	prey := search()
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
