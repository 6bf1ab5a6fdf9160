package dyn

import (
	"reflect"
	"strings"
)

// A Method is a member of a type's method set.
type Method struct {
	Signature Signature
	// Path leads through embedded fields to the receiver of a promoted method.
	Path []int
	// Func points to the function, which takes the receiver first. It is unset
	// where Path ends at an interface.
	Func reflect.Value
	// Slot is the *flat.Slot that Func belongs to, for a method that a cell declares.
	Slot any
}

// A MethodSet holds a type's methods by name.
type MethodSet map[string]*Method

// Find returns the method of t that meets the requirement, or nil. A requirement with
// no signature takes any.
func (want Requirement) Find(t *Type) *Method {
	if m := t.Method(want.Name); m != nil && (want.Signature.Key == "" || want.Signature.Key == m.Signature.Key) {
		return m
	}
	return nil
}

// Call calls the method of the given name on an interface's content. The last
// argument of a variadic method is a slice.
func Call(x any, name string, args []reflect.Value) []reflect.Value {
	return Requirement{Name: name}.Call(x, args)
}

// Call is the function [Call] for code that was compiled against a signature,
// which a later cell may have changed.
func (want Requirement) Call(x any, args []reflect.Value) []reflect.Value {
	name := want.Name
	switch x := x.(type) {
	case nil:
		PanicNil()
	case Box:
		receiver := reflect.ValueOf(x.Value)
		if base := x.Type.Elem; receiver.Kind() == reflect.Pointer && receiver.IsNil() && base != nil && base.declares(name) {
			_, short, _ := strings.Cut(base.Name, ".")
			panic(Error("value method " + base.Name + "." + name + " called using nil *" + short + " pointer"))
		}
		m := want.Find(x.Type)
		if m == nil {
			panic(&MissingMethodError{x.Type.Name, name})
		}
		return m.call(receiver, want, args)
	}
	if m, ok := compiledMethodOf(x, name); ok {
		return m.function.Call(append([]reflect.Value{reflect.ValueOf(x)}, args...))
	}
	return Apply(reflect.ValueOf(x).MethodByName(name), args)
}

// A MissingMethodError is the panic of a call through an interface, if the value has
// lost the method since it was put there.
type MissingMethodError struct{ Type, Method string }

func (e *MissingMethodError) Error() string {
	return "a later cell has changed or removed the method " + e.Method + " of " + e.Type
}

// Apply calls fn, whose last argument is a slice if it is variadic.
func Apply(fn reflect.Value, args []reflect.Value) []reflect.Value {
	if !fn.IsValid() || fn.IsNil() {
		PanicNil()
	}
	if fn.Type().IsVariadic() {
		return fn.CallSlice(args)
	}
	return fn.Call(args)
}

func (t *Type) declares(name string) bool {
	m := t.Method(name)
	return m != nil && len(m.Path) == 0
}

func (m *Method) call(value reflect.Value, want Requirement, args []reflect.Value) []reflect.Value {
	receiver := m.Receiver(value)
	if !m.Func.IsValid() {
		return want.Call(receiver.Interface(), args)
	}
	return Apply(m.Func.Elem(), append(append(make([]reflect.Value, 0, 1+len(args)), receiver), args...))
}

// Receiver returns what the method takes first, when it is called on a value of its type.
func (m *Method) Receiver(v reflect.Value) reflect.Value {
	for _, index := range m.Path {
		v = fieldOf(indirect(v), index)
	}
	switch {
	case !m.Func.IsValid():
	case m.Func.Type().Elem().In(0).Kind() != reflect.Pointer:
		return indirect(v)
	case v.Kind() != reflect.Pointer:
		return v.Addr()
	}
	return v
}

// indirect follows v if it is a pointer.
func indirect(v reflect.Value) reflect.Value {
	if v.Kind() != reflect.Pointer {
		return v
	}
	if v.IsNil() {
		PanicNil()
	}
	return v.Elem()
}

// PanicNil panics with the runtime's own error for a nil dereference.
func PanicNil() { *nowhere() = 0 }

func nowhere() *int { return nil }

// Has reports whether an interface's content has a method of the given name
// and of type F.
func Has[F any](x any, name string) bool {
	return has(x, Requirement{name, Signature{Native: reflect.TypeFor[F]()}})
}

func has(x any, want Requirement) bool {
	if b, ok := x.(Box); ok {
		m := b.Type.Method(want.Name)
		if m != nil && want.Signature.Native != nil {
			return m.Signature.Native == want.Signature.Native
		}
		return m != nil && m.Signature.Key == want.Signature.Key
	}
	if x == nil {
		return false
	}
	if m, ok := compiledMethodOf(x, want.Name); ok && want.Signature.Key != "" {
		return m.signatureKey == want.Signature.Key
	}
	m := reflect.ValueOf(x).MethodByName(want.Name)
	return m.IsValid() && m.Type() == want.Signature.Native
}
