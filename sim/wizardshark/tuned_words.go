package wizardshark

// wordSlots holds a count for each slot, after reach unused ones, and before as many.
type wordSlots [reach + maxSlots + reach]uint64

func (s *wordSlots) cell(cell uint8) *[8]uint64 { return (*[8]uint64)(s[reach+8*int(cell):]) }

// wordCounts are the fish of a board whose population fits in a word. An
// index is cut to a byte, or to a remainder by a power of two, where that saves
// a bounds check.
type wordCounts struct {
	fish       [2]wordSlots         // by slot: after even rounds, and after odd ones
	inCell     [maxCells]uint64     // by cell
	arrived    [2 * maxCells]uint64 // by cell, once the fish have swum
	population uint64
}

// loadWords reports whether the fish fit.
func (e *engine) loadWords(schools []school) bool {
	w := &e.words
	clear(w.fish[0][reach:][:8*e.cells()])
	clear(w.inCell[:e.cells()])
	w.population = 0
	for _, s := range schools {
		n, slot := s.count.Uint64(), e.slot(s.Fish)
		if s.count.BitLen() > wordBits || (w.population+n)>>wordBits != 0 {
			return false
		}
		w.fish[0][reach+slot] = n
		w.inCell[slot/8] += n
		w.population += n
	}
	return true
}

// stepWords plays a round. The next board starts as the copies, and the fish
// swim onto it. Where the shark passes, the copies alone are put back.
func (e *engine) stepWords(paths []path) *path {
	w := &e.words
	fish, next := &w.fish[(e.round+1)&1], &w.fish[e.round&1]
	cells := e.cells()
	copy(next[reach:][:8*cells], fish[reach:])
	swimWords(next, fish, e.around[:cells], &e.moves)
	for cell := range cells {
		n := next.cell(uint8(cell))
		sum := n[0] + n[1] + n[2] + n[3] + n[4] + n[5] + n[6] + n[7]
		w.arrived[uint8(cell)], w.inCell[uint8(cell)] = sum-w.inCell[uint8(cell)], sum
	}

	chosen := &paths[bestPath(paths, e.steps, &w.arrived)]
	w.population *= 2
	for _, cell := range chosen.cells[:e.steps] {
		if caught := w.arrived[cell]; caught > 0 {
			copies := *fish.cell(uint8(cell))
			*next.cell(uint8(cell)) = copies
			w.inCell[cell] -= caught
			w.population -= caught
			e.leaveSmell(cell)
		}
	}
	return chosen
}

// swimWords adds each count in fish to the slot of next that it swims to. The
// compiler does not unroll loops, and this is where most of the time goes.
func swimWords(next, fish *wordSlots, around []uint16, moves *moveTable) {
	for cell, open := range around {
		n, to := fish.cell(uint8(cell)), &moves[uint(open)%uint(len(moves))]
		near := (*[2 * reach]uint64)(next[8*int(uint8(cell)):])
		near[uint(to[0])%(2*reach)] += n[0]
		near[uint(to[1])%(2*reach)] += n[1]
		near[uint(to[2])%(2*reach)] += n[2]
		near[uint(to[3])%(2*reach)] += n[3]
		near[uint(to[4])%(2*reach)] += n[4]
		near[uint(to[5])%(2*reach)] += n[5]
		near[uint(to[6])%(2*reach)] += n[6]
		near[uint(to[7])%(2*reach)] += n[7]
	}
}

// bestPath returns the index of the first path with the largest catch.
//
// Inlined, its result would feed an address, and the compiler would then choose
// it by a branch that the processor cannot predict.
//
//go:noinline
func bestPath(paths []path, steps int, fish *[2 * maxCells]uint64) (best int) {
	const n = 2 * maxCells
	var most uint64
	for i := range paths {
		c := &paths[i].cells
		catch := fish[c[0]%n] + fish[c[1]%n] + fish[c[2]%n]
		if steps > 3 {
			catch += fish[c[3]%n] + fish[c[4]%n] + fish[c[5]%n]
		}
		if catch > most {
			best, most = i, catch
		}
	}
	return best
}
