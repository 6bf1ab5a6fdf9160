package rt

// WebAssembly has one thread, and Go does not preempt a goroutine there. So a busy cell would
// keep timers, other goroutines and the page's messages waiting for ever.

import (
	"syscall/js"
	"time"
)

const (
	// stepsPerLook is how many steps pass between two looks at the clock.
	stepsPerLook = 1 << 15
	// timeSlice is how long cells run before they give way.
	timeSlice = 40 * time.Millisecond
)

var (
	stepsLeft  = stepsPerLook
	sliceStart time.Time
	// resumed is not nil while cells are giving way. The browser closes it, which it can do
	// only once every goroutine waits.
	resumed chan struct{}
	resume  = js.FuncOf(func(js.Value, []js.Value) any {
		close(resumed)
		resumed, sliceStart = nil, time.Now()
		return nil
	})
)

// Step is called for each step of closure code. Now and then it gives way to all else.
func Step() {
	if stepsLeft--; stepsLeft < 0 {
		giveWay()
	}
}

func giveWay() {
	if stepsLeft = stepsPerLook; resumed == nil {
		if time.Since(sliceStart) < timeSlice {
			return
		}
		resumed = make(chan struct{})
		js.Global().Call("setTimeout", resume, 0)
	}
	<-resumed
}
