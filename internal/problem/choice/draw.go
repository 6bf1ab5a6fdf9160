package choice

// This file says how fresh choices are spread. Even chances would seldom give a tie, an
// end of a range or a tiny input, and that is where solutions go wrong.

import "math/bits"

// Of every 50 inputs, these have sizes that may be large. All others are small.
const (
	cycle   = 50
	largest = 9  // every size is the greatest
	uneven  = 29 // each is the least, the greatest or any between
)

// Size returns a size from low to high.
func (s *Source) Size(low, high int) int {
	reach := []uint64{1, 3, 6, 12}[s.state.Number%4]
	switch turn := s.state.Number % cycle; {
	case turn == largest:
		return s.Choose(Size, low, high, high)
	case turn == uneven:
		return s.Choose(Size, low, high, []int{s.near(low, high, 1), s.uniform(low, high), high}[s.below(3)])
	case turn%10 == 5:
		reach = s.anyMagnitude(low, high)
	case s.below(4) == 0:
		reach *= 3
	}
	return s.Choose(Size, low, high, s.near(low, high, reach))
}

// Int returns a number from low to high. In one input, all numbers of one range lean the same way.
func (s *Source) Int(low, high int) int { return s.Choose(Number, low, high, s.leaning(low, high)) }

// Fill returns a size that is spread as a number is, but for the largest inputs.
func (s *Source) Fill(low, high int) int {
	if s.state.Number%cycle == largest {
		return s.Choose(Size, low, high, high)
	}
	return s.Choose(Size, low, high, s.leaning(low, high))
}

func (s *Source) leaning(low, high int) (fresh int) {
	style := mix(mix(mix(uint64(s.state.Seed)+gamma)+uint64(s.state.Number))+mix(uint64(low))+uint64(high)) % 10
	if s.state.Number == largest {
		style = 9
	}
	switch {
	case style > 4 || s.below(16) == 0: // so that any value can come up, in any input
		fresh = s.uniform(low, high)
	case style <= 1:
		fresh = s.near(low, high, 2+7*style)
	case style == 2:
		fresh = s.near(low, high, s.anyMagnitude(low, high))
	case style == 3:
		fresh = high - (s.near(low, high, 2) - low)
	default:
		fresh = []int{low, high, Choice{Low: low, High: high}.simplest(), s.uniform(low, high)}[s.below(4)]
	}
	return fresh
}

// Index returns a number below n, each with the same chance.
func (s *Source) Index(n int) int { return s.Choose(Number, 0, n-1, s.uniform(0, n-1)) }

// Chance returns true so many times in 100.
func (s *Source) Chance(percent int) bool {
	fresh := 0
	if int(s.below(100)) < percent {
		fresh = 1
	}
	return s.Choose(Number, percent/100, min(percent, 1), fresh) == 1
}

// Distinct returns count different numbers from low to high, which must have so many.
func (s *Source) Distinct(count, low, high int) []int {
	numbers := make([]int, count)
	s.distinct(count, low, high, func(fresh int) int { return s.Choose(Number, low, high, fresh) }, func(i, n int) { numbers[i] = n })
	return numbers
}

// Cells returns the rows and columns, from 1, of count different cells of a grid.
func (s *Source) Cells(count, rows, cols int) [][2]int {
	cells := make([][2]int, count)
	choose := func(fresh int) int {
		return (s.Choose(Row, 1, rows, fresh/cols+1)-1)*cols + s.Choose(Col, 1, cols, fresh%cols+1) - 1
	}
	s.distinct(count, 0, rows*cols-1, choose, func(i, n int) { cells[i] = [2]int{n/cols + 1, n%cols + 1} })
	return cells
}

// distinct passes count different numbers to use. A tape may repeat one, which then gives
// way to the least that is free.
func (s *Source) distinct(count, low, high int, choose func(fresh int) int, use func(i, n int)) {
	taken, free := make(map[int]bool, count), low
	s.Block(count, 1, func(i, _ int) {
		n := s.uniform(low, high)
		for taken[n] && !s.state.Replays {
			n = s.uniform(low, high)
		}
		for n = choose(n); taken[n]; n = free {
			for taken[free] {
				free++
			}
		}
		taken[n] = true
		use(i, n)
	})
}

// near returns a number of the range that is at most reach above low.
func (s *Source) near(low, high int, reach uint64) int {
	return s.uniform(low, low+int(min(reach, uint64(high-low))))
}

func (s *Source) uniform(low, high int) int { return low + int(s.below(uint64(high-low)+1)) }

// anyMagnitude returns a reach for near, with the same chance for each number of digits.
func (s *Source) anyMagnitude(low, high int) uint64 {
	return 2<<s.below(uint64(bits.Len64(uint64(high-low)))+1) - 1
}

// below returns a number below n, or any number if n is 0. People store seeds, so the
// generator, SplitMix64, is fixed here rather than left to a library.
func (s *Source) below(n uint64) uint64 {
	s.state.Stream += gamma
	if n == 0 {
		return mix(s.state.Stream)
	}
	high, _ := bits.Mul64(mix(s.state.Stream), n)
	return high
}

const gamma = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
