package input

import "math/bits"

// A Rand draws the numbers of a random board. People store seeds, so the numbers
// must never change: the generator, SplitMix64, is fixed here rather than left to
// a library.
type Rand struct{ state uint64 }

// NewRand returns the stream for one board of a seed.
func NewRand(seed, board int) Rand {
	return Rand{mix(mix(uint64(seed)+gamma) + uint64(board))}
}

// Below returns a number from 0 to n-1.
func (r *Rand) Below(n int) int {
	r.state += gamma
	high, _ := bits.Mul64(mix(r.state), uint64(n))
	return int(high)
}

// Pick returns one of the choices.
func (r *Rand) Pick(choices ...int) int { return choices[r.Below(len(choices))] }

const gamma = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
