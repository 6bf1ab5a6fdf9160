package shim

// A type assertion in compiled code does not see a cell's type. In an interface with
// methods it sees a dyn.Box, which has the methods of every interface. In an any it
// sees the mirror, which for type Dir int is a plain int. Neither can be mended, so the
// user is warned where a local package may get an answer that Go would not give.

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/library"
)

// warnOfAssertions returns compiled, warning of each argument that an assertion in its package would misjudge.
func (s *Set) warnOfAssertions(fn *types.Func, compiled reflect.Value) reflect.Value {
	assertions := s.lib.Assertions(fn.Pkg().Path())
	if len(assertions) == 0 || !slices.ContainsFunc(slices.Collect(compiled.Type().Ins()), holdsInterfaces) {
		return compiled
	}
	return reflect.MakeFunc(compiled.Type(), func(args []reflect.Value) []reflect.Value {
		for _, arg := range args {
			switch {
			case arg.Kind() == reflect.Interface:
				s.warnIfMisjudged(assertions, arg)
			case holdsInterfaces(arg.Type()):
				for _, element := range arg.Seq2() {
					s.warnIfMisjudged(assertions, element)
				}
			}
		}
		return dyn.Apply(compiled, args)
	})
}

// holdsInterfaces reports whether t is an interface, or a slice or a map of them.
func holdsInterfaces(t reflect.Type) bool {
	if t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	return t.Kind() == reflect.Interface
}

// warnIfMisjudged looks at an interface value, and warns once for each assertion and type.
func (s *Set) warnIfMisjudged(assertions []library.Assertion, v reflect.Value) {
	box, ok := v.Interface().(dyn.Box)
	if !ok {
		return
	}
	for _, a := range assertions {
		if !misjudges(a, box.Type, v.Type()) {
			continue
		}
		warning := fmt.Sprintf("warning: the type assertion at %s would take a cell's %s for %s, which it is not; "+
			"declare that type in a local package\n", a.Place, box.Type.Name, a.Type)
		if _, given := s.warned.LoadOrStore(warning, true); !given {
			fmt.Fprint(s.host.Stderr, warning)
		}
	}
}

// misjudges reports whether the assertion would wrongly hold for a value of type t that was passed in an interface.
func misjudges(a library.Assertion, t *dyn.Type, passedAs reflect.Type) bool {
	if passedAs.NumMethod() == 0 {
		return len(a.FromMethods) == 0 && t.Name != a.Type && t.Rep.String() == a.Type
	}
	typeLacks := func(method string) bool { return t.Method(method) == nil }
	boxLacks := func(method string) bool {
		_, ok := reflect.TypeFor[dyn.Box]().MethodByName(method)
		return !ok
	}
	mayReach := len(a.FromMethods) > 0 && !slices.ContainsFunc(a.FromMethods, typeLacks)
	return mayReach && slices.ContainsFunc(a.ToMethods, typeLacks) && !slices.ContainsFunc(a.ToMethods, boxLacks)
}
