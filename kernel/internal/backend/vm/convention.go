package vm

// This file lets one direct call serve many function types. It relies on one fact about
// Go's calling convention: how a value is passed depends on its kind and size, and not
// on its type's name, on what it points to, or on the methods of an interface. The
// compiler shares the code of generic functions on the same grounds.

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// CallType returns a function type that is called just as t is. Many types share it:
// func(*big.Int, uint) error and func(*list.List, int) any are both func(Pointer, int) any.
func CallType(t reflect.Type) reflect.Type {
	in, out := lists.Map(slices.Collect(t.Ins()), passedAs), lists.Map(slices.Collect(t.Outs()), passedAs)
	return reflect.FuncOf(in, out, false) // A variadic parameter is passed as a slice.
}

func passedAs(t reflect.Type) reflect.Type {
	switch t.Kind() {
	case reflect.Bool:
		return reflect.TypeFor[bool]()
	case reflect.Uint8:
		return reflect.TypeFor[uint8]()
	case reflect.Int, reflect.Int64, reflect.Uint, reflect.Uint64, reflect.Uintptr:
		return reflect.TypeFor[int]()
	case reflect.String:
		return reflect.TypeFor[string]()
	case reflect.Chan, reflect.Func, reflect.Map, reflect.Pointer:
		return reflect.TypeFor[Pointer]()
	case reflect.Slice:
		return reflect.TypeFor[[]byte]()
	case reflect.Interface:
		return reflect.TypeFor[any]()
	case reflect.Struct:
		if t.NumField() == 0 {
			return reflect.TypeFor[struct{}]()
		}
	}
	return t
}
