package vm

import (
	"reflect"
)

// A Dispatcher finds one method in whatever an interface holds, and remembers it by type.
type Dispatcher struct {
	// Resolve returns the method of an interface's content, which is not nil.
	Resolve func(x any) Method
	// General calls the method of any content, by reflect. Its receiver is an any.
	General func() *Closure

	known typeCache[*dispatch]
}

// A Method is the function to call for one dynamic type.
type Method struct {
	// Target is nil where only Dispatcher.General will do.
	Target *Target
	// Receiver, if set, finds the receiver in the value, where that is not the value
	// itself or what it points to. For a function it returns the *Closure.
	Receiver func(reflect.Value) reflect.Value
}

// A dispatch is a Method, with what a call needs to pass its receiver.
type dispatch struct {
	Method
	// pointee is the layout of the receiver if the value points to that.
	pointee *Layout
}

func (d *Dispatcher) find(x any) (m *dispatch, value any) {
	t, value := typeOf(x)
	m, ok := d.known.get(t)
	if !ok {
		m = &dispatch{Method: d.Resolve(x)}
		if m.Target != nil && m.Receiver == nil {
			if receiver := m.Target.Load().function.signature.Type.In(0); receiver != reflect.TypeOf(value) {
				m.pointee = LayoutOf(receiver)
			}
		}
		d.known.put(t, m)
	}
	return m, value
}

// A Bound is a method with its receiver, ready to be called any number of times.
type Bound struct {
	closure *Closure
	// The receiver is a copy of value if that is valid, or else of what pointer points
	// to if there is a pointee, or else pointer itself.
	value   reflect.Value
	pointer Pointer
	pointee *Layout
}

// Bind sets b to the method of x.
func (d *Dispatcher) Bind(b *Bound, x any) {
	m, value := d.find(x)
	v := reflect.ValueOf(value)
	if m.Target == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		*b = Bound{closure: d.General(), value: reflect.ValueOf(x)}
		return
	}
	if m.Receiver != nil {
		v = m.Receiver(v)
	}
	if c := m.Target.Load(); m.pointee == nil && c.function.receiver != 0 {
		*b = Bound{closure: c, value: v}
	} else {
		*b = Bound{closure: c, pointer: v.UnsafePointer(), pointee: m.pointee}
	}
}

// Enter is Frame.Enter for the method. It sets the receiver.
func (b *Bound) Enter(f *Frame, last **Frame) *Frame {
	g, fn := f.Enter(b.closure, last), b.closure.function
	switch {
	case b.value.IsValid():
		fn.receiver.In(g).Set(b.value)
	case b.pointee != nil:
		b.pointee.copy(g.Address(fn.signature.Params[0]), b.pointer)
	default:
		*At[Pointer](g, fn.signature.Params[0]) = b.pointer
	}
	return g
}

// Method returns the op that calls a method of the any in an operand. Args has all
// the arguments but that one.
//
//go:noinline
func (c *Call) Method(d *Dispatcher, receiver Operand) Op {
	return func(next Step) Step {
		site := c.before(next)
		return func(f *Frame) (*Frame, Step) {
			var method Bound
			d.Bind(&method, *as[any](receiver.at(f)))
			return site.start(f, method.Enter(f, At[*Frame](f, site.Last)))
		}
	}
}
