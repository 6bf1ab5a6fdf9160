package rt

// A goroutine of a stopped cell is stranded if it does not end in time: it waits
// for a lock that nobody will release, or is busy in compiled code. It must end if
// it ever comes back. But to ask "am I that goroutine?" costs a walk of the whole
// stack, which later cells cannot pay at every print. So a goroutine that was
// stranded in Wait asks when it wakes, and for the others Check asks only so often.

import (
	"sync/atomic"
	"time"
)

// strandedState is what a runtime knows of its stranded goroutines.
type strandedState struct {
	live atomic.Int64
	// events counts how often a run has been stranded.
	events atomic.Int64
	// nextSample is the earliest time at which sampleSelf looks again.
	nextSample atomic.Pointer[time.Time]
}

// sampleRest is how many times the cost of a sample must pass before the next.
const sampleRest = 50

// sampleSelf is self, but returns nil if it was called a moment ago.
func (r *Runtime) sampleSelf() *goroutine {
	start := time.Now()
	if next := r.stranded.nextSample.Load(); next != nil && start.Before(*next) {
		return nil
	}
	g := r.self()
	r.stranded.nextSample.Store(new(start.Add(sampleRest * time.Since(start))))
	return g
}

// stoppedCount returns the counter of a stopped run's goroutines. r.mu is held.
func (r *Runtime) stoppedCount(ru *run) *atomic.Int64 {
	if ru.stranded {
		return &r.stranded.live
	}
	return &r.doomed
}

// setStranded moves a stopped run's goroutines between the doomed and the
// stranded, and reports whether that was a change.
func (r *Runtime) setStranded(ru *run, stranded bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ru.stranded == stranded || ru.live == 0 {
		return false
	}
	// In this order, a goroutine that reads the counters misses neither state.
	r.stranded.events.Add(1)
	from := r.stoppedCount(ru)
	ru.stranded = stranded
	r.stoppedCount(ru).Add(int64(ru.live))
	from.Add(-int64(ru.live))
	return true
}

// awaitEnd waits until the goroutines of a stopped run have ended or are stranded.
func (r *Runtime) awaitEnd(ru *run) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for deadline := time.Now().Add(grace); time.Now().Before(deadline); {
		select {
		case <-ru.drained:
			return
		case <-ticker.C:
		}
		r.mu.Lock()
		allStuck := int(r.uninterruptible.Load()) >= r.live
		r.mu.Unlock()
		if allStuck {
			break
		}
	}
	r.setStranded(ru, true)
}
