package vm

// Putting values in interfaces, and comparing those.

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

var boxType = wordsOf(dyn.Box{}).typ

// An Interface is an operand of an interface type.
type Interface struct {
	Operand
	HasMethods bool
}

func (x Interface) content(f *Frame) any { return contentOf(x.at(f), x.HasMethods) }

// isHeldInWord reports whether an interface holds a value of type t in its second word, and not behind it.
func isHeldInWord(t reflect.Type) bool {
	return t.Size() == wordSize && wordsOf(reflect.Zero(t).Interface()).data == nil
}

// ToInterface returns the op that puts a value of type t, which is no interface, in one of type
// to. It is in a box of the given type, unless that is nil.
//
//go:noinline
func (b *Builder) ToInterface(to, t reflect.Type, box *dyn.Type, dst Slot, src Operand) Op {
	sample, held := reflect.Zero(t).Interface(), reflect.New(to)
	valueType := wordsOf(sample).typ
	if box != nil {
		sample = dyn.Box{}
	}
	held.Elem().Set(reflect.ValueOf(sample))
	first := as[interfaceHeader](held.UnsafePointer()).typ

	var second func(f *Frame, from Pointer) Pointer
	switch l := LayoutOf(t); {
	case isHeldInWord(t) && box == nil:
		second = func(_ *Frame, from Pointer) Pointer { return *as[Pointer](from) }
	case isHeldInWord(t):
		second = pointerBoxer(box, valueType, b.Slot(reflect.TypeFor[*dyn.Box]()))
	case box == nil:
		second = copier(l)
	default:
		second = boxer(l, box, valueType)
	}
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*At[interfaceHeader](f, dst) = interfaceHeader{first, second(f, src.at(f))}
			return f, next
		}
	}
}

// copier returns what copies a value to the heap, for an interface.
func copier(l *Layout) func(*Frame, Pointer) Pointer {
	switch { // Go has small numbers and the empty string ready.
	case l.shape == shape8:
		return func(_ *Frame, from Pointer) Pointer { return wordsOf(escaping(*as[uint8](from))).data }
	case l.shape == shape64:
		return func(_ *Frame, from Pointer) Pointer { return wordsOf(escaping(*as[uint64](from))).data }
	case l.typ.Kind() == reflect.String: // Anything else of that shape would lose its pointer if its number were 0.
		return func(_ *Frame, from Pointer) Pointer { return wordsOf(escaping(*as[string](from))).data }
	}
	heap := allocatorOf(l)
	return func(_ *Frame, from Pointer) Pointer {
		p := heap.allocate()
		l.copy(p, from)
		return p
	}
}

// escaping returns x in an interface whose content is not on the stack.
//
//go:noinline
func escaping[T uint8 | uint64 | string](x T) any { return x }

// pointerBoxer returns what boxes a value that is held in a word. A loop often has the same
// pointer each time, so the last box is kept in a slot.
func pointerBoxer(t *dyn.Type, valueType Pointer, last Slot) func(*Frame, Pointer) Pointer {
	return func(f *Frame, from Pointer) Pointer {
		b, p := *At[*dyn.Box](f, last), *as[Pointer](from)
		if b == nil || wordsOf(b.Value).data != p {
			b = &dyn.Box{Type: t}
			*as[interfaceHeader](Pointer(&b.Value)) = interfaceHeader{valueType, p}
			*At[*dyn.Box](f, last) = b
		}
		return Pointer(b)
	}
}

// boxer returns what boxes a copy of a value.
func boxer(l *Layout, t *dyn.Type, valueType Pointer) func(*Frame, Pointer) Pointer {
	switch l.shape {
	case shape64:
		return jointBoxer[uint64](t, valueType)
	case shapeTwoWords:
		return jointBoxer[twoWords](t, valueType)
	case shapeThreeWords:
		return jointBoxer[threeWords](t, valueType)
	case shapeString:
		return jointBoxer[stringHeader](t, valueType)
	}
	clone := copier(l)
	return func(f *Frame, from Pointer) Pointer {
		b := &dyn.Box{Type: t}
		*as[interfaceHeader](Pointer(&b.Value)) = interfaceHeader{valueType, clone(f, from)}
		return Pointer(b)
	}
}

// jointBoxer is boxer with one allocation for the box and the copy.
//
//go:noinline
func jointBoxer[T any](t *dyn.Type, valueType Pointer) func(*Frame, Pointer) Pointer {
	return func(_ *Frame, from Pointer) Pointer {
		both := &struct {
			box   dyn.Box
			value T
		}{dyn.Box{Type: t}, *(*T)(from)}
		*(*interfaceHeader)(Pointer(&both.box.Value)) = interfaceHeader{valueType, Pointer(&both.value)}
		return Pointer(both)
	}
}

// ToAny returns the op that puts the content of an interface in an any.
//
//go:noinline
func ToAny(dst Slot, src Interface) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*At[any](f, dst) = src.content(f)
			return f, next
		}
	}
}

// IfSameContent returns the op that goes to yes if two interfaces are equal.
//
//go:noinline
func IfSameContent(x, y Interface, yes, no *Label) Op {
	return func(Step) Step {
		yes, no := yes.target(), no.target()
		return func(f *Frame) (*Frame, Step) {
			a, b := x.content(f), y.content(f)
			switch typ := wordsOf(a).typ; {
			case typ != wordsOf(b).typ:
				return f, no
			case typ == nil || reflect.TypeOf(a).Kind() == reflect.Pointer:
				if wordsOf(a).data == wordsOf(b).data {
					return f, yes
				}
				return f, no
			}
			if dyn.Equal(a, b) {
				return f, yes
			}
			return f, no
		}
	}
}
