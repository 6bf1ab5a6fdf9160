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
	// Last is a slot of the caller's for the callee's *Frame, as a call mostly gets the same one again.
	Last Slot
	Site *rt.Site
	// Yes and No, if set, are where to go on after a function whose one result is a bool.
	Yes, No *Label
}

// A callSite is a call, with the step after it.
type callSite struct {
	Call
	resume Step
	// ifTrue and ifFalse follow the return of a bool.
	ifTrue, ifFalse Step
}

func (c *Call) before(next Step) *handover {
	h := newHandover(c.Args, next)
	if h.Call, h.ifTrue, h.ifFalse = *c, next, next; c.Yes != nil {
		h.ifTrue, h.ifFalse = c.Yes.target(), c.No.target()
	}
	return h
}

// A Target holds the closure of a declared function, which a later cell can replace.
type Target struct{ atomic.Pointer[Closure] }

// Declared returns the op that calls a target.
func (c *Call) Declared(target *Target) Op {
	return func(next Step) Step {
		h := c.before(next)
		h.target = target
		return stepOf[callingTarget](h)
	}
}

// Closure returns the op that calls the closure in an operand.
func (c *Call) Closure(callee Operand) Op {
	return func(next Step) Step {
		h := c.before(next)
		h.callee = callee
		return stepOf[callingClosure](h)
	}
}

// Method returns the op that calls a method of an interface's content. Args has all the
// arguments but the receiver, which goes to the callee's slot param.
func (c *Call) Method(d *Dispatcher, receiver Interface, param Slot) Op {
	return func(next Step) Step {
		h := c.before(next)
		h.dispatcher, h.receiver, h.param = d, receiver, param
		return stepOf[callingMethod](h)
	}
}

// Return returns the op that copies the results to the caller, and returns.
func Return(results Transfer) Op {
	return func(Step) Step { return stepOf[returning](newHandover(results, nil)) }
}

// ReturnTruth is Return for a function whose one result is a bool.
//
//go:noinline
func ReturnTruth(result Slot) Op {
	return func(Step) Step {
		return func(f *Frame) (*Frame, Step) {
			truth := *At[uint8](f, result)
			*as[uint8](f.results) = truth
			f.pop()
			if truth != 0 {
				return f.caller, f.call.ifTrue
			}
			return f.caller, f.call.ifFalse
		}
	}
}
