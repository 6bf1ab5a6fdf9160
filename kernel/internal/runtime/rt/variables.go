package rt

// A panic's stack shows variables. Running code does nothing for that: a back end reads them
// from its frames as those unwind.

import (
	"iter"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// A Variable is one that a stack shows.
type Variable struct {
	Name string
	// Type has the names of fields, but no methods.
	Type  *dyn.Type
	Value reflect.Value
}

// Locals is a back end's frame, while it unwinds.
type Locals interface {
	// Variables returns the function's parameters, and the variables in the line of a site.
	Variables(*Site) []Variable
}

// A Call is one call in progress.
type Call struct {
	Variables []Variable

	site   *Site
	locals Locals // until the variables have been read
}

// largestCopied is the size past which a variable is not copied, since most panics are
// recovered and never shown.
const largestCopied = 1 << 10

// read copies the variables of the calls that were just added, before their frames are used again.
func (t *trace) read() {
	for _, frames := range [][]Frame{t.inner, t.outer} {
		for _, frame := range frames {
			for i := range frame.Kept {
				frame.Kept[i].read()
			}
		}
	}
}

func (c *Call) read() {
	if c.locals == nil {
		return
	}
	c.Variables, c.locals = c.locals.Variables(c.site), nil
	for i, v := range c.Variables {
		if v.Value.Type().Size() <= largestCopied {
			c.Variables[i].Value = dyn.Variable(v.Value)
		}
	}
}

// NoteCalls is [Runtime.Note] for several frames, innermost first, with their variables.
func (r *Runtime) NoteCalls(calls iter.Seq2[*Site, Locals]) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.native.noteInnermost()
	for site, locals := range calls {
		if site != nil && r.trace == nil {
			r.trace = &trace{}
		}
		if r.trace != nil {
			r.trace.add(site, locals)
		}
	}
	if r.trace != nil {
		r.trace.read()
	}
}

// NoteOrigin gives the variables of the frame that has called [Runtime.Panic], which knew only its site.
func (r *Runtime) NoteOrigin(locals Locals) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := r.trace
	if t == nil || !t.atOrigin {
		return
	}
	t.atOrigin = false
	for _, frame := range t.inner {
		for i := range frame.Kept {
			frame.Kept[i].locals = locals
		}
	}
	t.read()
}
