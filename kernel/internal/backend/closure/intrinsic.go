package closure

// Sorting calls a cell's code millions of times. The library still does the
// work, but with callbacks that run on the caller's own thread of the machine.

import (
	"reflect"
	"sort"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// intrinsic compiles a call of the named function of the library, if it is one of those.
func (c *compiler) intrinsic(name string, s *flat.Call) bool {
	if step := vm.FloatFunction(name); step != nil && len(s.Results) == 1 {
		x, result := c.slot(s.Args[0]), c.output(s.Results[0]).Slot
		c.Emit(func(next vm.Step) vm.Step { return step(result, x, next) }, nil)
		return true
	}
	var action func(*vm.Frame)
	switch name {
	case flat.HostPrefix + "Clear":
		return c.clearSlice(s.Args[0])
	case flat.HostPrefix + "Decode":
		c.Emit(vm.Decode(c.output(s.Results[0]).Slot, c.output(s.Results[1]).Slot, c.slot(s.Args[0]), c.slot(s.Args[1])), nil)
		return true
	case flat.HostPrefix + "Sink":
		action = c.sink(s)
	case "sort.Slice":
		action = c.sortSlice(sort.Sort, s)
	case "sort.SliceStable":
		action = c.sortSlice(sort.Stable, s)
	case "sort.Reverse":
		x, result := c.slot(s.Args[0]), c.output(s.Results[0]).Slot
		action = func(f *vm.Frame) { *vm.At[sort.Interface](f, result) = reverse(*vm.At[sort.Interface](f, x)) }
	case "sort.Sort", "sort.Stable":
		x, do := c.collection(s.Args[0]), map[string]func(sort.Interface){"sort.Sort": sort.Sort, "sort.Stable": sort.Stable}[name]
		action = func(f *vm.Frame) { x.sort(f, x.value(f), do) }
	default:
		return false
	}
	c.Emit(vm.Do(action), s.Site)
	return true
}

// sortSlice is sort.Slice by way of sort.Sort, or the stable one by way of sort.Stable.
// They make the same comparisons in the same order.
func (c *compiler) sortSlice(do func(sort.Interface), s *flat.Call) func(*vm.Frame) {
	x, less, sig := c.slot(s.Args[0]), c.argument(s.Args[1]), c.signature(s.Args[1].Type())
	return func(f *vm.Frame) {
		slice := reflect.ValueOf(dyn.Unbox(*vm.At[any](f, x)))
		sorted := &sortedSlice{Swapper: vm.SwapperOf(slice), length: slice.Len()}
		sorted.less.Set(*vm.At[*vm.Closure](f, less), sig)
		f.WithCallbacks(func() { do(sorted) }, &sorted.less)
	}
}

// A sortedSlice implements sort.Interface for a call of sort.Slice.
type sortedSlice struct {
	vm.Swapper
	length int
	less   vm.Callback
}

func (s *sortedSlice) Len() int { return s.length }

func (s *sortedSlice) Less(i, j int) bool { return s.less.Call(i, j) }
