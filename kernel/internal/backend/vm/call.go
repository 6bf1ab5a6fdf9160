package vm

import (
	"sync/atomic"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Call is what a step needs to call a function of the machine.
type Call struct {
	// Args copies the arguments to the slots of the callee's Signature.
	Args Transfer
	// Results is where in the caller's frame the results go.
	Results Slot
	// Last is a slot of the caller's for a *Frame. See Frame.Enter.
	Last Slot
	Site *rt.Site
}

// A callSite is a call, with the step after it.
type callSite struct {
	Call
	resume Step
}

func (c *Call) before(next Step) *callSite { return &callSite{*c, next} }

// start begins the call, in the callee's frame g.
func (c *callSite) start(f, g *Frame) (*Frame, Step) {
	g.call, g.results = c, f.Address(c.Results)
	c.Args.apply(Pointer(g), Pointer(f))
	return g, g.stack.function.entry.step
}

// enter is Frame.Enter and then start, written out for the usual case.
func (c *callSite) enter(f *Frame, callee *Closure) (*Frame, Step) {
	last := At[*Frame](f, c.Last)
	g := *last
	if !g.isNextFor(callee) || c.Args.others != nil {
		return c.start(f, f.Enter(callee, last))
	}
	g.stack.free, g.caller, g.call, g.results = g.deeper, f, c, f.Address(c.Results)
	for _, o := range c.Args.words {
		assign[uint64](add(Pointer(g), o.to), add(Pointer(f), o.from))
	}
	for _, o := range c.Args.pointers {
		assign[Pointer](add(Pointer(g), o.to), add(Pointer(f), o.from))
	}
	return g, callee.function.entry.step
}

// A Target holds the closure of a declared function, which a later cell can replace.
type Target struct{ atomic.Pointer[Closure] }

// Declared returns the op that calls a target.
//
//go:noinline
func (c *Call) Declared(target *Target) Op {
	return func(next Step) Step {
		site := c.before(next)
		return func(f *Frame) (*Frame, Step) { return site.enter(f, target.Load()) }
	}
}

// Closure returns the op that calls the closure in an operand.
//
//go:noinline
func (c *Call) Closure(callee Operand) Op {
	return func(next Step) Step {
		site := c.before(next)
		return func(f *Frame) (*Frame, Step) { return site.enter(f, *as[*Closure](callee.at(f))) }
	}
}

// leave returns to the caller.
func (f *Frame) leave() (*Frame, Step) {
	f.pop()
	return f.caller, f.call.resume
}

// Return returns the op that copies the results to the caller, and returns.
//
//go:noinline
func Return(results Transfer) Op {
	return func(Step) Step {
		switch count := len(results.words) + len(results.pointers) + len(results.others); {
		case count == 0:
			return (*Frame).leave
		case count > 1:
		case results.words != nil:
			return returnOne[uint64](results.words[0])
		case results.pointers != nil:
			return returnOne[Pointer](results.pointers[0])
		case results.others[0].layout.shape == shape8:
			return returnOne[uint8](results.others[0].offsets)
		}
		return func(f *Frame) (*Frame, Step) {
			results.apply(f.results, Pointer(f))
			return f.leave()
		}
	}
}

//go:noinline
func returnOne[T any](o offsets) Step {
	return func(f *Frame) (*Frame, Step) {
		*as[T](add(f.results, o.to)) = *At[T](f, Slot(o.from))
		return f.leave()
	}
}
