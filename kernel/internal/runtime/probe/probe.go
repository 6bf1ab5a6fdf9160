// Package probe records variables while a cell runs, for %%watch.
//
// Watched code is compiled a second time, with calls of a [Recorder] in it. Those say which
// variable each name stands for, and which line may have changed something. The recorder then
// compares each variable with its last copy. It only reads memory, and runs none of a cell's code.
package probe

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Source is the code of a function, or of the watched cell, and where it starts.
type Source struct {
	trace.Excerpt
	Cell      string
	FirstLine int
}

// A Func is a function, or a cell's statements.
type Func struct {
	Name   string
	Source *Source
	// Params and Results have a Type if their values are given to [Recorder.Note].
	Params, Results []rt.Variable
	// IsTarget says that it is the function of [Spec.At].
	IsTarget bool
}

// A Line is a place in a function.
type Line struct {
	Index int // in the function's source
	// Assigns has a bit for each of the names that the statement assigns to, whole or in part.
	// AssignsEntry says that it is an entry of a map.
	Assigns      uint
	AssignsEntry bool
}

// A Variable is one that a name can stand for.
type Variable struct {
	Name int // an index in [Spec.Names]
	Type *dyn.Type
	// Path holds the indexes of the fields that lead to what is watched.
	Path []int
}

// A binding is one instance of a variable.
type binding struct {
	*Variable
	pointer any
}

// view returns what is watched, or false if a nil pointer is in the way.
func (b binding) view() (dyn.View, bool) {
	v := dyn.View{Value: reflect.ValueOf(b.pointer).Elem()}
	if v.Value.Type() == b.Type.Rep { // A library may have dictated otherwise.
		v = b.Type.View(v.Value)
	}
	for _, field := range b.Path {
		if v = dynfmt.Content(v); v.Kind() != reflect.Struct {
			return v, false
		}
		v = v.Field(field)
	}
	return v, true
}

// A Call is one call of a function.
type Call struct {
	fn     *Func
	caller *Call
	depth  int
	thread *thread
	values []any // of its parameters, and then its results
	// visible holds what each name stands for. It is the caller's, until it is changed.
	visible []binding
	// declared holds variables that are about to get their first values.
	declared []binding
	line     int // where it last was
}

func (c *Call) bind(b binding) {
	c.visible = slices.Clone(c.visible)
	c.visible[b.Name] = b
}

// A thread is a goroutine.
type thread struct {
	id  uint64
	top *Call
}

// A Recorder records one run of a cell. Its methods with a *Call are for that cell's code.
type Recorder struct {
	Spec
	// Root is the call of the cell's statements.
	Root *Call
	// CallsPackages says that the code calls a package that may call it back in parallel.
	CallsPackages bool

	runtime *rt.Runtime
	over    atomic.Bool // Function values of the cell go on calling it.

	mu         sync.Mutex
	others     map[uint64]*thread // than Root's, with a call in progress
	goroutines int                // how many there were at the start
	waiting    int                // 1 while the cell's goroutine waits for that of main
	seen       []seen             // by name
	recording  *trace.Recording
}

// NewRecorder returns a recorder for a cell with the given source.
func NewRecorder(spec Spec, runtime *rt.Runtime, source *Source) *Recorder {
	root := &Call{fn: &Func{Source: source}, thread: &thread{}, visible: make([]binding, len(spec.Names))}
	root.thread.top = root
	return &Recorder{
		Spec: spec, Root: root, runtime: runtime, others: map[uint64]*thread{},
		seen: make([]seen, len(spec.Names)), recording: &trace.Recording{Watched: true},
	}
}

// lock reports whether the recorder is still at work. If it is, the caller must unlock it.
func (r *Recorder) lock() bool {
	if r.over.Load() {
		return false
	}
	if r.mu.Lock(); r.over.Load() {
		r.mu.Unlock()
		return false
	}
	return true
}

// Start begins the cell's statements, once the variables of earlier cells have been declared.
func (r *Recorder) Start() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Root.thread.id, r.goroutines, r.Root.line = rt.GoroutineID(), r.runtime.Goroutines(), noLine
	if r.look(r.Root, nil, everything) != nil && r.At == "" {
		r.record(r.Root, nil, startCaption)
	}
}

// Delegate has run call body, which it may do on another goroutine while this one waits.
// That then counts as the same.
func (r *Recorder) Delegate(run func(body func()), body func()) {
	caller := rt.GoroutineID()
	var delegate atomic.Uint64
	defer func() { r.handOver(delegate.Load(), caller, 0) }()
	run(func() {
		if id := rt.GoroutineID(); id != caller {
			delegate.Store(id)
			r.handOver(caller, id, 1)
		}
		body()
	})
}

func (r *Recorder) handOver(from, to uint64, waiting int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Root.thread.id == from && !r.over.Load() {
		r.Root.thread.id, r.waiting = to, waiting
	}
}

// running returns how many goroutines of cells may be running.
func (r *Recorder) running() int { return r.runtime.Goroutines() - r.waiting }

// Enter begins a call.
func (r *Recorder) Enter(fn *Func) *Call {
	if !r.lock() {
		return nil
	}
	defer r.mu.Unlock()
	t := r.callingThread()
	caller := t.top
	if caller == nil {
		caller = r.Root
	}
	t.top = &Call{fn: fn, caller: caller, depth: caller.depth + 1, thread: t, visible: caller.visible}
	return t.top
}

func (r *Recorder) callingThread() *thread {
	if !r.CallsPackages && r.running() <= 1 { // To ask is slow.
		return r.Root.thread
	}
	id := rt.GoroutineID()
	if id == r.Root.thread.id {
		return r.Root.thread
	}
	if r.others[id] == nil {
		r.others[id] = &thread{id: id}
	}
	return r.others[id]
}

// Note gives the value of a call's next parameter or result.
func (r *Recorder) Note(c *Call, value any) {
	if r.lock() {
		defer r.mu.Unlock()
		c.values = append(c.values, value)
	}
}

// Leave ends a call.
func (r *Recorder) Leave(c *Call, at *Line) {
	if !r.lock() {
		return
	}
	defer r.mu.Unlock()
	if c.line = at.Index; c.fn.IsTarget {
		r.record(c, r.look(c, nil, everything), returnCaption(c, r.recording.Len()+1))
	}
	if c.thread.top = c.caller; c.caller.thread != c.thread {
		delete(r.others, c.thread.id)
	} else {
		r.follow(c.caller)
	}
}

// Declare gives a new variable, whose name stands for it from the call's next step on.
func (r *Recorder) Declare(c *Call, v *Variable, pointer any) {
	if r.lock() {
		defer r.mu.Unlock()
		c.declared = append(slices.DeleteFunc(c.declared, func(b binding) bool { return b.Name == v.Name }), binding{v, pointer})
	}
}

// Use makes a name stand for a variable that was declared before. That is no step.
func (r *Recorder) Use(c *Call, v *Variable, pointer any) {
	if !r.lock() {
		return
	}
	defer r.mu.Unlock()
	if c.visible[v.Name].pointer != pointer {
		c.bind(binding{v, pointer})
		r.follow(c)
	}
}

// Step follows code that may have changed anything.
func (r *Recorder) Step(c *Call, at *Line) { r.step(c, at, everything) }

// Declared follows code that has changed nothing but its new variables.
func (r *Recorder) Declared(c *Call, at *Line) { r.step(c, at, span{}) }

// Stored follows code that has changed nothing but what a pointer points to, which holds no pointer.
func (r *Recorder) Stored(c *Call, at *Line, pointer any) {
	p := reflect.ValueOf(pointer)
	r.step(c, at, span{p.Pointer(), p.Pointer() + p.Type().Elem().Size()})
}

func (r *Recorder) step(c *Call, at *Line, written span) {
	if !r.lock() {
		return
	}
	defer r.mu.Unlock()
	c.thread.top, c.line = c, at.Index // A panic that was recovered has left its calls.
	if r.At != "" {
		c.takeDeclared()
	} else if changes := r.look(c, at, written); changes != nil {
		r.record(c, changes, r.changeCaption(changes, r.recording.Len()+1))
	}
}

func (c *Call) takeDeclared() {
	for _, b := range c.declared {
		c.bind(b)
	}
	c.declared = c.declared[:0]
}

// Finish ends the recording. If the cell has failed, the last step is the failure, with its message.
func (r *Recorder) Finish(failure *rt.Failure, message string) *trace.Recording {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.over.Store(true)
	c := r.Root
	if c.line = noLine; failure != nil {
		c = r.failedCall(failure.Stack)
	}
	c.declared, r.others, r.waiting = nil, nil, 0
	var changes []change
	if r.runtime.Goroutines() <= max(r.goroutines-1, 0) {
		r.goroutines = 0
		changes = r.look(c, nil, everything)
	}
	if message != "" {
		r.record(c, changes, failureCaption(message))
	} else if changes != nil && r.At == "" {
		r.record(c, changes, r.changeCaption(changes, r.recording.Len()+1))
	}
	recording := r.recording
	r.recording, r.seen, r.Root.visible, r.Root.thread.top = nil, nil, nil, nil
	return recording
}

// failedCall returns the innermost call that a stack shows, at its line.
func (r *Recorder) failedCall(stack []rt.Frame) *Call {
	tops := []*Call{r.Root.thread.top}
	for _, t := range r.others {
		tops = append(tops, t.top)
	}
	for _, frame := range stack {
		for _, c := range tops {
			source := c.fn.Source
			if site := frame.Site; site != nil && site.Cell == source.Cell && source.FirstLine <= site.Line && site.Line < source.FirstLine+len(source.Lines) {
				c.line = site.Line - source.FirstLine
				return c
			}
		}
	}
	return tops[0]
}
