package vm

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// An Element is a place that is reached by one or two subscripts, as in a[i].f[j+1].
type Element struct {
	// Base is the first array, slice or string.
	Base       Operand
	Subscripts []Subscript
}

// MostSubscripts is the most that an Element has.
const MostSubscripts = 2

// A Subscript leads from an array, a slice or a string to part of an element.
type Subscript struct {
	// The index is Bias more than the int in the slot Index.
	Index Slot
	Bias  int
	// Unless Times is 0, the index is Index*Times + Plus + Bias. Such a subscript is of a
	// slice or a string, and is its element's only one.
	Times, Plus Slot
	// Size is that of an element, and Offset that of the part in it.
	Size, Offset uintptr
	// Array has the length of the array. It is nil for a slice or a string.
	Array []struct{}
}

// An Access makes the ops that find an element, check its indexes, and do something with it.
type Access struct {
	base          Operand
	first, second Subscript
	subscripts    int
	slot, other   Slot
	layout        *Layout
	next, fail    Step
	yes, no       *Label
	// advances says that the step starts a turn of a loop. See Access.NextTurn.
	advances bool
}

// Access returns the maker of ops on an element. An index out of range is blamed on site.
func (b *Builder) Access(e Element, site *rt.Site) Access {
	a := Access{base: e.Base, first: e.Subscripts[0], second: e.Subscripts[len(e.Subscripts)-1], subscripts: len(e.Subscripts)}
	// The panic is left to a step of its own, as a step that calls nothing is quicker.
	a.fail = func(f *Frame) (*Frame, Step) {
		p := e.Base.at(f)
		for _, s := range e.Subscripts {
			p = s.follow(f, p)
		}
		panic("a slice was changed by another goroutine while it was indexed")
	}
	b.fn.sites[identity(a.fail)] = site
	return a
}

// targets returns the steps that a comparison chooses between. Other actions have no labels.
func (a *Access) targets() (yes, no Step) {
	if a.yes == nil {
		return nil, nil
	}
	return a.yes.target(), a.no.target()
}

// follow applies a subscript to the value at p, and panics as Go does if it is out of range.
func (s *Subscript) follow(f *Frame, p Pointer) Pointer {
	i, elements := *At[int](f, s.Index), s.Array
	if s.Times != 0 {
		i = i**At[int](f, s.Times) + *At[int](f, s.Plus)
	}
	if elements == nil {
		elements, p = make([]struct{}, as[stringHeader](p).len), as[stringHeader](p).data
	}
	_ = elements[i+s.Bias]
	return add(p, uintptr(i+s.Bias)*s.Size+s.Offset)
}

// An action is a type argument that says what a step does with its element.
type (
	load8           [0]byte
	load32          [1]byte
	load64          [2]byte
	loadPointer     [3]byte
	loadSlice       [4]byte
	loadString      [5]byte
	loadTwoPointers [6]byte
	loadWords       [7]byte // two to four, none of them a pointer
	loadOther       [8]byte
	store8          [9]byte
	store32         [10]byte
	store64         [11]byte
	storeWords      [12]byte
	storeOther      [13]byte
	takeAddress     [14]byte
	increase        [15]byte
	increaseFloat   [16]byte
	sum             [17]byte
	sumFloat        [18]byte
	productFloat    [19]byte
	equals8         [20]byte
	equals64        [21]byte
	isLess          [22]byte
	isGreater       [23]byte
	decrease        [24]byte
	product         [25]byte
	least           [26]byte
	greatest        [27]byte
	action          interface {
		load8 | load32 | load64 | loadPointer | loadSlice | loadString | loadTwoPointers | loadWords | loadOther |
			store8 | store32 | store64 | storeWords | storeOther | takeAddress |
			increase | increaseFloat | decrease | sum | sumFloat | product | productFloat | least | greatest |
			equals8 | equals64 | isLess | isGreater
	}
)

// Load returns the op for dst = e.
func (a Access) Load(l *Layout, dst Slot) Op {
	switch a.slot, a.layout = dst, l; l.shape {
	case shape8:
		return loadOp[load8](a, commonOp[load8])
	case shape32:
		return loadOp[load32](a, rareOp[load32])
	case shape64:
		return loadOp[load64](a, commonOp[load64])
	case shapePointer:
		return loadOp[loadPointer](a, rareOp[loadPointer])
	case shapeSlice:
		return loadOp[loadSlice](a, rareOp[loadSlice])
	case shapeString:
		return loadOp[loadString](a, rareOp[loadString])
	case shapeTwoPointers:
		return loadOp[loadTwoPointers](a, rareOp[loadTwoPointers])
	case shapeTwoWords, shapeThreeWords, shapeFourWords:
		return loadOp[loadWords](a, rareOp[loadWords])
	}
	return loadOp[loadOther](a, rareOp[loadOther])
}

// NextTurn returns the op that adds 1 to the index, which is the only one and is in a slot, as is
// the base. If that is still in range, it does dst = e and goes to again. If not, it goes to done.
func (a Access) NextTurn(l *Layout, dst Slot, again, done *Label) Op {
	a.advances, a.yes, a.no = true, again, done
	return a.Load(l, dst)
}

// Store returns the op for e = src.
func (a Access) Store(l *Layout, src Slot) Op {
	switch a.slot, a.layout = src, l; l.shape {
	case shape8:
		return commonOp[store8](a)
	case shape32:
		return rareOp[store32](a)
	case shape64:
		return commonOp[store64](a)
	case shapeTwoWords, shapeThreeWords, shapeFourWords:
		return rareOp[storeWords](a)
	}
	return rareOp[storeOther](a)
}

// Address returns the op for dst = &e.
func (a Access) Address(dst Slot) Op {
	a.slot = dst
	return commonOp[takeAddress](a)
}

// CanUpdate reports whether Access.Update takes an operator, for a kind of number.
func CanUpdate(op Operator, k reflect.Kind) bool {
	return canonical(op, k) == reflect.Int64 && (op == Add || op == Subtract) || k == reflect.Float64 && op == Add
}

// Update returns the op for e op= x.
func (a Access) Update(op Operator, k reflect.Kind, x Slot) Op {
	switch a.slot = x; {
	case k == reflect.Float64:
		return rareOp[increaseFloat](a)
	case op == Subtract:
		return rareOp[decrease](a)
	}
	return commonOp[increase](a)
}

// CanCombine reports whether Access.Combine takes an operator, for a kind of number. The order of its operands does not matter.
func CanCombine(op Operator, k reflect.Kind) bool {
	k = canonical(op, k)
	return (op == Add || op == Multiply) && (k == reflect.Int64 || k == reflect.Float64) || (op == Min || op == Max) && k == reflect.Int64
}

// Combine returns the op for dst = e op x.
func (a Access) Combine(op Operator, k reflect.Kind, dst, x Slot) Op {
	switch a.slot, a.other = dst, x; {
	case k == reflect.Float64 && op == Add:
		return rareOp[sumFloat](a)
	case k == reflect.Float64:
		return rareOp[productFloat](a)
	case op == Multiply:
		return rareOp[product](a)
	case op == Min:
		return rareOp[least](a)
	case op == Max:
		return rareOp[greatest](a)
	}
	return commonOp[sum](a)
}

// IfEqual returns the op that goes to yes if e has the bytes of x, which are 1 or 8.
func (a Access) IfEqual(size uintptr, x Slot, yes, no *Label) Op {
	if a.slot, a.yes, a.no = x, yes, no; size == 1 {
		return commonOp[equals8](a)
	}
	return commonOp[equals64](a)
}

// IfLess returns the op that goes to yes if e < x, for ints.
func (a Access) IfLess(x Slot, yes, no *Label) Op {
	a.slot, a.yes, a.no = x, yes, no
	return commonOp[isLess](a)
}

// IfGreater returns the op that goes to yes if e > x, for ints.
func (a Access) IfGreater(x Slot, yes, no *Label) Op {
	a.slot, a.yes, a.no = x, yes, no
	return commonOp[isGreater](a)
}
