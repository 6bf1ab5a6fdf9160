package rt

import (
	"fmt"
	"runtime"
	"slices"
)

// A Kind is a way in which a cell can end early.
type Kind int

// The kinds of failure, each with the field of Failure that says more.
const (
	Panicked    Kind = iota // Values
	Interrupted             // Cause
	Exited                  // Status
	Outdated                // Cause
	Overflowed
	Deadlocked
)

// A Failure says why a cell ended early.
type Failure struct {
	Kind   Kind
	Values []any // of a panic, after those of the panics that it interrupted
	Cause  error
	Status int
	// Goroutine says that it happened in a goroutine that the cell started.
	Goroutine bool
	// Stack holds the calls in progress, innermost first.
	Stack []Frame
}

func (*Failure) Error() string { return "the cell has ended" }

// A Site is a place in a cell's source.
type Site struct {
	Func string // "" for a cell's own statements
	Cell string
	Line int
	Text string // of the line
	// Caller is the call that Func was inlined at, if it was.
	Caller *Site
	// Recursive marks a function's call of itself, which only the stack of a panic shows.
	Recursive bool
}

// String returns the place as a stack shows it.
func (s *Site) String() string {
	place := fmt.Sprintf("%s, line %d", s.Cell, s.Line)
	if s.Func == "" {
		return place
	}
	return s.Func + " (" + place + ")"
}

// A Frame stands for consecutive calls in progress at one site.
type Frame struct {
	Site  *Site // nil for calls that were left out
	Calls int
	// Kept holds the innermost few of those calls, and then the outermost.
	Kept []Call
}

const mostKept = 5

// A trace collects frames while a stack unwinds. It keeps the traceEnd innermost
// and the traceEnd outermost, and counts the calls between them.
type trace struct {
	inner, outer []Frame
	dropped      int
	// brief leaves out recursion and variables. atOrigin says that it has only the site of a panic so far.
	brief, atOrigin bool
	// entriesLeft counts the calls into compiled cells that the panic has yet to leave.
	entriesLeft int
	// innermost counts the compiled calls that were added ahead of their entry's turn.
	innermost int
}

const traceEnd = 5

// add adds a site, which may be nil, and those that it was inlined at. locals may be nil too.
func (t *trace) add(site *Site, locals Locals) {
	if t.brief {
		locals = nil
	}
	for ; site != nil && (!site.Recursive || !t.brief); site = site.Caller {
		frames, call := &t.inner, Call{site: site, locals: locals}
		if t.atOrigin = false; len(t.outer) > 0 {
			frames = &t.outer
		}
		if n := len(*frames); n > 0 && (*frames)[n-1].Site.sameLine(site) {
			last := &(*frames)[n-1]
			last.Calls, last.Kept = last.Calls+1, append(last.Kept[:min(len(last.Kept), mostKept-1)], call)
			continue
		}
		if len(t.inner) == traceEnd {
			frames = &t.outer
		}
		var spare []Call
		if len(t.outer) == traceEnd {
			t.dropped, spare = t.dropped+t.outer[0].Calls, t.outer[0].Kept[:0]
			t.outer = slices.Delete(t.outer, 0, 1)
		}
		*frames = append(*frames, Frame{site, 1, append(spare, call)})
	}
}

func (s *Site) sameLine(other *Site) bool {
	return s.Line == other.Line && s.Func == other.Func && s.Cell == other.Cell
}

func (t *trace) stack() []Frame {
	if t.dropped == 0 {
		return slices.Concat(t.inner, t.outer)
	}
	return slices.Concat(t.inner, []Frame{{Calls: t.dropped}}, t.outer)
}

func (r *Runtime) setTrace(t *trace) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.trace = t
}

// Tracing reports whether any frame of the present panic has been noted.
func (r *Runtime) Tracing() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.trace != nil
}

// Note adds a frame to the trace of a panic, unless its site is nil.
func (r *Runtime) Note(site *Site) {
	if site != nil {
		r.NoteCalls(func(yield func(*Site, Locals) bool) { yield(site, nil) })
	}
}

// fail ends the calling goroutine, and so its cell, without running deferred calls.
func (r *Runtime) fail(site *Site, failure *Failure) {
	g, known := r.lookup(GoroutineID())
	r.setTrace(&trace{brief: failure.Kind != Panicked})
	r.Note(site)
	g.run.skipDefers.Store(true)
	if g.failure = failure; !known {
		r.stop(g.run, failure)
	}
	runtime.Goexit()
}
