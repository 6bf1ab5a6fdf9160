package shim

import (
	"cmp"
	"reflect"
	"slices"
	"sort"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

func sortAdapters() adapterTable {
	type less = func(i, j int) bool
	return adapterTable{
		"sort.Slice":         func(x any, f less) { sort.Slice(dyn.Unbox(x), f) },
		"sort.SliceStable":   func(x any, f less) { sort.SliceStable(dyn.Unbox(x), f) },
		"sort.SliceIsSorted": func(x any, f less) bool { return sort.SliceIsSorted(dyn.Unbox(x), f) },
	}
}

// SortOrdered is slices.Sort for a slice, boxed or not, whose elements are of an
// ordered kind.
func SortOrdered(x any) {
	v := dyn.ViewOf(x).Value
	switch v.Type().Elem().Kind() {
	case reflect.Int:
		sortAs[int](v)
	case reflect.Int8:
		sortAs[int8](v)
	case reflect.Int16:
		sortAs[int16](v)
	case reflect.Int32:
		sortAs[int32](v)
	case reflect.Int64:
		sortAs[int64](v)
	case reflect.Uint:
		sortAs[uint](v)
	case reflect.Uint8:
		sortAs[uint8](v)
	case reflect.Uint16:
		sortAs[uint16](v)
	case reflect.Uint32:
		sortAs[uint32](v)
	case reflect.Uint64:
		sortAs[uint64](v)
	case reflect.Uintptr:
		sortAs[uintptr](v)
	case reflect.Float32:
		sortAs[float32](v)
	case reflect.Float64:
		sortAs[float64](v)
	case reflect.String:
		sortAs[string](v)
	default:
		panic(unsupported("sorting a %s, whose elements have no order", dyn.TypeName(x)))
	}
}

// sortAs sorts a slice whose elements have the underlying type E.
func sortAs[E cmp.Ordered](v reflect.Value) {
	elements, _ := reflect.TypeAssert[[]E](reflect.SliceAt(reflect.TypeFor[E](), v.UnsafePointer(), v.Len()))
	slices.Sort(elements)
}
