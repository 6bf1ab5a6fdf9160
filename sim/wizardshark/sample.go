package wizardshark

import (
	"embed"

	"github.com/sharkbook-go/sharkbook/sim"
	"github.com/sharkbook-go/sharkbook/sim/internal/input"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// Samples is the number of examples in the problem's statement.
const Samples = 8

//go:embed samples/*.in
var sampleFiles embed.FS

var samples = input.Samples{Problem: "Wizard Shark", Count: Samples, Files: sampleFiles}

// Sample returns example n, from 1 to 8, of the problem's statement on
// Baekjoon Online Judge.
func Sample(n int) Board {
	b := MustParse(samples.Input(n))
	b.origin = input.Origin{Sample: n}
	return b
}

// Random returns a board of size rows and columns, 4 for the judge, with 1 to
// 10 fish. Its input asks for 10 rounds. The same arguments always give the
// same board, which is board 0 of a sweep with that seed.
//
// The number of fish, their cells and directions, and the shark's cell are uniform.
func Random(size, seed int) Board { return SweepBoard(size, seed, 0) }

// SweepBoard returns the random board that a row of a sweep names by its size,
// seed and number.
func SweepBoard(size, seed, number int) Board {
	validate.Require(checkSize(size))
	b := random(size, seed, number)
	b.origin = input.Origin{Random: true, Seed: seed, Number: number}
	return b
}

func random(size, seed, number int) Board {
	const maxFish, rounds = 10, 10
	source := input.NewRand(seed, number)
	shark := sim.At(1+source.Below(size), 1+source.Below(size))
	fish := make([]Fish, 1+source.Below(maxFish), maxFish)
	for i := range fish {
		fish[i] = Fish{1 + source.Below(size), 1 + source.Below(size), sim.Left + sim.Direction(source.Below(8))}
	}
	return Board{size: size, shark: shark, schools: gather(fish), rounds: rounds}
}
