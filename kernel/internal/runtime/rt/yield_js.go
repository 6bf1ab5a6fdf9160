package rt

// WebAssembly has one thread, and Go does not preempt a goroutine there. So a busy cell would
// keep timers, other goroutines and the page's messages waiting for ever.

import (
	"runtime"
	"sync"
	"syscall/js"
	"time"
)

const (
	// The clock is read about every lookInterval, and at least every mostSteps. Counting alone would
	// not do, since one step may be a long call of a library.
	lookInterval = 2 * time.Millisecond
	mostSteps    = 1 << 15
	// timeSlice is how long cells run before they give way.
	timeSlice = 40 * time.Millisecond
)

var (
	stepsLeft, stepsPerLook = 1, 1
	lastLook, sliceStart    time.Time
	// resumed is not nil while cells are giving way. The browser closes it, which it can do
	// only once every goroutine waits.
	resumed chan struct{}
	// resumer is the port whose messages close it. A timer would do, but for the 4 ms that browsers add to each.
	resumer = sync.OnceValue(func() js.Value {
		channel := js.Global().Get("MessageChannel").New()
		channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
			close(resumed)
			resumed, sliceStart = nil, time.Now()
			return nil
		}))
		return channel.Get("port2")
	})
)

// Step is called for each step of closure code. Now and then it gives way to all else.
func Step() {
	if stepsLeft--; stepsLeft < 0 {
		giveWay()
	}
}

// nestings is how much deeper calls have gone since Nest last switched goroutines.
var nestings int

// Nest is called as closure code is entered from Go, as for each call of a function that defers. Such calls
// also pile up on the browser's own stack, which is small. A switch of goroutines empties that.
func Nest() {
	if nestings++; nestings == 128 {
		nestings = 0
		runtime.Gosched()
	}
}

// Unnest is called as that code returns.
func Unnest() { nestings = max(nestings-1, 0) }

// forgetPace is called as a cell starts, since its steps may be far slower than the last one's.
func forgetPace() { stepsLeft, stepsPerLook = 1, 1 }

func giveWay() {
	now := time.Now()
	fitting := int(time.Duration(stepsPerLook) * lookInterval / max(now.Sub(lastLook), 1))
	lastLook, stepsPerLook = now, max(1, min(fitting, 2*stepsPerLook, mostSteps))
	if stepsLeft = stepsPerLook; resumed == nil {
		if now.Sub(sliceStart) < timeSlice {
			return
		}
		resumed = make(chan struct{})
		resumer().Call("postMessage", nil)
	}
	<-resumed
}
