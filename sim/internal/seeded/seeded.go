// Package seeded draws the numbers of random boards. People store seeds, so
// the numbers must never change: the generator, SplitMix64, is fixed here
// rather than left to a library.
package seeded

import (
	"math/bits"
)

// A Source is a stream of random numbers.
type Source struct{ state uint64 }

// New returns the stream for one board of a seed.
func New(seed, board int) Source {
	return Source{mix(mix(uint64(seed)+gamma) + uint64(board))}
}

// Below returns a number from 0 to n-1.
func (s *Source) Below(n int) int {
	s.state += gamma
	high, _ := bits.Mul64(mix(s.state), uint64(n))
	return int(high)
}

// Pick returns one of the choices.
func (s *Source) Pick(choices ...int) int { return choices[s.Below(len(choices))] }

const gamma = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
