package problem

import (
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim"
)

// A Replay is a story that says more of itself than a user's has to. Frame 0
// is the start, and frame n the state after step n.
type Replay interface {
	sim.Story
	Unit() Unit
	// Key explains every symbol that any frame may have, but for its path.
	Key() []sim.KeyEntry
}

// A Unit is what the steps of a replay are called.
type Unit struct {
	Noun string // for errors, such as "round"
	// One and Many format a number of steps.
	One, Many i18n.Message
	// Phase formats the caption of a phase from the number of the step, that of the
	// phase, and the phase's own caption. Only a [PhasedReplay] needs it.
	Phase i18n.Message
}

// A PhasedReplay is a replay whose steps are made of phases.
type PhasedReplay interface {
	Replay
	// Phases returns a frame for each phase of step n, from 1. Every step has
	// as many. Their captions are written to follow a colon.
	Phases(n int) []sim.Frame
}
