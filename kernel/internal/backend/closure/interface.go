package closure

import (
	"container/heap"
	"fmt"
	"io"
	"reflect"
	"slices"
	"sort"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// toAny returns a copy of a value, or the content of an interface, as an any.
func (c *compiler) toAny(x place, wanted *place) place {
	switch x.typ {
	case flat.Any:
		return x
	case flat.Int:
		return compute(c, x, flat.Any, wanted, asAny[int])
	case flat.Bool:
		return compute(c, x, flat.Any, wanted, asAny[bool])
	case flat.Byte:
		return compute(c, x, flat.Any, wanted, asAny[byte])
	case reflect.TypeFor[error]():
		return compute(c, x, flat.Any, wanted, asAny[error])
	case reflect.TypeFor[int64]():
		return compute(c, x, flat.Any, wanted, asAny[int64])
	case reflect.TypeFor[float64]():
		return compute(c, x, flat.Any, wanted, asAny[float64])
	case reflect.TypeFor[string]():
		return compute(c, x, flat.Any, wanted, asAny[string])
	}
	return compute(c, inMemory(vm.Slot(c.viewOf(x)), nil), flat.Any, wanted, reflect.Value.Interface)
}

func asAny[T any](x T) any { return x }

func (c *compiler) toInterface(e *flat.ToInterface, wanted *place) place {
	wantedAny := wanted
	if e.Rep != flat.Any {
		wantedAny = nil
	}
	var content place
	if k, ok := e.X.(*flat.Const); ok && e.Box == nil {
		content = c.constant([1]*flat.Const{k}, reflect.ValueOf(new(k.Value.Interface())).Elem())
	} else if t := e.Box; t != nil {
		content = compute(c, c.toAny(c.operand(e.X), nil), flat.Any, wantedAny, func(x any) any { return dyn.Box{Type: t, Value: x} })
	} else {
		content = c.toAny(c.operand(e.X), wantedAny)
	}
	if e.Rep == flat.Any {
		return content
	}
	src, dst := c.loaded(content).Slot, c.directPlace(wanted, e.Rep)
	store, view := storerOf(e.Rep), c.viewOf(dst)
	c.Emit(vm.Do(func(f *vm.Frame) { store(f, dst.Slot, view, *vm.At[any](f, src)) }), e.Site)
	return dst
}

// A storer puts x in an interface, given by its slot and its view.
type storer func(f *vm.Frame, dst vm.Slot, view vm.View, x any)

func storerOf(t reflect.Type) storer {
	if quick, ok := commonInterfaces[t]; ok {
		return quick
	}
	return func(f *vm.Frame, _ vm.Slot, view vm.View, x any) { flat.StoreContent(view.In(f), x) }
}

// commonInterfaces holds quicker storers: reflect compares the names of the methods each time.
var commonInterfaces = map[reflect.Type]storer{
	flat.Any:                          func(f *vm.Frame, dst vm.Slot, _ vm.View, x any) { *vm.At[any](f, dst) = x },
	reflect.TypeFor[error]():          storeAs[error],
	reflect.TypeFor[fmt.Stringer]():   storeAs[fmt.Stringer],
	reflect.TypeFor[heap.Interface](): storeAs[heap.Interface],
	reflect.TypeFor[io.Reader]():      storeAs[io.Reader],
	reflect.TypeFor[io.Writer]():      storeAs[io.Writer],
	reflect.TypeFor[sort.Interface](): storeAs[sort.Interface],
}

func storeAs[I any](f *vm.Frame, dst vm.Slot, view vm.View, x any) {
	if v, ok := x.(I); ok {
		*vm.At[I](f, dst) = v
	} else {
		flat.StoreContent(view.In(f), x)
	}
}

func (c *compiler) assert(s *flat.Assert) {
	x := c.loaded(c.toAny(c.operand(s.X), nil)).Slot
	result := c.output(s.Value)
	t, view, ok := s.Type, c.viewOf(result), c.output(s.OK).Slot
	if t.Rep.Kind() != reflect.Interface {
		c.Emit(vm.Assert(t, x, result.Slot, view, ok), nil)
		return
	}
	store, implementers := storerOf(t.Rep), &vm.Implementers{Interface: t}
	c.Emit(vm.Do(func(f *vm.Frame) {
		content := *vm.At[any](f, x)
		implements := implementers.Has(content)
		if *vm.At[bool](f, ok) = implements; !implements {
			content = nil
		}
		store(f, result.Slot, view, content)
	}), s.Site)
}

// dispatcher returns what finds a method, for one call.
func (b *Backend) dispatcher(e *flat.Method) *vm.Dispatcher {
	general := &flat.Method{Requirement: e.Requirement, Rep: withReceiver(e.Rep, flat.Any)}
	return &vm.Dispatcher{
		General: sync.OnceValue(func() *vm.Closure { return b.Wrap(general.Func()) }),
		Resolve: func(x any) vm.Method { return b.resolve(general, x) },
	}
}

// withReceiver returns a function type with another first parameter.
func withReceiver(t, receiver reflect.Type) reflect.Type {
	in := slices.Collect(t.Ins())
	in[0] = receiver
	return reflect.FuncOf(in, slices.Collect(t.Outs()), t.IsVariadic())
}

// resolve finds the method of x, for a general method whose receiver is an any.
func (b *Backend) resolve(general *flat.Method, x any) (found vm.Method) {
	var fn reflect.Value
	var slot *flat.Slot
	if box, ok := x.(dyn.Box); !ok {
		m, _ := reflect.TypeOf(x).MethodByName(general.Requirement.Name)
		fn = m.Func
	} else if m := general.Requirement.Find(box.Type); m != nil && m.Func.IsValid() {
		fn = m.Func.Elem()
		if slot, _ = m.Slot.(*flat.Slot); len(m.Path) > 0 {
			found.Receiver = m.Receiver
		}
	}
	switch {
	case !fn.IsValid() || withReceiver(fn.Type(), flat.Any) != general.Rep:
		return vm.Method{}
	case slot != nil:
		found.Target = targetOf(slot)
	default:
		found.Target = &vm.Target{}
		found.Target.Store(b.Wrap(fn))
	}
	if receiver := fn.Type().In(0); receiver.Kind() == reflect.Func {
		found.Receiver = b.asClosure(receiver, found.Receiver)
	}
	return found
}

// asClosure returns the vm.Method.Receiver for a method of a function type t. find, unless
// it is nil, finds the function in a value that embeds it.
func (b *Backend) asClosure(t reflect.Type, find func(reflect.Value) reflect.Value) func(reflect.Value) reflect.Value {
	s := b.signature(t)
	return func(v reflect.Value) reflect.Value {
		if find != nil {
			v = find(v)
		}
		return reflect.ValueOf(b.machine.Import(s, vm.CodeOf(reflect.Indirect(v))))
	}
}
