package vm

// In a slot, a function value is a *Closure. Everywhere else, such as in a struct, a
// cell's variable or an argument to the library, it must be a Go function. So a
// closure is exported when it is stored, and imported when it is loaded.

import (
	"sync/atomic"
	"weak"
)

// A Closure is a function value. The variables that it captures follow it in memory.
type Closure struct {
	function *Function
	export   atomic.Pointer[export]
}

// An export is the Go function that stands for a closure.
type export struct {
	code  Pointer
	entry *exportEntry // nil if the closure only calls code
}

// NewClosure returns the closure of a function that captures nothing.
func NewClosure(fn *Function) *Closure { return &Closure{function: fn} }

func (fn *Function) newClosure() *Closure {
	c := as[Closure](fn.closure.allocate())
	c.function = fn
	return c
}

// MakeClosure returns the op that makes a closure, with copies of the slots that it captures.
//
//go:noinline
func MakeClosure(dst Slot, fn *Function, captures Transfer) Op {
	return Do(func(f *Frame) {
		c := fn.newClosure()
		captures.apply(Pointer(c), Pointer(f))
		*At[*Closure](f, dst) = c
	})
}

// Wrap returns a closure that calls a Go function of this type.
func (s *Signature) Wrap(code Pointer) *Closure {
	c := s.Foreign().newClosure()
	*as[Pointer](add(Pointer(c), uintptr(firstCapture))) = code
	c.export.Store(&export{code: code})
	return c
}

// Code returns the Go function that stands for c, which may be nil.
func (c *Closure) Code() Pointer {
	if c == nil {
		return nil
	}
	if c.export.Load() == nil {
		code := CodeOf(c.function.signature.Export(c))
		c.export.CompareAndSwap(nil, &export{code, &exportEntry{hash(code), weak.Make(c)}})
		c.function.machine.exported.refresh(c)
	}
	return c.export.Load().code
}

// Import returns a closure for a Go function of type s, which may be nil.
func (m *Machine) Import(s *Signature, code Pointer) *Closure { return m.importAgain(s, code, nil) }

// importAgain is Import, given what it returned last time at the same place.
func (m *Machine) importAgain(s *Signature, code Pointer, last *Closure) *Closure {
	if code == nil {
		return nil
	}
	if c := m.exported.find(code); c != nil {
		return c
	}
	if last != nil && last.export.Load().code == code {
		return last
	}
	return s.Wrap(code)
}

// ImportOp returns the op that imports the Go function src. Nothing else may write to dst.
//
//go:noinline
func (m *Machine) ImportOp(dst Slot, src Operand, s *Signature) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			code, last := *as[Pointer](src.at(f)), At[*Closure](f, dst)
			if *last != nil {
				if e := (*last).export.Load(); e.code == code && e.entry != nil {
					return f, next
				}
			}
			*last = m.importAgain(s, code, *last)
			return f, next
		}
	}
}

// ExportOp returns the op that exports the closure src.
func ExportOp(dst, src Operand) Op {
	return Do(func(f *Frame) {
		code := (*as[*Closure](src.at(f))).Code()
		*as[Pointer](dst.at(f)) = code
	})
}

// An exportTable finds the closure that a Go function stands for, since the function
// cannot be asked. It is only a cache, of two entries a set. A closure that has
// fallen out is called once as a Go function, and that call puts it back.
type exportTable struct {
	sets [1 << exportBits][2]atomic.Pointer[exportEntry]
}

const exportBits = 14

// An exportEntry keeps neither the closure nor its Go function alive.
type exportEntry struct {
	hash    uint64
	closure weak.Pointer[Closure]
}

func (t *exportTable) set(hash uint64) *[2]atomic.Pointer[exportEntry] {
	return &t.sets[hash>>(64-exportBits)]
}

func (t *exportTable) find(code Pointer) *Closure {
	h := hash(code)
	for way := range t.set(h) {
		if e := t.set(h)[way].Load(); e != nil && e.hash == h {
			if c := e.closure.Value(); c != nil && c.export.Load().code == code {
				return c
			}
		}
	}
	return nil
}

// refresh makes sure that the table has a closure, if that has been exported.
func (t *exportTable) refresh(c *Closure) {
	e := c.export.Load()
	if e == nil || e.entry == nil {
		return
	}
	if set := t.set(e.entry.hash); set[0].Load() != e.entry && set[1].Load() != e.entry {
		set[1].Store(set[0].Swap(e.entry))
	}
}
