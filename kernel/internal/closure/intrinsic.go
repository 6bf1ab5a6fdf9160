package closure

// Sorting and heaps call a cell's code millions of times. The library still does the
// work, but with callbacks that run on the caller's own thread of the machine.

import (
	"container/heap"
	"reflect"
	"sort"

	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/vm"
)

// intrinsic compiles a call of the named function of the library, if it is one of those.
func (c *compiler) intrinsic(name string, s *flat.Call) bool {
	var action func(*vm.Frame)
	switch name {
	case "sort.Slice":
		action = c.sortSlice(sort.Slice, s)
	case "sort.SliceStable":
		action = c.sortSlice(sort.SliceStable, s)
	case "sort.Search":
		action = c.search(s)
	case "sort.Reverse":
		x, result := c.slot(s.Args[0]), c.output(s.Results[0]).Slot
		action = func(f *vm.Frame) { *vm.At[sort.Interface](f, result) = reverse(*vm.At[sort.Interface](f, x)) }
	case "sort.Sort", "sort.Stable":
		x, do := c.collection(s.Args[0]), map[string]func(sort.Interface){"sort.Sort": sort.Sort, "sort.Stable": sort.Stable}[name]
		action = func(f *vm.Frame) { do(x.sortable(f, *vm.At[sort.Interface](f, x.given))) }
	case "container/heap.Init":
		h := c.collection(s.Args[0])
		action = func(f *vm.Frame) { heap.Init(h.heap(f)) }
	case "container/heap.Push":
		h, x := c.collection(s.Args[0]), c.slot(s.Args[1])
		action = func(f *vm.Frame) { heap.Push(h.heap(f), *vm.At[any](f, x)) }
	case "container/heap.Pop":
		h, result := c.collection(s.Args[0]), c.output(s.Results[0]).Slot
		action = func(f *vm.Frame) { *vm.At[any](f, result) = heap.Pop(h.heap(f)) }
	case "container/heap.Remove":
		h, i, result := c.collection(s.Args[0]), c.slot(s.Args[1]), c.output(s.Results[0]).Slot
		action = func(f *vm.Frame) { *vm.At[any](f, result) = heap.Remove(h.heap(f), *vm.At[int](f, i)) }
	case "container/heap.Fix":
		h, i := c.collection(s.Args[0]), c.slot(s.Args[1])
		action = func(f *vm.Frame) { heap.Fix(h.heap(f), *vm.At[int](f, i)) }
	default:
		return false
	}
	c.Emit(vm.Do(action), s.Site)
	return true
}

func (c *compiler) sortSlice(do func(any, func(i, j int) bool), s *flat.Call) func(*vm.Frame) {
	x, less, sig := c.slot(s.Args[0]), c.argument(s.Args[1]), c.signature(s.Args[1].Type())
	return func(f *vm.Frame) {
		do(dyn.Unbox(*vm.At[any](f, x)), func(i, j int) bool {
			g := f.Enter(*vm.At[*vm.Closure](f, less))
			*vm.At[int](g, sig.Params[0]), *vm.At[int](g, sig.Params[1]) = i, j
			g.Run()
			return *vm.At[bool](g, sig.Results[0])
		})
	}
}

func (c *compiler) search(s *flat.Call) func(*vm.Frame) {
	n, holds, sig := c.slot(s.Args[0]), c.argument(s.Args[1]), c.signature(s.Args[1].Type())
	result := c.output(s.Results[0]).Slot
	return func(f *vm.Frame) {
		*vm.At[int](f, result) = sort.Search(*vm.At[int](f, n), func(i int) bool {
			g := f.Enter(*vm.At[*vm.Closure](f, holds))
			*vm.At[int](g, sig.Params[0]) = i
			g.Run()
			return *vm.At[bool](g, sig.Results[0])
		})
	}
}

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
}

func (c *compiler) collection(e flat.Expr) *collection {
	find := func(name string) method {
		declared, _ := reflect.TypeFor[*boundCollection]().MethodByName(name)
		general := withReceiver(declared.Type, flat.Any)
		return method{c.dispatcher(&flat.Method{Requirement: dyn.Requirement{Name: name}, Rep: general}), c.signature(general)}
	}
	return &collection{
		given: c.slot(e), adapter: c.scratch(reflect.TypeFor[boundCollection]()).Slot,
		length: find("Len"), less: find("Less"), swap: find("Swap"), push: find("Push"), pop: find("Pop"),
	}
}

func (k *collection) bound(f *vm.Frame, x any) *boundCollection {
	b := vm.At[boundCollection](f, k.adapter)
	*b = boundCollection{k, f, x}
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
}

func (b *boundCollection) Len() int {
	g := b.length.Enter(b.caller, b.value)
	g.Run()
	return *vm.At[int](g, b.length.Results[0])
}

func (b *boundCollection) Less(i, j int) bool {
	return *vm.At[bool](b.withIndexes(b.less, i, j), b.less.Results[0])
}

func (b *boundCollection) Swap(i, j int) { b.withIndexes(b.swap, i, j) }

func (b *boundCollection) withIndexes(m method, i, j int) *vm.Frame {
	g := m.Enter(b.caller, b.value)
	*vm.At[int](g, m.Params[1]), *vm.At[int](g, m.Params[2]) = i, j
	g.Run()
	return g
}

func (b *boundCollection) Push(x any) {
	g := b.push.Enter(b.caller, b.value)
	*vm.At[any](g, b.push.Params[1]) = x
	g.Run()
}

func (b *boundCollection) Pop() any {
	g := b.pop.Enter(b.caller, b.value)
	g.Run()
	return *vm.At[any](g, b.pop.Results[0])
}
