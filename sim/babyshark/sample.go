package babyshark

import (
	"embed"

	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// Samples is the number of examples in the problem's statement.
const Samples = 6

//go:embed samples/*.in
var sampleFiles embed.FS

var samples = input.Samples{Problem: "Baby Shark", Count: Samples, Files: sampleFiles}

// Sample returns example n, from 1 to 6, of the problem's statement on
// Baekjoon Online Judge.
func Sample(n int) Board {
	b := MustParse(samples.Input(n))
	b.origin = input.Origin{Sample: n}
	return b
}

// Random returns a board of size rows and columns, from 2 to 1,000. About half
// of its cells hold a fish, of any size with equal chance. The same arguments
// always give the same board, which is board 0 of a sweep with that seed.
func Random(size, seed int) Board { return SweepBoard(size, seed, 0) }

// SweepBoard returns the random board that a row of a sweep names by its size,
// seed and number.
func SweepBoard(size, seed, number int) Board {
	validate.Require(checkSize(size))
	b := random(size, seed, number, make([]byte, size*size))
	b.origin = input.Origin{Random: true, Seed: seed, Number: number}
	return b
}

// random draws a board into fish, which has room for its cells.
func random(size, seed, number int, fish []byte) Board {
	source := input.NewRand(seed, number)
	b := Board{size: size, fish: fish}
	shark := source.Below(len(b.fish))
	for i := range b.fish {
		b.fish[i] = byte(max(0, 1+source.Below(2*largestFish)-largestFish))
	}
	b.shark, b.fish[shark] = b.pos(shark), 0
	return b
}
