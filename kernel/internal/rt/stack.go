package rt

import (
	"iter"
	"runtime"
	"unsafe"
)

// Counting calls would slow every one of them. Instead the watchdog looks at the
// memory in stacks. A stack doubles as it grows, and the process dies if one
// outgrows largestStack. One that has just got to that size is half full, and is
// stopped a quarter further on, which leaves a quarter to notice in.
const largestStack = 1 << 30

const (
	// largeFrames tells the goroutine with such a stack from the others.
	largeFrames = 100_000
	// runawayFrames is more than 100,000 calls of any kind take.
	runawayFrames = 1_500_000
)

// overflowing reports whether the calling goroutine is about to run out of stack.
func (r *Runtime) overflowing() bool {
	var local byte
	here := uintptr(unsafe.Pointer(&local))
	// Stacks grow down, and this one can move no more.
	if mark := r.stackMark.Load(); max(mark, here)-min(mark, here) < largestStack/2 {
		return here < mark-largestStack/4 && deeperThan(largeFrames)
	}
	if !deeperThan(largeFrames) {
		return false
	}
	r.stackMark.Store(here)
	return deeperThan(runawayFrames)
}

func deeperThan(frames int) bool {
	var pc [1]uintptr
	return runtime.Callers(frames, pc[:]) > 0
}

// callers yields the names of so many of the innermost functions in progress.
func callers(most int) iter.Seq[string] {
	return func(yield func(string) bool) {
		pcs := make([]uintptr, most)
		frames := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)])
		for {
			if frame, more := frames.Next(); !yield(frame.Function) || !more {
				return
			}
		}
	}
}
