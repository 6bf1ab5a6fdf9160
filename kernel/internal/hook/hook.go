// Package hook has the functions that package modules makes imported packages call,
// where they could otherwise tell a cell from a Go program. It imports none of our
// packages, since those may come to import the user's.
package hook

import "reflect"

// A box is a dyn.Box: a value of a cell's type, in an interface.
type box interface {
	OperandFor(asserted reflect.Type, must bool) any
	ZeroMirror() any
}

// Operand returns what to assert in place of x, to the type that pointer points to.
// must says that the assertion panics if it fails.
func Operand(x, pointer any, must bool) any {
	if b, ok := x.(box); ok {
		return b.OperandFor(reflect.TypeOf(pointer).Elem(), must)
	}
	return x
}

// Typed returns what to print with %T in place of x.
func Typed(x any) any {
	if b, ok := x.(box); ok {
		return b.ZeroMirror()
	}
	return x
}
