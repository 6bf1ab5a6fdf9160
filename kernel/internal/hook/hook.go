// Package hook has the functions that package modules makes imported packages call,
// where they could otherwise tell a cell from a Go program. It does not import
// package dyn, which in a built worker imports the user's packages.
package hook

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/cellpanic"
)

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

// Typed returns what stands for x where only the name or the kind of its type is wanted.
func Typed(x any) any {
	if b, ok := x.(box); ok {
		return b.ZeroMirror()
	}
	return x
}

// Recovered takes the result of recover, and returns the value that was given to panic.
func Recovered(v any) any {
	if p, ok := v.(cellpanic.Panic); ok {
		p.Recovered(nil)
		return p.Value()
	}
	return v
}

// Searched returns what errors.As should search in place of err, for an interface
// that has more methods than Error.
func Searched(err error) error {
	if err == nil {
		return nil
	}
	return searched{err}
}

type searched struct{ error }

// As is errors.As, but takes a box only for what its value is.
func (s searched) As(target any) bool {
	place := reflect.ValueOf(target).Elem()
	if found := Operand(s.error, target, false); found != nil && reflect.TypeOf(found).Implements(place.Type()) {
		place.Set(reflect.ValueOf(found))
		return true
	}
	if converter, ok := s.error.(interface{ As(any) bool }); ok && converter.As(target) {
		return true
	}
	var wrapped []error
	switch err := s.error.(type) { //nolint:errorlint // This is the walk that errors.As does.
	case interface{ Unwrap() error }:
		wrapped = []error{err.Unwrap()}
	case interface{ Unwrap() []error }:
		wrapped = err.Unwrap()
	}
	return slices.ContainsFunc(wrapped, func(err error) bool { return searched{err}.As(target) })
}
