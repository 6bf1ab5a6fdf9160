package rt

// Go's own detector never fires in a kernel, whose other goroutines are always
// awake. A cell is deadlocked if, for three seconds, every goroutine of every cell
// has waited for another one, and no timer is due to end a wait.

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"
)

// deadlockTicks is how long all goroutines must be asleep to be deadlocked.
const deadlockTicks = 300

// SetTimer says that something other than a goroutine may end any wait at the
// given time. The key stands for the timer, and a second call moves it.
func (r *Runtime) SetTimer(key any, due time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.timers[key] = due
}

// ClearTimer undoes SetTimer.
func (r *Runtime) ClearTimer(key any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.timers, key)
}

// receivesTime reports whether a case may wait for a timer's or a ticker's channel.
func receivesTime(c reflect.SelectCase) bool {
	return c.Dir == reflect.SelectRecv && c.Chan.Type().Elem() == reflect.TypeFor[time.Time]() && !c.Chan.IsNil()
}

// allAsleep reports whether ru is running, and nothing is awake or due. r.mu is held.
func (r *Runtime) allAsleep(ru *run) bool {
	now := time.Now()
	maps.DeleteFunc(r.timers, func(_ any, due time.Time) bool { return due.Before(now) })
	return !ru.returned && ru.stoppedAt.IsZero() && len(r.timers) == 0 && int(r.blocked.Load()) >= r.live
}

// A deadlockDetector counts the ticks for which nothing has happened in a run.
type deadlockDetector struct {
	run     *run
	wakeups int64
	ticks   int
}

// observe takes one tick's state, and reports whether the run looks deadlocked.
func (d *deadlockDetector) observe(ru *run, asleep bool, wakeups int64) bool {
	if !asleep || ru != d.run || wakeups != d.wakeups {
		*d = deadlockDetector{run: ru, wakeups: wakeups}
		return false
	}
	d.ticks++
	return d.ticks%deadlockTicks == 0
}

// confirmAsleep looks at the stacks of the cells' goroutines. The counters alone can
// mislead: a goroutine that native code started, such as a worker of a sweep,
// counts as blocked when it waits in a cell's function, but never as live.
func (r *Runtime) confirmAsleep() bool {
	dump := make([]byte, 1<<20)
	n := runtime.Stack(dump, true)
	for ; n == len(dump); n = runtime.Stack(dump, true) {
		dump = make([]byte, 4*len(dump))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for stack := range strings.SplitSeq(string(dump[:n]), "\n\n") {
		var id uint64
		if _, err := fmt.Sscanf(stack, "goroutine %d", &id); err != nil || r.goroutines[id] == nil {
			if startedByLibrary(stack) {
				return false
			}
			continue
		}
		waits := []string{"/rt.(*Runtime).await(", "/rt.(*Runtime).Wait(", "/rt.awaitNative["}
		if !slices.ContainsFunc(waits, func(call string) bool { return strings.Contains(stack, call) }) {
			return false
		}
	}
	return true
}

// startedByLibrary reports whether a stack is that of a goroutine that may wake a
// cell, such as an HTTP server's: one that neither we nor Go's runtime started.
func startedByLibrary(stack string) bool {
	_, creator, found := strings.Cut(stack, "\ncreated by ")
	harmless := []string{"github.com/sharkbook-go/sharkbook/", "runtime.", "os/signal.", "time.", "context.", "iter.", "sync.", "testing."}
	return found && !slices.ContainsFunc(harmless, func(prefix string) bool { return strings.HasPrefix(creator, prefix) })
}
