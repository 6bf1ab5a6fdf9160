package vm

import "github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"

// A Step is one instruction. It returns the frame and the step to go on with, or a
// nil step at the end of a run.
type Step func(*Frame) (*Frame, Step)

// An Op makes a step, given the one that follows it.
type Op func(next Step) Step

// Do returns the op that calls a function. It serves where one more call does not matter.
//
//go:noinline
func Do(action func(*Frame)) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			action(f)
			return f, next
		}
	}
}

// A position is where a run has got to, for the stack of a panic.
type position struct {
	frame *Frame // nil once the run has ended
	step  Step
}

// run runs steps from a frame on, until one ends the run. whole says that they are a call
// of the function, whose frame a panic must free, and not the body of a Protect in it.
// Package rt counts the calls of this function on a stack, by its name.
//
//go:noinline
func run(base *Frame, step Step, whole bool) {
	var at position
	base.beginRun()
	defer func() {
		if base.thread.runs--; at.frame == nil {
			return
		}
		if site, resume := at.abandon(base, whole); resume {
			base.runtime().Resume(site, recover())
		}
	}()
	// The loop is unrolled, as a jump that is not taken costs less than one that is.
	for f := base; step != nil; {
		at = position{f, step}
		if f, step = step(f); step == nil {
			break
		}
		at = position{f, step}
		if f, step = step(f); step == nil {
			break
		}
		at = position{f, step}
		if f, step = step(f); step == nil {
			break
		}
		at = position{f, step}
		f, step = step(f)
		rt.Step()
	}
	rt.Unnest()
	at.frame = nil
}

// beginRun counts a run, which takes Go's stack.
func (f *Frame) beginRun() {
	if f.thread.runs++; f.thread.runs > mostRuns {
		f.runtime().Overflow(f.stack.function.site)
	}
	rt.Nest()
}

func (f *Frame) runtime() *rt.Runtime { return f.stack.function.machine.runtime }

// abandon ends a run that has panicked here. It returns the site, and whether to recover the panic and resume it.
func (at *position) abandon(base *Frame, whole bool) (site *rt.Site, resume bool) {
	// Panicking again in each run would take quadratic time. The first run must, and
	// so must the last, since the trace that it found may be another goroutine's.
	site, resume = at.site(), !base.runtime().Tracing() || base.thread.runs == 0 && rt.Shallow()
	at.unwind(base)
	if whole {
		base.pop()
	}
	return site, resume
}

func (at *position) site() *rt.Site { return at.frame.stack.function.sites[identity(at.step)] }

// unwind adds the calls in progress to the stack of a panic, and frees their frames
// as far as base.
func (at *position) unwind(base *Frame) {
	runtime := at.frame.runtime()
	if at.site() == nil {
		runtime.NoteOrigin(at.frame)
	}
	runtime.NoteCalls(func(yield func(*rt.Site, rt.Locals) bool) {
		more := yield(at.site(), at.frame)
		for f := at.frame; more && f != base; f = f.caller {
			more = yield(f.call.Site, f.caller)
		}
	})
	for f := at.frame; f != base; f = f.caller {
		f.pop()
	}
}

// fromGo is the call site of a frame that Go code has entered. Its return ends the run.
var fromGo = &callSite{}

// Enter returns a frame for a call of c from Go. The caller sets the parameters,
// calls Run, reads the results, and calls Leave.
func (c *Closure) Enter() *Frame {
	m := c.function.machine
	m.exported.refresh(c)
	return m.takeThread(c.function).push(c, nil)
}

// Leave ends a call that Enter began.
func (f *Frame) Leave() { f.thread.release() }

// isNextFor reports whether f, which may be nil, is the frame that a call of c would take.
func (f *Frame) isNextFor(c *Closure) bool {
	return f != nil && f.stack.depth == f.depth && f.closure == c
}

// Run runs the function of a frame that was entered from Go.
func (f *Frame) Run() {
	f.call, f.results = fromGo, f.Address(firstSlot)
	run(f, f.stack.function.entry.step, true)
}

// Call calls a closure that has no parameters.
func (c *Closure) Call() {
	f := c.Enter()
	f.Run()
	f.Leave()
}
