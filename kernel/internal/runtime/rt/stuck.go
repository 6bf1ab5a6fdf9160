package rt

// A goroutine of a stopped cell is stuck if it does not end in time: it waits
// for a lock that nobody will release, or is busy in native code. It must end if
// it ever comes back. But to identify the calling goroutine takes a walk of its whole
// stack, which is too slow to do at every print of later cells. So a goroutine that was
// stuck in Wait checks when it wakes, and for the others Check only takes samples.

import (
	"sync/atomic"
	"time"
)

// stuckState is what a runtime knows of its stuck goroutines.
type stuckState struct {
	live atomic.Int64
	// events counts how often a run has been stuck.
	events atomic.Int64
	// nextSample is the earliest time at which sampleSelf looks again.
	nextSample atomic.Pointer[time.Time]
}

// samplePause limits sampling to 2% of the time: after a sample that took d, the
// next comes no sooner than samplePause × d.
const samplePause = 50

// sampleSelf is self, but returns nil if it was called a moment ago.
func (r *Runtime) sampleSelf() *goroutine {
	start := time.Now()
	if next := r.stuck.nextSample.Load(); next != nil && start.Before(*next) {
		return nil
	}
	g := r.self()
	r.stuck.nextSample.Store(new(start.Add(samplePause * time.Since(start))))
	return g
}

// stoppedCount returns the counter of a stopped run's goroutines. r.mu is held.
func (r *Runtime) stoppedCount(ru *run) *atomic.Int64 {
	if ru.stuck {
		return &r.stuck.live
	}
	return &r.stopping
}

// setStuck moves a stopped run's goroutines between Runtime.stopping and
// Runtime.stuck, and reports whether that was a change.
func (r *Runtime) setStuck(ru *run, stuck bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ru.stuck == stuck || ru.live == 0 {
		return false
	}
	// In this order, a goroutine that reads the counters misses neither state.
	r.stuck.events.Add(1)
	from := r.stoppedCount(ru)
	ru.stuck = stuck
	r.stoppedCount(ru).Add(int64(ru.live))
	from.Add(-int64(ru.live))
	return true
}

// awaitEnd waits until the goroutines of a stopped run have ended or are stuck.
func (r *Runtime) awaitEnd(ru *run) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for deadline := time.Now().Add(gracePeriod); time.Now().Before(deadline); {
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
	r.setStuck(ru, true)
}
