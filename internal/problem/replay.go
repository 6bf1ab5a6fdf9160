package problem

import "github.com/sharkbook-go/sharkbook/sim"

// A Replay is a story that says more of itself than a user's has to. Frame 0
// is the start, and frame n the state after step n.
type Replay interface {
	sim.Story
	// Unit is what a step is called, such as "round".
	Unit() string
	// Key explains every symbol that any frame may have, but for its path.
	Key() []sim.KeyEntry
}

// A PhasedReplay is a replay whose steps are made of phases.
type PhasedReplay interface {
	Replay
	// Phases returns a frame for each phase of step n, from 1. Every step has
	// as many. Their captions are written to follow a colon.
	Phases(n int) []sim.Frame
}
