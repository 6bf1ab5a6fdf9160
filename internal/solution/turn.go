package solution

// This file lets only one run at a time use much memory. Otherwise a runaway solution
// would take its limit once for each core.

import (
	"context"
	"errors"
)

// largeRun is the memory, in bytes, past which a run needs the turn.
const largeRun = 256 << 20

// errCrowded ends a run that must start again when it has the turn.
var errCrowded = errors.New("another run is using much memory")

// turnTaken holds a value while some run has the turn.
var turnTaken = make(chan struct{}, 1)

// A largeTurn is one run's claim to the turn.
type largeTurn struct{ held bool }

// try takes the turn if it is free, and reports whether the run has it.
func (t *largeTurn) try() bool {
	select {
	case turnTaken <- struct{}{}:
		t.held = true
	default:
	}
	return t.held
}

// await takes the turn once it is free.
func (t *largeTurn) await(ctx context.Context) error {
	select {
	case turnTaken <- struct{}{}:
		t.held = true
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (t *largeTurn) release() {
	if t.held {
		<-turnTaken
	}
}
