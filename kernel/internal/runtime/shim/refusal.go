package shim

import (
	"go/types"
	"runtime"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// Refusal says why a use of a native function cannot be made to mean what it
// does in Go, and what to write instead. It returns "" if it can.
//
// args are the static types of the arguments, variadic ones spread, or nil if
// fn is used as a value. native reports whether a type is its own representation.
func Refusal(fn *types.Func, args []types.Type, native func(types.Type) bool) (what, workaround string) {
	if fn.Pkg() == nil {
		return "", ""
	}
	if workaround := workaroundFor(fn.FullName()); workaround != "" {
		return shortName(fn), workaround
	}
	if !needsRealValue(fn) {
		return "", ""
	}
	params := fn.Signature().Params()
	for i := range params.Len() {
		if !takesAny(params.At(i).Type()) {
			continue
		}
		if args == nil {
			return shortName(fn) + " as a value", "call it directly"
		}
		given := args[min(i, len(args)):]
		if !fn.Signature().Variadic() || i < params.Len()-1 {
			given = given[:min(1, len(given))]
		}
		if slices.ContainsFunc(given, func(t types.Type) bool { return mayHoldBox(t, native) }) {
			return shortName(fn) + " on an interface or a cell's own type", "use a type switch, or pass a built-in or library type"
		}
	}
	return "", ""
}

// workaroundFor says what to use instead of a function that would inspect or
// disturb the interpreter rather than the cell. It returns "" for any other.
func workaroundFor(name string) string {
	switch name {
	case "runtime.Caller", "runtime.Callers", "runtime.CallersFrames", "runtime.FuncForPC",
		"runtime.Stack", "runtime.GoroutineProfile", "runtime/debug.Stack", "runtime/debug.PrintStack":
		return "let the cell panic to see its stack, or pass a name yourself"
	case "runtime.SetFinalizer", "runtime.AddCleanup":
		return "release the resource with defer"
	case "runtime.NumGoroutine":
		return "count goroutines with a sync/atomic counter"
	case "runtime.Breakpoint", "runtime/debug.ReadBuildInfo", "runtime/debug.SetCrashOutput", "runtime/debug.WriteHeapDump":
		return "build the program with Go"
	case "reflect.TypeFor":
		return "use reflect.TypeOf"
	case "os.Pipe":
		if runtime.GOOS == "js" { // where it only fails, and code seldom looks at its error
			return "a browser has no pipes; use io.Pipe or a bytes.Buffer"
		}
	}
	return ""
}

// needsRealValue reports whether neither a box nor a mirror will do as an any that
// is passed to fn.
func needsRealValue(fn *types.Func) bool {
	path := fn.Pkg().Path()
	_, adapted := (*Set).adapters(nil, path)[fn.FullName()]
	return (path == "reflect" || path == "runtime") && !adapted && !onlyStoresValues(fn)
}

// InspectsArgument reports whether a function takes an argument as an any, and may look into it.
func InspectsArgument(fn *types.Func, i int) bool {
	params := fn.Signature().Params()
	return params.Len() > 0 && takesAny(params.At(min(i, params.Len()-1)).Type()) && !onlyStoresValues(fn)
}

// onlyStoresValues reports whether fn only stores, compares and returns its values.
func onlyStoresValues(fn *types.Func) bool {
	name := fn.FullName()
	return name == "container/heap.Push" || name == "runtime.KeepAlive" || name == "(*sync.Pool).Put" ||
		strings.HasPrefix(name, "(*container/list.List).") || strings.HasPrefix(name, "(*sync.Map).")
}

// takesAny reports whether a parameter is an any, or a collection of them.
func takesAny(t types.Type) bool { return takesAnyWithin(t, nil) }

// takesAnyWithin is takesAny for a part of the types outer, which may contain themselves.
func takesAnyWithin(t types.Type, outer []types.Type) bool {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic || slices.Contains(outer, t) {
		return false
	}
	outer = append(outer, t)
	switch t := t.Underlying().(type) {
	case *types.Interface:
		return t.Empty()
	case *types.Slice:
		return takesAnyWithin(t.Elem(), outer)
	case *types.Map:
		return takesAnyWithin(t.Key(), outer) || takesAnyWithin(t.Elem(), outer)
	}
	return false
}

// mayHoldBox reports whether a box can be reached from a value of type t.
func mayHoldBox(t types.Type, native func(types.Type) bool) bool {
	if basic, ok := t.(*types.Basic); ok && basic.Info()&types.IsUntyped != 0 {
		return false
	}
	return !native(t) || Boxed(t) || holdsInterface(t, map[types.Type]bool{})
}

func holdsInterface(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	holds := func(v *types.Var) bool { return holdsInterface(v.Type(), seen) }
	switch t := t.Underlying().(type) {
	case *types.Interface:
		return true
	case *types.Map:
		return holdsInterface(t.Key(), seen) || holdsInterface(t.Elem(), seen)
	case interface{ Elem() types.Type }:
		return holdsInterface(t.Elem(), seen)
	case *types.Signature:
		return holdsInterface(t.Results(), seen)
	case *types.Tuple:
		return lists.Any(t.Variables(), holds)
	case *types.Struct:
		return lists.Any(t.Fields(), holds)
	}
	return false
}

// shortName is fn's name as a cell writes it, such as "debug.Stack".
func shortName(fn *types.Func) string {
	return strings.Replace(fn.FullName(), fn.Pkg().Path(), fn.Pkg().Name(), 1)
}
