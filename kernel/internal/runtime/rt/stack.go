package rt

import (
	"iter"
	"runtime"
	"unsafe"
)

// largestStack is the size of stack past which Go ends the process.
//
// Counting calls would slow every one of them, so the watchdog looks at the memory in
// stacks instead. A stack doubles as it grows, so one that has just reached this size
// is half full. Its goroutine is stopped at three quarters, and the last quarter is
// the margin for noticing.
const largestStack = 1 << 30

const (
	// largeFrames is a depth that only a goroutine with a stack of that size reaches.
	largeFrames = 100_000
	// runawayFrames is more native frames than 100,000 interpreted calls ever need.
	runawayFrames = 1_500_000
)

// overflowing reports whether the calling goroutine is about to run out of stack.
func (r *Runtime) overflowing() bool {
	var local byte
	here := uintptr(unsafe.Pointer(&local))
	// Stacks grow down. One of the largest size is never moved, so addresses can be compared.
	if mark := r.stackMark.Load(); max(mark, here)-min(mark, here) < largestStack/2 {
		return here < mark-largestStack/4 && DeeperThan(largeFrames)
	}
	if !DeeperThan(largeFrames) {
		return false
	}
	r.stackMark.Store(here)
	return DeeperThan(runawayFrames)
}

// Overflow ends the calling goroutine, and so its cell, for runaway recursion at a site.
func (r *Runtime) Overflow(site *Site) { r.fail(site, &Failure{Kind: Overflowed}) }

// DeeperThan reports whether the calling goroutine's stack has more than so many frames.
func DeeperThan(frames int) bool {
	var pc [1]uintptr
	return runtime.Callers(frames, pc[:]) > 0
}

// callers yields the names of the functions in progress, innermost first, up to most of them.
func callers(most int) iter.Seq[string] {
	return func(yield func(string) bool) {
		// Most searches end within a few frames, and a walk of the stack is slow.
		pcs := make([]uintptr, most)
		for seen, want := 0, min(most, fewFrames); seen < most; seen, want = want, most {
			n := runtime.Callers(0, pcs[:want])
			frames := runtime.CallersFrames(pcs[:n])
			for i := range n {
				if frame, _ := frames.Next(); i >= seen && !yield(frame.Function) {
					return
				}
			}
		}
	}
}

const fewFrames = 16
