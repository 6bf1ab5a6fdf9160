package rt

import (
	"context"
	"time"
)

// RunMain calls a function main as a program: its goroutines end with it, os.Exit(0) is a
// normal end, and no caller can recover from its panic. Any failure is the cell's.
func (r *Runtime) RunMain(main func()) {
	outer := r.self().run
	if outer.Program {
		main()
		return
	}
	var failure *Failure
	r.Wait(func() {
		inner := r.newRun(outer.ctx, Mode{Program: true})
		defer r.current.CompareAndSwap(inner, outer)
		if failure = r.runAs(outer.ctx, inner, main); failure != nil && failure.Kind == Interrupted {
			r.mu.Lock()
			defer r.mu.Unlock()
			outer.site = inner.site
		}
	}, nil)
	if failure != nil {
		r.fail(nil, failure)
	}
}

// InProgram reports whether the running cell is a whole program.
func (r *Runtime) InProgram() bool { return r.current.Load().Program }

// Goroutines returns how many goroutines of cells there are.
func (r *Runtime) Goroutines() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.live
}

// AwaitQuiet reports whether all goroutines but the caller's come to wait for another
// within a moment. None of them then touches memory until the caller wakes it.
func (r *Runtime) AwaitQuiet() bool {
	ctx, cancel := context.WithTimeout(r.Context(), gracePeriod)
	defer cancel()
	for int(r.blocked.Load()) < r.Goroutines()-1 {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(time.Millisecond):
		}
	}
	return true
}
