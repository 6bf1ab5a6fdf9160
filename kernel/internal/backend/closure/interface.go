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

// toAny returns the content of an interface, as an any.
func (c *compiler) toAny(x place, wanted *place) place {
	if x.typ.NumMethod() == 0 {
		return x.as(flat.Any)
	}
	dst := c.directPlace(wanted, flat.Any)
	c.Emit(vm.ToAny(dst.Slot, x.asInterface()), x.site)
	return dst
}

func (c *compiler) toInterface(e *flat.ToInterface, wanted *place) place {
	if k, ok := e.X.(*flat.Const); ok && k.Type().Kind() != reflect.Interface {
		content, held := k.Value.Interface(), reflect.New(e.Rep).Elem()
		if e.Box != nil {
			content = dyn.Box{Type: e.Box, Value: content}
		}
		flat.StoreContent(held, content)
		return c.constant(e, held)
	}
	x := c.operand(e.X)
	if x.isClosure {
		x = c.exported(x)
	}
	switch {
	case x.typ.Kind() != reflect.Interface:
		dst := c.directPlace(wanted, e.Rep)
		c.Emit(c.ToInterface(e.Rep, e.X.Type(), e.Box, dst.Slot, x.Operand), x.site)
		return dst
	case e.Rep == flat.Any:
		return c.toAny(x, wanted)
	}
	src, dst := c.loaded(c.toAny(x, nil)).Slot, c.directPlace(wanted, e.Rep)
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

// assert compiles an assertion, and returns how many of the following statements it took with it.
func (c *compiler) assert(s *flat.Assert, rest []flat.Stmt) int {
	x, result := c.loaded(c.operand(s.X)), c.output(s.Value)
	if s.Type.Rep.Kind() != reflect.Interface {
		yes, no := &vm.Label{}, &vm.Label{}
		c.Emit(vm.Assert(s.Type, x.asInterface(), result.Slot, yes, no), s.Site)
		return c.settle(s.OK, yes, no, rest, func(next flat.Stmt) {
			if !c.live.IsDead(s.Value, next) {
				c.clear(result)
			}
		})
	}
	src, view, ok := c.toAny(x, nil).Slot, c.viewOf(result), c.output(s.OK).Slot
	store, implementers := storerOf(s.Type.Rep), &vm.Implementers{Interface: s.Type}
	c.Emit(vm.Do(func(f *vm.Frame) {
		content := *vm.At[any](f, src)
		implements := implementers.Has(content)
		if *vm.At[bool](f, ok) = implements; !implements {
			content = nil
		}
		store(f, result.Slot, view, content)
	}), s.Site)
	return 0
}

// sameContent compiles a call of the host's Equal, and returns how many of the following statements it took with it.
func (c *compiler) sameContent(s *flat.Call, rest []flat.Stmt) int {
	var operands [2]vm.Interface
	for i, arg := range s.Args {
		if e, ok := arg.(*flat.ToInterface); ok && e.X.Type().Kind() == reflect.Interface {
			arg = e.X
		}
		p := c.operand(arg)
		if p.site != nil || mayPanic(s.Args[1]) {
			p = c.loaded(p)
		}
		operands[i] = p.asInterface()
	}
	yes, no := &vm.Label{}, &vm.Label{}
	c.Emit(vm.IfSameContent(operands[0], operands[1], yes, no), s.Site)
	return c.settle(s.Results[0], yes, no, rest, func(flat.Stmt) {})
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
	found.Receiver = func(v reflect.Value) reflect.Value { return v }
	if box, ok := x.(dyn.Box); !ok {
		fn = dyn.NativeMethod(x, general.Requirement.Name)
	} else if m := general.Requirement.Find(box.Type); m != nil && !m.Func.IsValid() {
		return vm.Method{Path: m.Path, Receiver: m.Receiver}
	} else if m != nil {
		fn = m.Func.Elem()
		slot, _ = m.Slot.(*flat.Slot)
		found.Path, found.Receiver = m.Path, m.Receiver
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

// asClosure returns the vm.Method.Receiver for a method of a function type t, which find finds.
func (b *Backend) asClosure(t reflect.Type, find func(reflect.Value) reflect.Value) func(reflect.Value) reflect.Value {
	s := b.signature(t)
	return func(v reflect.Value) reflect.Value { return reflect.ValueOf(b.machine.Import(s, vm.CodeOf(find(v)))) }
}
