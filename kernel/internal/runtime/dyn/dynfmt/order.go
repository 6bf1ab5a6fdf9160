package dynfmt

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

type entry struct{ key, elem dyn.View }

// sortedEntries returns a map's entries in the order in which fmt prints them.
func sortedEntries(m dyn.View) []entry {
	entries := make([]entry, 0, m.Value.Len())
	for key, elem := range m.Entries() {
		entries = append(entries, entry{key, elem})
	}
	sortEntries(entries)
	return entries
}

func sortEntries(entries []entry) {
	slices.SortStableFunc(entries, func(a, b entry) int { return compareKeys(a.key, b.key) })
}

func compareKeys(a, b dyn.View) (order int) {
	x, y := a.Value, b.Value
	switch {
	case x.CanInt():
		return cmp.Compare(x.Int(), y.Int())
	case x.CanUint():
		return cmp.Compare(x.Uint(), y.Uint())
	case x.CanFloat():
		return cmp.Compare(x.Float(), y.Float())
	case x.CanComplex():
		return cmp.Or(cmp.Compare(real(x.Complex()), real(y.Complex())), cmp.Compare(imag(x.Complex()), imag(y.Complex())))
	}
	switch x.Kind() {
	case reflect.String:
		return cmp.Compare(x.String(), y.String())
	case reflect.Bool:
		return compareBools(x.Bool(), y.Bool())
	case reflect.Struct:
		for i := 0; order == 0 && i < x.NumField(); i++ {
			order = compareKeys(a.Field(i), b.Field(i))
		}
		return order
	case reflect.Array:
		for i := 0; order == 0 && i < x.Len(); i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
		return order
	case reflect.Interface:
		if x.IsNil() || y.IsNil() {
			return compareBools(!x.IsNil(), !y.IsNil())
		}
		return compareContents(a.Elem(), b.Elem())
	}
	return cmp.Compare(x.Pointer(), y.Pointer())
}

// compareContents orders by type first. Go orders types by where the linker
// happened to put them, so any steady order will do for a cell's.
func compareContents(a, b dyn.View) int {
	if a.SameType(b) {
		return compareKeys(a, b)
	}
	address := func(of any) uintptr { return reflect.ValueOf(of).Pointer() }
	if a.Type == nil && b.Type == nil {
		return cmp.Compare(address(a.Value.Type()), address(b.Value.Type()))
	}
	return cmp.Or(
		compareBools(a.Type != nil, b.Type != nil),
		cmp.Compare(a.TypeName(), b.TypeName()),
		cmp.Compare(address(a.Type), address(b.Type)))
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return +1
	}
	return -1
}
