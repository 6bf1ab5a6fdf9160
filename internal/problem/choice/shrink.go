package choice

import (
	"cmp"
	"iter"
	"slices"
)

// A Search is what [Shrink] needs of its caller.
type Search struct {
	// Generate makes an input from a source.
	Generate func(*Source)
	// Fails reports whether the input that was made last shows the fault. If it does, it is
	// the simplest so far.
	Fails func() bool
	// Spent reports whether the search must end.
	Spent func() bool
}

// maxGenerated bounds the choices of all the inputs that one search generates.
const maxGenerated = 3_000_000

// Shrink tries simpler and simpler forms of the tape of an input that fails. A tape is
// simpler if it has fewer numbers, or else if the first that differs is nearer to 0.
func Shrink(tape Tape, search Search) {
	s := &shrinker{Search: search}
	s.keep(tape)
	for before := -1; before != s.improvements && !s.spent(); {
		before = s.improvements
		s.shrinkSizes()
		s.flatten(0)
		if s.improvements == before { // Fewer numbers are cheaper to go through.
			s.flatten(1)
			s.lowerValues()
		}
	}
}

type shrinker struct {
	Search
	best                    Tape
	numbers                 []number // of best, in order
	improvements, generated int
}

// A number is a choice that is no block, with its place in its branch of the tape.
type number struct {
	*Choice
	branch *Tape
	index  int
}

func numbersOf(branch *Tape, all []number) []number {
	for i := range *branch {
		c := &(*branch)[i]
		if c.Kind != Block {
			all = append(all, number{c, branch, i})
		}
		for j := range c.Items {
			all = numbersOf(&c.Items[j], all)
		}
	}
	return all
}

func (s *shrinker) keep(tape Tape) {
	s.best = tape
	s.numbers = numbersOf(&s.best, nil)
}

func (s *shrinker) spent() bool { return s.generated > maxGenerated || s.Spent() }

// A candidate is the tape that the generator made of an edited one.
type candidate struct {
	tape    Tape
	numbers []number
}

// generate replays the best tape, with other values for the numbers at some indexes.
func (s *shrinker) generate(values map[int]int, cut Cut) *candidate {
	for i, value := range values {
		c := s.numbers[i].Choice
		defer func(old int) { c.Value = old }(c.Value)
		c.Value = value
	}
	source := replay(s.best, cut)
	s.Generate(source)
	c := &candidate{tape: source.Tape()}
	c.numbers = numbersOf(&c.tape, nil)
	s.generated += len(s.numbers) + len(c.numbers) + 100
	return c
}

// accept makes the latest candidate the best, if it is simpler and fails too.
func (s *shrinker) accept(c *candidate) bool {
	order := len(c.numbers) - len(s.numbers)
	if order == 0 {
		order = slices.CompareFunc(c.numbers, s.numbers, func(a, b number) int { return cmp.Compare(a.distance(), b.distance()) })
	}
	if order >= 0 || s.Spent() || !s.Fails() {
		return false
	}
	s.keep(c.tape)
	s.improvements++
	return true
}

// atEnd is the cut that drops the last rows and columns.
var atEnd = Cut{1 << 30, 1 << 30}

// try moves the numbers at some indexes to the distances that to gives, where those are less.
func (s *shrinker) try(indexes []int, to func(distance uint64) uint64) bool {
	values := map[int]int{}
	for _, i := range indexes {
		if i < len(s.numbers) && to(s.numbers[i].distance()) < s.numbers[i].distance() {
			values[i] = s.numbers[i].at(to(s.numbers[i].distance()))
		}
	}
	return len(values) > 0 && !s.spent() && s.accept(s.generate(values, atEnd))
}

// groups returns the indexes of the numbers that are further than least from their
// simplest, apart for each range, and also for each value if byValue is set.
func (s *shrinker) groups(least uint64, byValue bool) (groups [][]int) {
	places := map[[4]int]int{}
	for i, n := range s.numbers {
		if n.distance() <= least {
			continue
		}
		key := [4]int{int(n.Kind), n.Low, n.High}
		if byValue {
			key[3] = n.Value
		}
		if _, ok := places[key]; !ok {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], i)
	}
	return groups
}

// flatten brings as many numbers as it can to a distance from their simplest.
func (s *shrinker) flatten(distance uint64) {
	for _, group := range s.groups(distance, false) {
		for part := range parts(group) {
			s.try(part, func(uint64) uint64 { return distance })
		}
	}
}

// parts yields all of a list, then each half, each quarter and so on, while they are not too many.
func parts(list []int) iter.Seq[[]int] {
	const most = 128
	return func(yield func([]int) bool) {
		for length := len(list); length > 0 && length*most >= len(list); length /= 2 {
			for part := range slices.Chunk(list, length) {
				if !yield(part) {
					return
				}
			}
		}
	}
}

// lowerValues makes numbers smaller: those of a range together, in the same order; then
// equal ones together, since a tie may be what fails; then each alone.
func (s *shrinker) lowerValues() {
	for _, group := range s.groups(0, false) {
		var distances []uint64
		for _, i := range group {
			if i < len(s.numbers) {
				distances = append(distances, s.numbers[i].distance())
			}
		}
		distances = slices.Compact(slices.Sorted(slices.Values(distances)))
		rank := func(d uint64) uint64 { i, _ := slices.BinarySearch(distances, d); return uint64(i) + 1 }
		for halved := len(distances) > 1 && !s.try(group, rank); halved; {
			halved = s.try(group, func(d uint64) uint64 { return d / 2 })
		}
	}
	for _, group := range s.groups(0, true) {
		if len(group) > 1 {
			s.lower(group)
		}
	}
	for i := 0; i < len(s.numbers) && !s.spent(); i++ {
		s.lower([]int{i})
	}
}

// lower searches for the least distance at which some equal numbers still fail.
func (s *shrinker) lower(indexes []int) {
	const few = 4 // distances that are tried in turn, since a fault may come and go among them
	if indexes[0] >= len(s.numbers) {
		return
	}
	for low, high := uint64(0), s.numbers[indexes[0]].distance(); low < high; {
		next := low + (high-low)/2
		if low < few {
			next = low
		}
		if s.try(indexes, func(uint64) uint64 { return next }) {
			high = next
		} else {
			low = next + 1
		}
	}
}
