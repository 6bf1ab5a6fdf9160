package shim_test

import (
	"go/types"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// everyFunc yields each native function and method of the library.
func (n *notebook) everyFunc() iter.Seq2[*types.Func, reflect.Value] {
	return func(yield func(*types.Func, reflect.Value) bool) {
		for _, path := range n.lib.Paths() {
			pkg, _ := n.lib.Import(path)
			for _, name := range pkg.Scope().Names() {
				object := pkg.Scope().Lookup(name)
				fn, isFunc := object.(*types.Func)
				if compiled, ok := n.lib.Value(path, name); ok && isFunc && !yield(fn, compiled) {
					return
				}
				named, isNamed := object.Type().(*types.Named)
				value, isType := n.lib.Type(path, name)
				if !isNamed || !isType {
					continue
				}
				for fn := range named.Methods() {
					method, ok := value.MethodByName(fn.Name())
					if !ok {
						method, ok = reflect.PointerTo(value).MethodByName(fn.Name())
					}
					if ok && !yield(fn, method.Func) {
						return
					}
				}
			}
		}
	}
}

func mentionsAny(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Interface:
		return t.NumMethod() == 0
	case reflect.Slice, reflect.Map, reflect.Pointer, reflect.Array, reflect.Chan:
		return mentionsAny(t.Elem())
	}
	return false
}

func TestEveryAnyIsAdaptedTransparentOrRefused(t *testing.T) {
	onlyStoresValues := []string{
		"container/heap.Push", "(*container/list.List).", "(*sync.Map).", "(*sync.Pool).Put", "runtime.KeepAlive",
		"log/slog.", "(*log/slog.", // Box has a LogValue method.
		"(github.com/go-echarts/go-echarts/v2/charts.BaseConfigurationVisitor).Visit",
	}
	n := newNotebook(t, "", nil)
	cellType := types.NewNamed(types.NewTypeName(0, nil, "T", nil), types.Typ[types.Int], nil)
	var refused []string
	adapted := 0
	for fn, compiled := range n.everyFunc() {
		name, shimmed := fn.FullName(), n.Func(fn, compiled)
		if shimmed.Type() != compiled.Type() {
			t.Errorf("%s has become a %s", name, shimmed.Type())
		}
		if !slices.ContainsFunc(slices.Collect(compiled.Type().Ins()), mentionsAny) {
			continue
		}
		args := slices.Repeat([]types.Type{cellType}, fn.Signature().Params().Len())
		what, _ := shim.Refusal(fn, args, func(types.Type) bool { return false })
		switch {
		case what != "":
			refused = append(refused, name)
		case shimmed.Pointer() != compiled.Pointer():
			adapted++
		case !slices.ContainsFunc(onlyStoresValues, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
			t.Errorf("%s would get a box", name)
		}
	}
	equal(t, "refused", strings.Join(refused, " "), "reflect.ValueOf (*runtime.Pinner).Pin runtime.SetFinalizer")
	if adapted < 60 {
		t.Errorf("the walk met only %d adapters", adapted)
	}
}

func TestRefusal(t *testing.T) {
	n := newNotebook(t, "", nil)
	integer, anything := types.Typ[types.Int], types.Universe.Lookup("any").Type()
	file := types.NewPointer(n.object("os", "File").Type())
	const boxed = "reflect.ValueOf on an interface or a cell's own type"
	for _, c := range []struct {
		path, name string
		args       []types.Type
		want       string
	}{
		{"reflect", "ValueOf", []types.Type{types.NewSlice(integer)}, ""},
		{"reflect", "ValueOf", []types.Type{types.Typ[types.UntypedNil]}, ""},
		{"reflect", "ValueOf", []types.Type{types.NewMap(integer, anything)}, boxed},
		{"reflect", "ValueOf", []types.Type{n.object("container/list", "List").Type()}, boxed},
		{"reflect", "ValueOf", []types.Type{file}, boxed},
		{"reflect", "ValueOf", nil, "reflect.ValueOf as a value"},
		{"fmt", "Println", nil, ""},
		{"context", "Context.Value", []types.Type{anything}, ""},
		{"runtime/debug", "Stack", []types.Type{}, "debug.Stack"},
	} {
		what, workaround := shim.Refusal(n.object(c.path, c.name).(*types.Func), c.args, func(types.Type) bool { return true })
		equal(t, c.name, what, c.want)
		equal(t, "a way round "+c.name, workaround != "", what != "")
	}
	equal(t, "*os.File is boxed", shim.Boxed(file), true)
	equal(t, "os.File is boxed", shim.Boxed(file.Elem()), false)
}
