// Package cellvalue lets our packages inspect an any, or a panic, that may come from a cell.
//
// Go cannot make types with methods at run time. So a value of a type that a
// cell declared arrives in a box, and the box has the methods of every interface
// that we export, whether the value has them or not. A type assertion to an
// interface therefore always succeeds. Ask with [As] instead:
//
//	if framer, ok := cellvalue.As[sim.Framer](v); ok { ... }
//
// A parameter whose type is the interface needs no such care, since the cell was
// type-checked. For values of compiled types, each function here does what the
// plain Go would.
package cellvalue

import (
	"fmt"
	"reflect"
)

// A Box holds a value of a cell's type.
type Box interface {
	// ValueImplements reports whether the value itself has an interface's methods.
	ValueImplements(iface reflect.Type) bool
	// ValueTypeName returns the value's type as %T prints it.
	ValueTypeName() string
}

// As is the type assertion v.(I), for an interface I.
func As[I any](v any) (as I, ok bool) {
	if b, boxed := v.(Box); boxed && !b.ValueImplements(reflect.TypeFor[I]()) {
		return as, false
	}
	as, ok = v.(I)
	return as, ok
}

// TypeName returns the type of v, as %T would print it in a compiled program.
func TypeName(v any) string {
	if b, boxed := v.(Box); boxed {
		return b.ValueTypeName()
	}
	return fmt.Sprintf("%T", v)
}

// IsNil reports whether v is nil, or a nil pointer.
func IsNil(v any) bool {
	p := reflect.ValueOf(v)
	return !p.IsValid() || p.Kind() == reflect.Pointer && p.IsNil()
}
