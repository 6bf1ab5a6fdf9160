package vm

import "github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"

// Protect returns the op that runs the steps from body to an EndProtect, and then the
// calls that they deferred. The steps find their *rt.Defers in a slot.
func (m *Machine) Protect(body *Label, defers Slot) Op {
	return Do(func(f *Frame) {
		d := At[*rt.Defers](f, defers)
		if *d == nil { // The frame's later calls use it again.
			*d = &rt.Defers{}
		}
		m.runtime.Protect(*d, f, func() { run(f, body.step, false) })
	})
}

// CallFrom implements rt.Deferred. It is quicker than Call, as it stays on the frame's thread.
func (c *Closure) CallFrom(frame rt.Locals) {
	f, _ := frame.(*Frame)
	f.thread.push(c, f).Run()
}

// EndProtect is the op that ends the body of a Protect.
func EndProtect(Step) Step { return func(f *Frame) (*Frame, Step) { return f, nil } }

// Recover returns the op for the built-in recover. runs is 2 in the body of a
// Protect, and otherwise 1.
func (m *Machine) Recover(result Slot, runs int) Op {
	return Do(func(f *Frame) {
		if *At[any](f, result) = nil; f.calledFromGo() {
			*At[any](f, result) = m.runtime.Recover(runs)
		}
	})
}

// calledFromGo reports whether only wrappers lie between a frame and the start of its run.
func (f *Frame) calledFromGo() bool {
	for ; f.call != fromGo; f = f.caller {
		if !f.caller.stack.function.wrapper {
			return false
		}
	}
	return true
}

// PassThrough returns op, which calls a Go function from a wrapper, such that the
// function can recover if the wrapper was deferred.
func PassThrough(op Op) Op {
	return func(next Step) Step {
		call := op(next)
		return func(f *Frame) (*Frame, Step) {
			if f.calledFromGo() {
				rt.PassThrough(func() { call(f) })
				return f, next
			}
			return call(f)
		}
	}
}
