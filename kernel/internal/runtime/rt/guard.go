package rt

import (
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync/atomic"
	"time"
	"weak"
)

// A Guard is a flag that rewritten code tests on entering a function and on
// each turn of a loop. One test serves for interrupts, for runaway recursion,
// and for code that a later cell has outdated.
type Guard struct {
	listeners []Listener
	outdated  atomic.Pointer[error]
}

// A Listener is a back end's copy of a guard's state, in the form that its code tests.
type Listener interface {
	// Signal may be called by any goroutine, while the code runs.
	Signal(raised bool)
}

// Watch adds a listener to a guard, before any of the guarded code runs.
func (r *Runtime) Watch(g *Guard, l Listener) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if g.listeners == nil {
		r.guards = append(r.guards, weak.Make(g))
	}
	g.listeners = append(g.listeners, l)
	l.Signal(g.outdated.Load() != nil)
}

// Outdate makes the guarded code fail for a reason from now on, or, given nil,
// run again.
func (g *Guard) Outdate(reason error) {
	if reason == nil {
		g.outdated.Store(nil)
		return
	}
	g.outdated.Store(&reason)
	g.set(true)
}

func (g *Guard) set(raised bool) {
	for _, l := range g.listeners {
		l.Signal(raised)
	}
}

// Poll is called by code that found its guard raised.
func (r *Runtime) Poll(g *Guard, site *Site) {
	r.check(site)
	g.set(false)
	if reason := g.outdated.Load(); reason != nil {
		g.set(true)
		r.FailOutdated(site, *reason)
	}
	if r.stacksFull.Load() && r.overflowing() {
		r.Overflow(site)
	}
}

// FailOutdated ends the cell, because of an edit. The site may be nil.
func (r *Runtime) FailOutdated(site *Site, reason error) {
	r.fail(site, &Failure{Kind: Outdated, Cause: reason})
}

// alertAll makes all running code call Poll, and all blocked code call check. r.mu is held.
func (r *Runtime) alertAll() {
	r.guards = slices.DeleteFunc(r.guards, func(p weak.Pointer[Guard]) bool {
		g := p.Value()
		if g != nil {
			g.set(true)
		}
		return g == nil
	})
	close(*r.alarm.Swap(new(make(chan struct{}))))
}

// tick is how often the watchdog looks.
const tick = 10 * time.Millisecond

// watch is the watchdog. It runs while any goroutine does.
func (r *Runtime) watch() {
	debug.SetMaxStack(largestStack)
	stacks := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var deadlock deadlockDetector
	for range ticker.C {
		metrics.Read(stacks)
		if r.stacksFull.Store(stacks[0].Value.Uint64() >= largestStack); !r.stacksFull.Load() {
			r.stackMark.Store(0)
		}
		ru := r.current.Load()

		r.mu.Lock()
		idle := r.live == 0 && (ru.returned || !ru.stoppedAt.IsZero())
		r.watching = !idle
		asleep := r.allAsleep(ru)
		stopping := r.stopping.Load() > 0 || r.stuck.live.Load() > 0
		if r.stacksFull.Load() || stopping && (!ru.returned || time.Since(ru.stoppedAt) < time.Minute) {
			r.alertAll()
		}
		r.mu.Unlock()
		if idle {
			return
		}

		if deadlock.observe(ru, asleep, r.wakeups.Load()) && r.confirmAsleep() {
			ru.skipDefers.Store(true)
			r.stop(ru, &Failure{Kind: Deadlocked})
		}
	}
}
