package closure

// A cell's type, as package sort and package heap take it.

import (
	"container/heap"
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

// A collection is the argument of one call of package sort or heap.
type collection struct {
	// given holds the argument, and adapter a boundCollection.
	given, adapter                vm.Slot
	length, less, swap, push, pop method
}

// A method is one of a collection's.
type method struct {
	*vm.Dispatcher
	*vm.Signature
	last vm.Slot // for Bound.Enter
}

func (c *compiler) collection(e flat.Expr) *collection {
	find := func(name string) method {
		declared, _ := reflect.TypeFor[*boundCollection]().MethodByName(name)
		general := withReceiver(declared.Type, flat.Any)
		return method{c.dispatcher(&flat.Method{Requirement: dyn.Requirement{Name: name}, Rep: general}), c.signature(general), c.Slot(pointerType)}
	}
	return &collection{
		given: c.slot(e), adapter: c.scratch(reflect.TypeFor[boundCollection]()).Slot,
		length: find("Len"), less: find("Less"), swap: find("Swap"), push: find("Push"), pop: find("Pop"),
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

func (k *collection) heap(f *vm.Frame) heap.Interface {
	x := *vm.At[heap.Interface](f, k.given)
	if _, ok := x.(dyn.Box); ok {
		return k.bound(f, x)
	}
	return x
}

// A boundCollection implements heap.Interface by the methods of a cell's type.
type boundCollection struct {
	*collection
	caller *vm.Frame
	value  any
	// The two methods that are called most are looked up once.
	boundLess, boundSwap vm.Callback
}

func (b *boundCollection) enter(m method) *vm.Frame {
	return m.Bind(b.value).Enter(b.caller, vm.At[*vm.Frame](b.caller, m.last))
}

func (b *boundCollection) Len() int {
	g := b.enter(b.length)
	g.Run()
	return *vm.At[int](g, b.length.Results[0])
}

func (b *boundCollection) Less(i, j int) bool { return b.boundLess.Call(i, j) }

func (b *boundCollection) Swap(i, j int) { b.boundSwap.Call(i, j) }

func (b *boundCollection) Push(x any) {
	g := b.enter(b.push)
	*vm.At[any](g, b.push.Params[1]) = x
	g.Run()
}

func (b *boundCollection) Pop() any {
	g := b.enter(b.pop)
	g.Run()
	return *vm.At[any](g, b.pop.Results[0])
}
