package closure

import (
	"container/heap"
	"fmt"
	"io"
	"reflect"
	"slices"
	"sort"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/vm"
)

// toAny returns a copy of a value, or the content of an interface, as an any.
func (c *compiler) toAny(x place, wanted *place) place {
	switch x.typ {
	case flat.Any:
		return x
	case flat.Int:
		return compute(c, x, flat.Any, wanted, asAny[int])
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
	store := storeContent
	if quick, ok := commonInterfaces[e.Rep]; ok {
		store = quick
	}
	view := c.viewOf(dst)
	c.Emit(vm.Do(func(f *vm.Frame) { store(f, dst.Slot, view, *vm.At[any](f, src)) }), e.Site)
	return dst
}

// commonInterfaces holds quicker forms of storeContent: reflect compares the
// names of the methods each time.
var commonInterfaces = map[reflect.Type]func(*vm.Frame, vm.Slot, vm.View, any){
	reflect.TypeFor[error]():          storeAs[error],
	reflect.TypeFor[fmt.Stringer]():   storeAs[fmt.Stringer],
	reflect.TypeFor[heap.Interface](): storeAs[heap.Interface],
	reflect.TypeFor[io.Reader]():      storeAs[io.Reader],
	reflect.TypeFor[io.Writer]():      storeAs[io.Writer],
	reflect.TypeFor[sort.Interface](): storeAs[sort.Interface],
}

// storeContent puts x in an interface, given by its slot and its view.
func storeContent(f *vm.Frame, _ vm.Slot, view vm.View, x any) { flat.StoreContent(view.In(f), x) }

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
	t, value, ok := s.Type, c.viewOf(result), c.output(s.OK).Slot
	if t.Rep.Kind() == reflect.Interface {
		c.Emit(vm.Do(func(f *vm.Frame) { *vm.At[bool](f, ok) = flat.AssertInto(value.In(f), *vm.At[any](f, x), t) }), s.Site)
		return
	}
	c.Emit(vm.Assert(t, x, result.Slot, value, ok), nil)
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
	case !fn.IsValid() || fn.Type().In(0).Kind() == reflect.Func || withReceiver(fn.Type(), flat.Any) != general.Rep:
	case slot != nil:
		found.Target = targetOf(slot)
	default:
		found.Target = &vm.Target{}
		found.Target.Store(b.Wrap(fn))
	}
	return found
}
