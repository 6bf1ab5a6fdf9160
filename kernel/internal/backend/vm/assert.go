package vm

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// Assert returns the op that sets dst to x.(t) and goes to yes, or else goes to no. t is no interface.
//
//go:noinline
func Assert(t *dyn.Type, x Interface, dst Slot, yes, no *Label) Op {
	a := &assertion{Type: t, layout: LayoutOf(t.Rep), inWord: isHeldInWord(t.Rep)}
	if t.Native {
		a.native = wordsOf(reflect.Zero(t.Rep).Interface()).typ
	}
	return func(Step) Step {
		yes, no := yes.target(), no.target()
		return func(f *Frame) (*Frame, Step) {
			content := x.content(f)
			words := wordsOf(content)
			switch {
			case words.typ == nil:
				return f, no
			case words.typ == a.native:
			case words.typ == boxType && (*dyn.Box)(words.data).Type == t:
				words = wordsOf((*dyn.Box)(words.data).Value)
			case words.typ == boxType && !(*dyn.Box)(words.data).Type.HasSuccessor(), words.typ != boxType && a.native != nil:
				return f, no
			default:
				if words = a.byReflect(content); words.typ == nil {
					return f, no
				}
			}
			switch {
			case a.inWord:
				*At[Pointer](f, dst) = words.data
			case a.layout.shape == shape64:
				*At[uint64](f, dst) = *as[uint64](words.data)
			default:
				a.layout.copy(f.Address(dst), words.data)
			}
			return f, yes
		}
	}
}

type assertion struct {
	*dyn.Type
	layout *Layout
	inWord bool
	// native is the first word of an any that holds the type, unless that is boxed.
	native Pointer
	// others holds native types that are known not to be this one.
	others typeCache[struct{}]
}

// byReflect returns x.(t) as an any, or else nil.
func (a *assertion) byReflect(x any) interfaceHeader {
	typ := wordsOf(x).typ
	if a.others.get(typ) != nil {
		return interfaceHeader{}
	}
	if v, ok := a.Assert(x); ok {
		return wordsOf(v.Interface())
	}
	if typ != boxType {
		a.others.put(typ, struct{}{})
	}
	return interfaceHeader{}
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
	key, _ := typeOf(x)
	if implements := m.known.get(key); implements != nil {
		return *implements
	}
	_, implements := m.Interface.Assert(x)
	return *m.known.put(key, implements)
}
