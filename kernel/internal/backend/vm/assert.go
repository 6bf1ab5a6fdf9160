package vm

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// Assert returns the op for dst, ok = x.(t), where t is no interface. view is that of dst.
//
//go:noinline
func Assert(t *dyn.Type, x, dst Slot, view View, ok Slot) Op {
	if quick := commonAssertions[t.Rep]; quick != nil && t.Native {
		return quick(x, dst, ok)
	}
	layout, isPointer := LayoutOf(t.Rep), t.Rep.Kind() == reflect.Pointer
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			v, matches := t.Assert(*At[any](f, x))
			switch *At[bool](f, ok) = matches; {
			case !matches:
				layout.clear(f.Address(dst))
			case isPointer:
				*At[Pointer](f, dst) = v.UnsafePointer()
			default:
				view.In(f).Set(v)
			}
			return f, next
		}
	}
}

var commonAssertions = map[reflect.Type]func(x, dst, ok Slot) Op{
	reflect.TypeFor[bool]():    assertAs[bool],
	reflect.TypeFor[float64](): assertAs[float64],
	reflect.TypeFor[int]():     assertAs[int],
	reflect.TypeFor[int64]():   assertAs[int64],
	reflect.TypeFor[string]():  assertAs[string],
}

//go:noinline
func assertAs[T any](x, dst, ok Slot) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*At[T](f, dst), *At[bool](f, ok) = (*At[any](f, x)).(T)
			return f, next
		}
	}
}

// Implementers knows which types implement an interface, for one type assertion.
type Implementers struct {
	Interface *dyn.Type
	known     typeCache[bool]
}

// Has reports whether x is not nil, and implements the interface.
func (m *Implementers) Has(x any) bool {
	if x == nil {
		return false
	}
	t, _ := typeOf(x)
	implements, ok := m.known.get(t)
	if !ok {
		_, implements = m.Interface.Assert(x)
		m.known.put(t, implements)
	}
	return implements
}
