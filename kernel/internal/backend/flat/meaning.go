package flat

// These functions give the meaning of some constructs in terms of reflect. A back
// end uses them where it has no quicker way.

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// ImplementInstead is the way round a library's interface that a box lacks.
const ImplementInstead = "declare an interface of your own with the same methods, or use a library type that implements it"

// StoreContent puts an interface's content in a place whose type it is known to have.
func StoreContent(place reflect.Value, x any) {
	switch v := reflect.ValueOf(x); {
	case x == nil:
		place.SetZero()
	case v.Type().AssignableTo(place.Type()):
		place.Set(v)
	default:
		panic("using " + dyn.TypeName(x) + " as " + place.Type().String() + " is not supported in cells: " + ImplementInstead)
	}
}

// AssertInto stores x.(t), or else the zero value, in a place.
func AssertInto(place reflect.Value, x any, t *dyn.Type) bool {
	if _, ok := t.Assert(x); !ok {
		place.SetZero()
		return false
	}
	if t.Rep.Kind() != reflect.Interface {
		x = dyn.Unbox(x)
	}
	StoreContent(place, x)
	return true
}

// Func returns the method as a native function.
func (e *Method) Func() reflect.Value {
	method := e.Requirement
	return reflect.MakeFunc(e.Rep, func(args []reflect.Value) []reflect.Value {
		return method.Call(args[0].Interface(), args[1:])
	})
}

// Func returns the forwarder as a native function.
func (f Forwarder) Func() reflect.Value {
	variable := f.To.Pointer.Elem()
	return reflect.MakeFunc(variable.Type(), func(args []reflect.Value) []reflect.Value { return dyn.Apply(variable, args) })
}
