package vm

import "github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"

// A Callback calls a function of two ints from a step, as a sort does millions of times. It does without
// [run], whose deferred call takes as long as a comparison in WebAssembly: see [Frame.WithCallbacks].
type Callback struct {
	Bound
	caller, frame *Frame
	at            position
	// receiver is 0 unless it is a method.
	receiver, i, j Slot
}

// Set makes it call a closure of type s.
func (c *Callback) Set(closure *Closure, s *Signature) {
	*c = Callback{Bound: Bound{closure: closure}, i: s.Params[len(s.Params)-2], j: s.Params[len(s.Params)-1]}
}

// SetMethod is Set for a method. s has any type of receiver.
func (c *Callback) SetMethod(method Bound, s *Signature) {
	c.Set(method.closure, s)
	c.Bound, c.receiver = method, method.closure.function.signature.Params[0]
}

// WithCallbacks does some work for a step of f, during which the callbacks may be called on its goroutine.
func (f *Frame) WithCallbacks(work func(), callbacks ...*Callback) {
	for _, c := range callbacks {
		c.caller = f
	}
	f.beginRun()
	defer func() {
		f.thread.runs--
		for _, c := range callbacks {
			if c.at.frame == nil {
				continue
			}
			if site, resume := c.at.abandon(c.frame, true); resume {
				f.runtime().Resume(site, recover())
			}
		}
	}()
	work()
	rt.Unnest()
}

// Call returns the function's result, if that is a bool. Package rt counts its calls on a stack, by its name.
//
//go:noinline
func (c *Callback) Call(i, j int) bool {
	g := c.frame
	if g.isNextFor(c.closure) {
		g.stack.depth, g.caller = g.depth+1, c.caller
	} else {
		g = c.caller.thread.push(c.closure, c.caller)
		c.frame = g
	}
	switch {
	case c.receiver == 0:
	case c.layout != nil && c.layout.shape == shapeSlice:
		*(*sliceHeader)(g.Address(c.receiver)) = *(*sliceHeader)(c.pointer)
	default:
		c.pass(g.Address(c.receiver))
	}
	*(*int)(g.Address(c.i)), *(*int)(g.Address(c.j)) = i, j
	g.call, g.results = fromGo, g.Address(firstSlot)
	for f, step := g, c.closure.function.entry.step; step != nil; rt.Step() {
		c.at = position{f, step}
		f, step = step(f)
	}
	c.at.frame = nil
	return *(*uint8)(g.results) != 0
}
