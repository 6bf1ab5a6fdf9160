package shim

import (
	"context"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
)

const module = "github.com/sharkbook-go/sharkbook/"

func isOurs(path string) bool { return strings.HasPrefix(path, module) }

func isECharts(path string) bool { return strings.HasPrefix(path, "github.com/go-echarts/") }

// ours adapts a function of this module, which knows nothing of boxes.
func (s *Set) ours(fn *types.Func, compiled reflect.Value) reflect.Value {
	compiled = s.interruptible(fn, compiled)
	switch {
	case fn.Pkg().Path() == module+"kernel/display":
		return mapArguments(compiled, Shown)
	case fn.FullName() == module+"sim.NewTable":
		return mapArguments(compiled, tableRows)
	case fn.Pkg().Path() == module+"charts" && slices.Contains([]string{"Bar", "Line", "Scatter"}, fn.Name()):
		return labelling(mapArguments(compiled, plain), fn.Name() == "Bar")
	}
	return mapArguments(compiled, plain)
}

// interruptible redirects a function X to its sibling XContext, if it has one,
// with the cell's context.
func (s *Set) interruptible(fn *types.Func, compiled reflect.Value) reflect.Value {
	t, at := compiled.Type(), 0
	var sibling reflect.Value
	if fn.Signature().Recv() == nil {
		sibling, _ = s.lib.Value(fn.Pkg().Path(), fn.Name()+"Context")
	} else if method, ok := t.In(0).MethodByName(fn.Name() + "Context"); ok {
		sibling, at = method.Func, 1
	}
	if !sibling.IsValid() || sibling.Type() != withContext(t, at) {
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

// withContext returns the function type t with a context as the given
// parameter, and an error as its last result.
func withContext(t reflect.Type, at int) reflect.Type {
	params := slices.Insert(slices.Collect(t.Ins()), at, reflect.TypeFor[context.Context]())
	results, failure := slices.Collect(t.Outs()), reflect.TypeFor[error]()
	if len(results) == 0 || results[len(results)-1] != failure {
		results = append(results, failure)
	}
	return reflect.FuncOf(params, results, t.IsVariadic())
}
