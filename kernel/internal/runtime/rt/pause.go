package rt

import "time"

// Pause holds the goroutines that cells have left, until resume is called. One that is in
// native code is held only when it returns. quiet says that each was waiting for another.
// No cell may be running.
func (r *Runtime) Pause() (quiet bool, resume func()) {
	gate := make(chan struct{})
	within := func(done func() bool) bool {
		for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
			if time.Since(start) > gracePeriod {
				return false
			}
		}
		return true
	}
	quiet = within(func() bool { return int(r.blocked.Load()) >= r.Goroutines() })
	r.gate.Store(&gate)
	within(func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		if !quiet {
			r.alertAll()
		}
		return quiet || int(r.held.Load()+r.uninterruptible.Load()) >= r.live
	})
	return quiet, func() {
		r.gate.Store(nil)
		close(gate)
	}
}

// awaitResume holds the calling goroutine during a Pause.
func (r *Runtime) awaitResume() {
	if gate := r.gate.Load(); gate != nil {
		r.held.Add(1)
		<-*gate
		r.held.Add(-1)
	}
}

// HasTimers reports whether a function given to time.AfterFunc has yet to be called.
func (r *Runtime) HasTimers() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for key, due := range r.timers {
		if _, isFunc := key.(*time.Timer); isFunc && time.Now().Before(due) {
			return true
		}
	}
	return false
}
