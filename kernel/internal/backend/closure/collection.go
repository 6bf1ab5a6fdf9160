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

// A collection is an argument of type sort.Interface.
type collection struct {
	given              vm.Slot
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
	return &collection{given: c.slot(e), length: find("Len"), less: find("Less"), swap: find("Swap")}
}

func (k *collection) value(f *vm.Frame) sort.Interface { return *vm.At[sort.Interface](f, k.given) }

// sort has a function of package sort work on x, for a step of f.
func (k *collection) sort(f *vm.Frame, x sort.Interface, do func(sort.Interface)) {
	switch x := x.(type) {
	case dyn.Box:
		b := &boundCollection{collection: k, caller: f, content: x}
		b.boundLess.SetMethod(k.less.Bind(x), k.less.Signature)
		b.boundSwap.SetMethod(k.swap.Bind(x), k.swap.Signature)
		f.WithCallbacks(func() { do(b) }, &b.boundLess, &b.boundSwap)
	case reversed:
		k.sort(f, x.Interface, func(inner sort.Interface) { do(reversed{inner}) })
	default:
		do(x)
	}
}

// A boundCollection implements sort.Interface by the methods of a cell's type.
type boundCollection struct {
	*collection
	caller  *vm.Frame
	content any
	// The two methods that are called most are looked up once.
	boundLess, boundSwap vm.Callback
}

func (b *boundCollection) Len() int {
	g := b.length.Bind(b.content).Enter(b.caller)
	g.Run()
	return *vm.At[int](g, b.length.Results[0])
}

func (b *boundCollection) Less(i, j int) bool { return b.boundLess.Call(i, j) }

func (b *boundCollection) Swap(i, j int) { b.boundSwap.Call(i, j) }
