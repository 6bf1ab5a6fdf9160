package vm

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// A Dispatcher finds one method in whatever an interface holds, and remembers it by type.
type Dispatcher struct {
	// Resolve returns the method of an interface's content, which is not nil.
	Resolve func(x any) Method
	// General calls the method of any content, by reflect. Its receiver is an any.
	General func() *Closure

	known typeCache[dispatch]
}

// A Method is the function to call for one dynamic type.
type Method struct {
	// Target is nil where Path leads to an interface, or else only Dispatcher.General will do.
	Target *Target
	// Path leads through embedded fields to the receiver.
	Path []int
	// Receiver finds the receiver in the value. For a function it returns the *Closure.
	Receiver func(reflect.Value) reflect.Value
}

// A dispatch is a Method, with what a call needs to pass its receiver.
type dispatch struct {
	Method
	// byOffset says that the receiver is, or is at, the interface's second word plus offset.
	byOffset bool
	offset   uintptr
	// layout is that of the receiver if it is at that address, and nil if it is that address.
	layout *Layout
	// receiver is its layout in any case.
	receiver *Layout
}

// locate works out how to find the receiver in a value of type t without reflect, if it can.
func (m *dispatch) locate(t reflect.Type) {
	receiver := m.Target.Load().function.signature.Type.In(0)
	switch m.receiver = LayoutOf(receiver); {
	case receiver.Kind() == reflect.Func:
		return
	case isHeldInWord(t) && t == receiver && len(m.Path) == 0:
		m.byOffset = true
		return
	case t.Kind() == reflect.Pointer:
		t = t.Elem()
	case isHeldInWord(t):
		return
	}
	for _, i := range m.Path {
		if t.Kind() != reflect.Struct {
			return
		}
		m.offset, t = m.offset+t.Field(i).Offset, t.Field(i).Type
	}
	if t == receiver {
		m.byOffset, m.layout = true, m.receiver
	} else if t.Kind() != reflect.Pointer && receiver.Kind() == reflect.Pointer && receiver.Elem() == t {
		m.byOffset = true
	}
}

// A Bound is a method with its receiver, ready to be called any number of times.
type Bound struct {
	closure *Closure
	// The receiver is a copy of what pointer points to if there is a layout, or else pointer itself.
	pointer Pointer
	layout  *Layout
}

// Bind returns the method of x.
func (d *Dispatcher) Bind(x any) Bound {
	key, data := typeOf(x)
	if m := d.known.get(key); m != nil && m.byOffset && data != nil {
		return Bound{m.Target.Load(), add(data, m.offset), m.layout}
	}
	return d.bindByReflect(x)
}

var interfaceLayout = LayoutOf(reflect.TypeFor[any]())

func (d *Dispatcher) bindByReflect(x any) Bound {
	if x == nil {
		dyn.PanicNil()
	}
	v := reflect.ValueOf(x)
	if b, ok := x.(dyn.Box); ok {
		v = reflect.ValueOf(b.Value)
	}
	key, _ := typeOf(x)
	m := d.known.get(key)
	if m == nil {
		found := dispatch{Method: d.Resolve(x)}
		if found.Target != nil {
			found.locate(v.Type())
		}
		m = d.known.put(key, found)
	}
	switch {
	case m.byOffset && m.layout == nil && len(m.Path) == 0:
		_, data := typeOf(x)
		return Bound{m.Target.Load(), data, nil}
	case m.Target == nil && len(m.Path) > 0:
		return d.Bind(m.Receiver(v).Interface())
	case m.Target == nil || v.Kind() == reflect.Pointer && v.IsNil():
		return Bound{d.General(), Pointer(new(x)), interfaceLayout}
	}
	if v = m.Receiver(v); v.Kind() == reflect.Pointer {
		return Bound{m.Target.Load(), v.UnsafePointer(), nil}
	}
	if !v.CanAddr() {
		v = dyn.Variable(v)
	}
	return Bound{m.Target.Load(), v.Addr().UnsafePointer(), m.receiver}
}

// pass stores the receiver at an address.
func (b Bound) pass(to Pointer) {
	if b.layout == nil {
		*(*Pointer)(to) = b.pointer
	} else {
		b.layout.copy(to, b.pointer)
	}
}

// Enter is Closure.Enter for a step of f, on the same goroutine. It sets the receiver, and needs no Leave.
func (b Bound) Enter(f *Frame) *Frame {
	g := f.thread.push(b.closure, f)
	b.pass(g.Address(b.closure.function.signature.Params[0]))
	return g
}
