package vm

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Machine runs the closure code of one notebook.
type Machine struct {
	runtime   *rt.Runtime
	threads   atomic.Pointer[threadPool]
	functions atomic.Uint32 // how many have been built
	exported  exportTable
}

// NewMachine returns a machine whose code runs under the given runtime.
func NewMachine(runtime *rt.Runtime) *Machine {
	m := &Machine{runtime: runtime}
	m.threads.Store(&threadPool{})
	return m
}

// ReleaseFrames lets the collector have the frames that are not in use, and with
// them the values that they last held.
func (m *Machine) ReleaseFrames() {
	// Package sync keeps the old pool for two more collections.
	m.threads.Swap(&threadPool{}).idle.Store(nil)
}

// A thread owns the frames of one call from Go, and of all the calls under it.
type thread struct {
	pool   *threadPool
	stacks map[*Function]*stack
	// recent is a cache of stacks, indexed by Function.bucket.
	recent [buckets]*stack
	// runs counts the calls of run in progress, which do take Go's stack.
	runs int
	// allocated counts the bytes of the frames, and untilCheck how many more may be
	// made before the depth is looked at.
	allocated, untilCheck int
}

const buckets = 64

// A stack is a thread's frames for one function.
type stack struct {
	function *Function
	frames   []*Frame
	depth    int // how many are in use
}

// A threadPool keeps threads between calls from Go.
type threadPool struct {
	// idle holds one free thread, and spare the others. idle is quicker, and can be emptied.
	idle  atomic.Pointer[thread]
	spare sync.Pool
	// surplus counts the threads in use beyond the first.
	surplus atomic.Int64
}

// The limits of recursion.
const (
	// Frames may take stackBytes, which stops a runaway within half a gigabyte. Up to
	// fewFrames large ones may take hugeStackBytes.
	stackBytes, hugeStackBytes, fewFrames = 384 << 20, 1 << 30, 200_000
	// A frame counts as leastFrame bytes or more, which allows two million calls.
	leastFrame = 192
	// mostRuns is the depth of calls that defer, or that a sort makes.
	mostRuns = 250_000
	// mostThreads is the depth of calls that come back through native code.
	mostThreads = 110_000
	// mostFormatting is the depth of those that come back through fmt, which take
	// several times as much of Go's stack.
	mostFormatting = 11_000
	// keptBytes is the most frames that a thread may have and still be reused.
	keptBytes = 64 << 20
)

func (m *Machine) takeThread(fn *Function) *thread {
	pool := m.threads.Load()
	if t := pool.idle.Swap(nil); t != nil {
		return t
	}
	if n := pool.surplus.Add(1); n%mostFormatting == 0 && isRunaway(n) {
		m.runtime.Overflow(fn.site)
	}
	if t, ok := pool.spare.Get().(*thread); ok {
		return t
	}
	return &thread{pool: pool, stacks: map[*Function]*stack{}, untilCheck: stackBytes}
}

// isRunaway reports whether the calling goroutine has gone too deep, given how many
// threads are in use. They may also be other goroutines', and only the Go stack can tell.
func isRunaway(threads int64) bool {
	return threads >= mostThreads && rt.DeeperThan(3*mostThreads) || threads > 0 && rt.Formatting() && rt.DeeperThan(10*mostFormatting)
}

func (t *thread) release() {
	if t.allocated > keptBytes {
		t.pool.surplus.Add(-1)
	} else if !t.pool.idle.CompareAndSwap(nil, t) {
		t.pool.surplus.Add(-1)
		t.pool.spare.Put(t)
	}
}

// push takes a frame for a call of c from the frame caller, which may be nil.
func (t *thread) push(c *Closure, caller *Frame) *Frame {
	fn := c.function
	s := t.recent[fn.bucket%buckets]
	if s == nil || s.function != fn || s.depth == len(s.frames) {
		s = t.findStack(fn, caller)
	}
	f := s.frames[s.depth]
	s.depth, f.caller = s.depth+1, caller
	if f.closure != c {
		f.bind(c)
	}
	return f
}

func (f *Frame) bind(c *Closure) {
	f.closure = c
	c.function.unpack.apply(Pointer(f), Pointer(c))
}

// pop frees a frame, and with it the deeper ones of its function.
func (f *Frame) pop() { f.stack.depth = f.depth }

// findStack returns the stack of a function, with a free frame.
func (t *thread) findStack(fn *Function, caller *Frame) *stack {
	s := t.stacks[fn]
	if s == nil {
		s = &stack{function: fn}
		t.stacks[fn] = s
	}
	t.recent[fn.bucket%buckets] = s
	if s.depth == len(s.frames) {
		t.grow(s, caller)
	}
	return s
}

// chunkBytes bounds the frames that are allocated at once.
const chunkBytes = 1 << 20

// grow adds frames to a stack whose frames are all in use.
func (t *thread) grow(s *stack, caller *Frame) {
	fn := s.function
	size := int(fn.frame.Size())
	n := max(1, min(len(s.frames), chunkBytes/size))
	if t.allocated, t.untilCheck = t.allocated+n*size, t.untilCheck-n*max(size, leastFrame); t.untilCheck < 0 {
		t.checkDepth(fn, caller)
	}
	chunk := reflect.MakeSlice(reflect.SliceOf(fn.frame), n, n).UnsafePointer()
	for i := range n {
		f := as[Frame](add(chunk, uintptr(i*size)))
		f.thread, f.stack, f.depth = t, s, len(s.frames)
		for _, prepare := range fn.prepare {
			prepare(f)
		}
		s.frames = append(s.frames, f)
	}
}

// checkDepth stops the cell if the calls in progress, down to f, take too much memory.
func (t *thread) checkDepth(callee *Function, f *Frame) {
	frames, bytes := 0, 0
	for ; f != nil; f = f.caller {
		frames, bytes = frames+1, bytes+max(int(f.stack.function.frame.Size()), leastFrame)
	}
	if bytes > stackBytes-2*chunkBytes && frames > fewFrames || bytes > hugeStackBytes && frames > 2 {
		callee.machine.runtime.Overflow(callee.site)
	}
	t.untilCheck = max(stackBytes-bytes, stackBytes/16)
}
