package probe

// This file compares the variables with their last copies.

import (
	"math"
	"runtime/debug"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
)

// noLine is the line of a step that no line has led to.
const noLine = -1

// A span is a range of addresses.
type span struct{ low, high uintptr }

var everything = span{0, math.MaxUint}

func (s span) overlaps(t span) bool { return s.low < t.high && t.low < s.high }

func (s span) union(t span) span {
	switch {
	case s == span{}:
		return t
	case t == span{}:
		return s
	}
	return span{min(s.low, t.low), max(s.high, t.high)}
}

// seen is what is known of a name.
type seen struct {
	// last is the last copy of any variable of the name, and pointer is to that variable.
	last    *node
	pointer any
	// current says that the name still stands for that variable, and complete that no change
	// of it can have been missed.
	current, complete bool
}

// A change is a name whose value differs from the one before, which may be nil.
type change struct {
	name          int
	before, after *node
}

// shared reports whether other goroutines may be changing the variables while a call looks.
func (r *Recorder) shared(c *Call) bool {
	return len(r.others) > 0 || r.running() > max(r.goroutines, 1) || c.thread != r.Root.thread && !r.over.Load()
}

// look copies the variables that a call sees, given that only a span has been written to since
// the last look. Among other goroutines, it reads only what the line, if there is one, assigns to.
func (r *Recorder) look(c *Call, at *Line, written span) (changes []change) {
	for _, b := range c.declared {
		r.seen[b.Name].complete = false
	}
	c.takeDeclared()
	shared := r.shared(c)
	for name, b := range c.visible {
		s := &r.seen[name]
		assigned := at != nil && at.Assigns&(1<<name) != 0
		if shared && at != nil && !assigned {
			s.complete = false
			continue
		}
		before := s.last
		if b.pointer == s.pointer && s.current && s.complete && written != everything && !s.last.opaque {
			s.last = s.last.patched(written)
		} else {
			r.copyAfresh(s, b, assigned && at.AssignsEntry)
		}
		if s.complete = !shared; s.current && !equal(before, s.last) {
			changes = append(changes, change{name, before, s.last})
		}
	}
	return changes
}

// follow takes up the variables that the names stand for in a call, without a step.
func (r *Recorder) follow(c *Call) {
	if r.At != "" || r.shared(c) {
		return
	}
	for name, b := range c.visible {
		if s := &r.seen[name]; b.pointer != s.pointer {
			r.copyAfresh(s, b, false)
			s.complete = true
		}
	}
}

// copyAfresh copies all of a variable. ownsMap says that the caller has just written to it, and it is a map.
func (r *Recorder) copyAfresh(s *seen, b binding, ownsMap bool) {
	if s.pointer, s.current = b.pointer, false; b.pointer == nil {
		return
	}
	// To read a map while a goroutine writes to it is fatal. Other memory may then make no sense.
	alone := len(r.others) == 0 && (r.running() == 0 || r.running() == 1 && !r.over.Load())
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _ = recover() }()
	if v, ok := b.view(); ok {
		s.last, s.current = copier{readsMaps: alone, readsOuterMap: ownsMap}.copy(v, s.last, 0), true
	}
}

// record adds a step, with the values that were last seen.
func (r *Recorder) record(c *Call, changes []change, caption i18n.Phrase) {
	m := moment{Spec: &r.Spec, call: c, line: c.line, changes: changes, values: make([]*node, len(r.seen))}
	bytes := 0
	for name, s := range r.seen {
		if s.current {
			m.values[name], bytes = s.last, bytes+s.last.bytes
		}
	}
	if r.recording.Len() > 0 || slices.ContainsFunc(m.values, func(n *node) bool { return n != nil }) || c.fn.IsTarget {
		r.recording.Add(func() trace.Step { return m.step(caption) }, bytes)
	}
}
