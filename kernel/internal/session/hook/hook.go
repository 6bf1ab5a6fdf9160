// Package hook has the functions that package modules makes imported packages call,
// where they could otherwise tell a cell from a Go program. It does not import
// package dyn, which in a built worker imports the user's packages.
package hook

import (
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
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

// Typed returns what stands for x where only its type is wanted, and not the methods.
func Typed(x any) any {
	if b, ok := x.(box); ok {
		return b.ZeroMirror()
	}
	return x
}

// Recovered takes the result of recover, and returns the value that was given to panic.
func Recovered(v any) any {
	if p, ok := v.(cellvalue.Panic); ok {
		p.Recovered(nil)
		v = p.Value()
	}
	if _, ok := v.(*runtime.PanicNilError); ok && recoversNil.Load() {
		return nil
	}
	return v
}

// recoversNil says that the process started with the GODEBUG setting panicnil=1,
// which is the default of a module older than Go 1.21.
var recoversNil atomic.Bool

// ConfinePanicNil turns panicnil=1 off, and leaves it to [Recovered] to apply. With it on,
// every recover in the interpreter would stop a panic(nil) without knowing.
func ConfinePanicNil() {
	defer func() {
		if recover() == nil {
			recoversNil.Store(true)
			_ = os.Setenv("GODEBUG", strings.TrimPrefix(os.Getenv("GODEBUG")+",panicnil=0", ",")) // The runtime watches it.
		}
	}()
	panic(nil)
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
