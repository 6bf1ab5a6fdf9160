package closure

// A cell's type, as package sort takes it.

import (
	"reflect"
	"sort"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// reversed is sort.Reverse of a cell's type, in a form that a collection can look into.
type reversed struct{ sort.Interface }

func (r reversed) Less(i, j int) bool { return r.Interface.Less(j, i) }

func reverse(x sort.Interface) sort.Interface {
	if _, ok := x.(dyn.Box); ok {
		return reversed{x}
	}
	return sort.Reverse(x)
}

// A collection is the argument of one call of package sort.
type collection struct {
	// given holds the argument, and adapter a boundCollection.
	given, adapter     vm.Slot
	length, less, swap method
}

// A method is one of a collection's.
type method struct {
	*vm.Dispatcher
	*vm.Signature
}

func (c *compiler) collection(e flat.Expr) *collection {
	find := func(name string) method {
		declared, _ := reflect.TypeFor[*boundCollection]().MethodByName(name)
		general := withReceiver(declared.Type, flat.Any)
		return method{c.dispatcher(&flat.Method{Requirement: dyn.Requirement{Name: name}, Rep: general}), c.signature(general)}
	}
	return &collection{
		given: c.slot(e), adapter: c.scratch(reflect.TypeFor[boundCollection]()).Slot,
		length: find("Len"), less: find("Less"), swap: find("Swap"),
	}
}

func (k *collection) bound(f *vm.Frame, x any) *boundCollection {
	b := vm.At[boundCollection](f, k.adapter)
	b.collection, b.caller, b.value = k, f, x
	b.boundLess.SetMethod(f, k.less.Bind(x), k.less.Signature)
	b.boundSwap.SetMethod(f, k.swap.Bind(x), k.swap.Signature)
	return b
}

func (k *collection) sortable(f *vm.Frame, x sort.Interface) sort.Interface {
	switch x := x.(type) {
	case dyn.Box:
		return k.bound(f, x)
	case reversed:
		return reversed{k.sortable(f, x.Interface)}
	}
	return x
}

// A boundCollection implements sort.Interface by the methods of a cell's type.
type boundCollection struct {
	*collection
	caller *vm.Frame
	value  any
	// The two methods that are called most are looked up once.
	boundLess, boundSwap vm.Callback
}

func (b *boundCollection) Len() int {
	g := b.length.Bind(b.value).Enter(b.caller, new(*vm.Frame))
	g.Run()
	return *vm.At[int](g, b.length.Results[0])
}

func (b *boundCollection) Less(i, j int) bool { return b.boundLess.Call(i, j) }

func (b *boundCollection) Swap(i, j int) { b.boundSwap.Call(i, j) }
