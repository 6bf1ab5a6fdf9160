package shim

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
)

func reflectAdapters() adapterTable {
	return adapterTable{
		"reflect.DeepEqual": deepEqual,
		"reflect.StructOf":  func(fields []reflect.StructField) reflect.Type { return retype.Plain(reflect.StructOf(fields)) },
		"reflect.Swapper":   func(x any) func(i, j int) { return reflect.Swapper(dyn.Unbox(x)) },
		"reflect.TypeOf":    dyn.TypeOf,
	}
}

func deepEqual(x, y any) bool {
	return comparison{}.equal(dyn.ViewOf(x), dyn.ViewOf(y))
}

// A comparison is one call of reflect.DeepEqual. It holds the pairs of
// references met so far, which count as equal if they are met again.
type comparison map[[2]dyn.Reference]bool

func (c comparison) equal(a, b dyn.View) bool {
	x, y := a.Value, b.Value
	if !x.IsValid() || !y.IsValid() {
		return x.IsValid() == y.IsValid()
	}
	if !a.SameType(b) {
		return false
	}
	switch x.Kind() {
	case reflect.Interface:
		return c.equal(a.Elem(), b.Elem())
	case reflect.Func:
		return x.IsNil() && y.IsNil()
	case reflect.Array:
		return c.all(x.Len(), a.Index, b.Index)
	case reflect.Struct:
		return c.all(x.NumField(), a.Field, b.Field)
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return c.references(a, b)
	}
	return x.Equal(y)
}

func (c comparison) all(n int, a, b func(int) dyn.View) bool {
	for i := range n {
		if !c.equal(a(i), b(i)) {
			return false
		}
	}
	return true
}

func (c comparison) references(a, b dyn.View) bool {
	x, y := a.Value, b.Value
	if x.IsNil() != y.IsNil() || x.Kind() != reflect.Pointer && x.Len() != y.Len() {
		return false
	}
	pair := [2]dyn.Reference{dyn.ReferenceOf(x), dyn.ReferenceOf(y)}
	if pair[0] == pair[1] || c[pair] {
		return true
	}
	c[pair] = true
	switch x.Kind() {
	case reflect.Pointer:
		return c.equal(a.Elem(), b.Elem())
	case reflect.Slice:
		return c.all(x.Len(), a.Index, b.Index)
	}
	for key, elem := range a.Entries() {
		if !c.equal(elem, b.Element(y.MapIndex(key.Value))) {
			return false
		}
	}
	return true
}
