// Package direct makes calls between closure code and Go functions without reflect,
// which takes ten times as long as a small function does.
//
// Go can only do that for a function type that the program spells out. So the
// generator lists the types of the functions and methods that cells call in their
// loops, and of the callbacks that those take. Each listed type also serves all others
// with the same vm.CallType.
package direct

//go:generate go run ./gen

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

// A Call has the slots of a call of a Go function.
type Call struct {
	Fn            vm.Slot
	Args, Results []vm.Slot
}

// Op returns the op that makes the call, for a function of type t. It returns nil if
// that type is not listed.
func (c Call) Op(t reflect.Type) vm.Op {
	if step := c.step(zeroOf(t)); step != nil {
		return func(next vm.Step) vm.Step { return step(c, next) }
	}
	return nil
}

// Exporter returns what makes a Go function of a closure, or nil if its type is not listed.
func Exporter(s *vm.Signature) func(*vm.Closure) reflect.Value {
	isFunc := func(t reflect.Type) bool { return t.Kind() == reflect.Func }
	if slices.ContainsFunc(slices.AppendSeq(slices.Collect(s.Type.Ins()), s.Type.Outs()), isFunc) {
		return nil // Such an operand must be converted between a Go function and a closure.
	}
	if export := exporter(zeroOf(s.Type)); export != nil {
		return func(c *vm.Closure) reflect.Value { return reflect.ValueOf(export(s, c)) }
	}
	return nil
}

// zeroOf returns a nil function of the type that is listed for t.
func zeroOf(t reflect.Type) any { return reflect.Zero(vm.CallType(t)).Interface() }
