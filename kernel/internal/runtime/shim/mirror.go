package shim

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/codegen"
)

// adaptUnknown adapts a function for which no adapter was written, such as one of
// a module that the user imports.
func (s *Set) adaptUnknown(fn *types.Func, compiled reflect.Value) reflect.Value {
	path := fn.Pkg().Path()
	if s.lib.IsBuiltIn(path) {
		if onlyStoresValues(fn) || needsRealValue(fn) {
			return compiled
		}
		return mirrorArguments(fn, mapArguments(compiled, s.interruptibleReader), takesAny, nil)
	}
	compiled = mapArguments(compiled, dyn.ProcessFile)
	if s.lib.IsOpaque(path) {
		return compiled
	}
	return mirrorArguments(fn, compiled, carriesAny, s.noticedBy(fn.Pkg()))
}

// noticedBy returns the dyn.Mirror.Notices of a package that is not built in. If a
// value may come back to a cell, all of its methods matter.
func (s *Set) noticedBy(pkg *types.Package) func(method string) bool {
	keepsValues := sync.OnceValue(func() bool {
		return slices.ContainsFunc(codegen.Exports(pkg), func(obj types.Object) bool {
			return givesAny(obj) || methodGivesAny(obj.Type())
		})
	})
	return func(method string) bool { return s.lib.Seeks(pkg.Path(), method) || keepsValues() }
}

// Promoted is [Set.Func] for a method that a compiled type has from a field. Its
// receiver is not the one that a hand-written adapter takes.
func (s *Set) Promoted(m *types.Func, compiled reflect.Value) reflect.Value {
	if waitsOnNetwork(m) {
		return s.interruptibleMethod(m.Name(), compiled)
	}
	if m.Pkg() == nil || s.lib.IsBuiltIn(m.Pkg().Path()) {
		return compiled
	}
	return s.adaptUnknown(m, compiled)
}

// InterfaceMethod returns what a cell calls for the method m of an interface, if that
// needs an adapter. The result has the type rep, and takes the receiver first.
func (s *Set) InterfaceMethod(m *types.Func, rep reflect.Type, method dyn.Requirement) (reflect.Value, bool) {
	dispatch := func(args []reflect.Value) []reflect.Value { return method.Call(args[0].Interface(), args[1:]) }
	if waitsOnNetwork(m) {
		return s.interruptibleMethod(m.Name(), reflect.MakeFunc(rep, dispatch)), true
	}
	if m.Pkg() == nil || m.Pkg().Path() == "main" || s.lib.IsBuiltIn(m.Pkg().Path()) || s.lib.IsOpaque(m.Pkg().Path()) ||
		!hasVariable(m.Signature().Params(), carriesAny) && !returnsAny(m) {
		return reflect.Value{}, false
	}
	return mirrorArguments(m, reflect.MakeFunc(rep, dispatch), carriesAny, s.noticedBy(m.Pkg())), true
}

// mirrorArguments returns compiled with a dyn.Mirror applied to each parameter
// whose type is chosen.
func mirrorArguments(fn *types.Func, compiled reflect.Value, chosen func(types.Type) bool, notices func(string) bool) reflect.Value {
	params := fn.Signature().Params()
	first := compiled.Type().NumIn() - params.Len() // 1 after a receiver
	mirrored := lists.Where(first+params.Len(), func(i int) bool { return i >= first && chosen(params.At(i-first).Type()) })
	if mirrored == nil && !returnsAny(fn) {
		return compiled
	}
	callee, back := shortName(fn), mirrored != nil && handsBack(fn)
	return reflect.MakeFunc(compiled.Type(), func(args []reflect.Value) []reflect.Value {
		if first == 1 && isBox(args[0].Interface()) { // an interface's method, which the cell implements
			return dyn.Apply(compiled, args)
		}
		mirror := dyn.Mirror{Callee: callee, Notices: notices, HandsBack: back}
		for _, i := range mirrored {
			args[i] = mirror.Argument(args[i])
		}
		results := dyn.Apply(compiled, args)
		mirror.Finish()
		for i, result := range results {
			if result.Type() == reflect.TypeFor[any]() {
				results[i] = dyn.Argument(dyn.Unmirror(result.Interface()))
			}
		}
		return results
	})
}

// carriesAny is takesAny, but also looks at the exported fields of a struct, or of
// one that t points to.
func carriesAny(t types.Type) bool {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok && !takesAny(t) {
		t = container.Elem()
	}
	s, ok := t.Underlying().(*types.Struct)
	if !ok {
		return takesAny(t)
	}
	return slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return f.Exported() && takesAny(f.Type()) })
}

func returnsAny(fn *types.Func) bool { return hasVariable(fn.Signature().Results(), takesAny) }

func hasVariable(variables *types.Tuple, matches func(types.Type) bool) bool {
	return slices.ContainsFunc(slices.Collect(variables.Variables()), func(v *types.Var) bool { return matches(v.Type()) })
}

// handsBack reports whether a cell may get back an any that it gives to fn: from fn
// or from a sibling, as a result or as the argument of a callback. The siblings of
// a method are its receiver's methods, and those of a function its package's functions.
func handsBack(fn *types.Func) bool {
	if receiver := fn.Signature().Recv(); receiver != nil {
		return methodGivesAny(receiver.Type())
	}
	return slices.ContainsFunc(codegen.Exports(fn.Pkg()), givesAny)
}

// givesAny reports whether obj is an exported function or method that gives its caller
// an any, as a result or as the argument of a callback.
func givesAny(obj types.Object) bool {
	callsWithAny := func(t types.Type) bool {
		callback, ok := t.Underlying().(*types.Signature)
		return ok && hasVariable(callback.Params(), takesAny)
	}
	fn, ok := obj.(*types.Func)
	// The package calls a method such as MarshalYAML; a cell does not.
	isHook := strings.HasPrefix(obj.Name(), "Marshal") && ok && fn.Signature().Recv() != nil
	return ok && fn.Exported() && !isHook && (hasVariable(fn.Signature().Results(), carriesAny) || hasVariable(fn.Signature().Params(), callsWithAny))
}

// methodGivesAny is givesAny for the methods of t and of *t.
func methodGivesAny(t types.Type) bool {
	return slices.ContainsFunc(typeutil.IntuitiveMethodSet(t, nil), func(m *types.Selection) bool { return givesAny(m.Obj()) })
}
