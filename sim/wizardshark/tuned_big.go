package wizardshark

import "math/big"

// bigCounts are the fish of a board of any population. The integers are reused
// from round to round, so they allocate only as they lengthen.
type bigCounts struct {
	fish, swum  []big.Int // by slot
	arrived     []big.Int // by cell
	population  big.Int
	catch, most big.Int
}

func (e *engine) loadBig(schools []school) {
	c := &e.big
	if c.fish == nil {
		c.fish, c.swum, c.arrived = make([]big.Int, 8*e.cells()), make([]big.Int, 8*e.cells()), make([]big.Int, e.cells())
	}
	zero(c.fish)
	c.population.SetUint64(0)
	for _, s := range schools {
		c.fish[e.slot(s.Fish)].Set(s.count)
		c.population.Add(&c.population, s.count)
	}
}

func (e *engine) stepBig(paths []path) *path {
	c := &e.big
	zero(c.swum)
	zero(c.arrived)
	for slot := range c.fish {
		add(&c.swum[slot&^7+int(e.moves[e.around[slot/8]][slot%8])-reach], &c.fish[slot])
	}
	for slot := range c.swum {
		add(&c.arrived[slot/8], &c.swum[slot])
	}

	chosen := c.bestPath(paths)
	for _, cell := range chosen.cells {
		if cell != noCell && c.arrived[cell].Sign() > 0 {
			zero(c.swum[8*cell : 8*cell+8])
			e.leaveSmell(cell)
		}
	}

	for slot := range c.fish {
		add(&c.fish[slot], &c.swum[slot])
	}
	c.population.Lsh(&c.population, 1).Sub(&c.population, &c.most)
	return chosen
}

// bestPath returns the first path with the largest catch, and leaves that in most.
func (c *bigCounts) bestPath(paths []path) *path {
	best := 0
	c.most.SetUint64(0)
	for i := range paths {
		c.catch.SetUint64(0)
		for _, cell := range paths[i].cells {
			if cell != noCell {
				add(&c.catch, &c.arrived[cell])
			}
		}
		if c.catch.Cmp(&c.most) > 0 {
			best = i
			c.most.Set(&c.catch)
		}
	}
	return &paths[best]
}

func add(sum, n *big.Int) {
	if len(n.Bits()) > 0 {
		sum.Add(sum, n)
	}
}

func zero(counts []big.Int) {
	for i := range counts {
		counts[i].SetBits(counts[i].Bits()[:0])
	}
}
