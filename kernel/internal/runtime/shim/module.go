package shim

import (
	"context"
	"go/types"
	"image"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/sim"
)

const module = "github.com/sharkbook-go/sharkbook/"

func inModule(path string) bool { return strings.HasPrefix(path, module) }

// adaptModuleFunc adapts a function or method of this module. An argument of an
// interface type with methods passes as it is. One of type any is converted, by
// what the function does with it.
func (s *Set) adaptModuleFunc(fn *types.Func, compiled reflect.Value) reflect.Value {
	compiled = s.withCellContext(fn, compiled)
	if fn.Pkg().Path() == module+"kernel/display" {
		return mapArguments(compiled, Shown)
	}
	dataOnly := dyn.Unboxer{}.Copy
	switch strings.Replace(fn.FullName(), module, "", 1) {
	case "sim.NewTable":
		return mapArguments(compiled, tableRows)
	case "sim.Sweep", "sim.SweepContext":
		return mapArguments(compiled, simulation)
	case "(*sim.Table).WithColumn":
		return mapArguments(compiled, columnFunc)
	case "charts.Bar", "charts.Line", "charts.Scatter":
		return withCategoryLabels(mapArguments(compiled, dataOnly), fn.Name() == "Bar")
	case "charts.Heatmap", "charts.Histogram", "(*charts.Chart).MarkX", "(*charts.Chart).MarkY", "(*sim.Table).Where":
		return mapArguments(compiled, dataOnly)
	case "charts.Grid":
		return mapArguments(compiled, dyn.Unboxer{Keep: isGridCell}.Copy)
	case "charts.Row":
		return mapArguments(compiled, picture)
	case "(*charts.Film).Add":
		return mapArguments(compiled, pictureOrTable)
	}
	return mapArguments(compiled, dyn.Unboxer{Keep: implementsModuleInterface}.Copy)
}

// moduleInterfaces lists the interfaces that our packages may look for in an any.
var moduleInterfaces = sync.OnceValue(func() []reflect.Type {
	return append(library.Interfaces(module), reflect.TypeFor[image.Image]())
})

func implementsModuleInterface(t *dyn.Type) bool {
	return slices.ContainsFunc(moduleInterfaces(), dyn.Box{Type: t}.ValueImplements)
}

// isGridCell reports whether a grid needs a value of type t in its box, to print
// it or for its methods. The grid itself and its rows are read as data, whatever
// methods they have.
func isGridCell(t *dyn.Type) bool {
	rep := t.Rep
	if rep.Kind() == reflect.Pointer {
		rep = rep.Elem()
	}
	if rep.Kind() == reflect.Slice || rep.Kind() == reflect.Array {
		return false
	}
	return rep.Kind() == reflect.Struct && !t.Native || hasPrintMethod(t) || implementsModuleInterface(t)
}

// picture converts a value that draws itself, or else the data of a grid.
func picture(x any) any {
	return dyn.Unboxer{Keep: func(t *dyn.Type) bool { return implementsModuleInterface(t) || isGridCell(t) }}.Copy(x)
}

func pictureOrTable(x any) any {
	if table, ok := Shown(x).(*sim.Table); ok {
		return table
	}
	return picture(x)
}

// withCellContext redirects a function X to its sibling XContext, if it has one,
// with the cell's context.
func (s *Set) withCellContext(fn *types.Func, compiled reflect.Value) reflect.Value {
	t, at := compiled.Type(), 0
	var sibling reflect.Value
	if fn.Signature().Recv() == nil {
		sibling, _ = s.lib.Value(fn.Pkg().Path(), fn.Name()+"Context")
	} else if method, ok := t.In(0).MethodByName(fn.Name() + "Context"); ok {
		sibling, at = method.Func, 1
	}
	if !sibling.IsValid() || sibling.Type() != contextVariantType(t, at) {
		return compiled
	}
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		results := dyn.Apply(sibling, slices.Insert(args, at, reflect.ValueOf(s.r.Context())))
		s.r.Check()
		if len(results) > t.NumOut() && !results[t.NumOut()].IsNil() {
			panic(results[t.NumOut()].Interface())
		}
		return results[:t.NumOut()]
	})
}

// contextVariantType returns the function type t with a context as the given
// parameter, and an error as its last result.
func contextVariantType(t reflect.Type, at int) reflect.Type {
	params := slices.Insert(slices.Collect(t.Ins()), at, reflect.TypeFor[context.Context]())
	results, failure := slices.Collect(t.Outs()), reflect.TypeFor[error]()
	if len(results) == 0 || results[len(results)-1] != failure {
		results = append(results, failure)
	}
	return reflect.FuncOf(params, results, t.IsVariadic())
}
