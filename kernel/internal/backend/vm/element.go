package vm

// An Element is a place that is reached by one or two subscripts, as in a[i].f[j+1].
// One step finds it, checks the indexes, and does something with it.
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
	// Size is that of an element, and Offset that of the part in it.
	Size, Offset uintptr
	// Array has the length of the array. It is nil for a slice or a string.
	Array []struct{}
}

// An access is an Element, with the operands of what is done with it.
type access struct {
	base          Operand
	first, second Subscript
	slot, other   Slot
	next          Step
	layout        *Layout
	yes, no       *Label
}

// An action is a type argument that says what a step does with its element.
type (
	load8       [0]byte
	load32      [1]byte
	load64      [2]byte
	loadPointer [3]byte
	loadSlice   [4]byte
	loadOther   [5]byte
	store8      [6]byte
	store32     [7]byte
	store64     [8]byte
	storeOther  [9]byte
	takeAddress [10]byte
	increase    [11]byte
	sum         [12]byte
	equals8     [13]byte
	equals64    [14]byte
	isLess      [15]byte
	isGreater   [16]byte
	action      interface {
		load8 | load32 | load64 | loadPointer | loadSlice | loadOther | store8 | store32 | store64 | storeOther |
			takeAddress | increase | sum | equals8 | equals64 | isLess | isGreater
	}
)

// A level is a type argument that says what a subscript is applied to.
type (
	level   interface{ noLevel | ofSlice | ofArray }
	noLevel [0]byte
	ofSlice [1]byte
	ofArray [2]byte
)

// Load returns the op for dst = e.
func (e Element) Load(l *Layout, dst Slot) Op {
	a := access{slot: dst, layout: l}
	switch l.shape {
	case shape8:
		return elementOp[load8](e, a)
	case shape32:
		return elementOp[load32](e, a)
	case shape64:
		return elementOp[load64](e, a)
	case shapePointer:
		return elementOp[loadPointer](e, a)
	case shapeSlice:
		return elementOp[loadSlice](e, a)
	}
	return elementOp[loadOther](e, a)
}

// Store returns the op for e = src.
func (e Element) Store(l *Layout, src Slot) Op {
	a := access{slot: src, layout: l}
	switch l.shape {
	case shape8:
		return elementOp[store8](e, a)
	case shape32:
		return elementOp[store32](e, a)
	case shape64:
		return elementOp[store64](e, a)
	}
	return elementOp[storeOther](e, a)
}

// Address returns the op for dst = &e.
func (e Element) Address(dst Slot) Op { return elementOp[takeAddress](e, access{slot: dst}) }

// Increase returns the op for e += x, for integers of 64 bits.
func (e Element) Increase(x Slot) Op { return elementOp[increase](e, access{slot: x}) }

// Sum returns the op for dst = e + x, for integers of 64 bits.
func (e Element) Sum(dst, x Slot) Op { return elementOp[sum](e, access{slot: dst, other: x}) }

// IfEqual returns the op that goes to yes if e has the bytes of x, which are 1 or 8.
func (e Element) IfEqual(size uintptr, x Slot, yes, no *Label) Op {
	if size == 1 {
		return elementOp[equals8](e, access{slot: x, yes: yes, no: no})
	}
	return elementOp[equals64](e, access{slot: x, yes: yes, no: no})
}

// IfLess returns the op that goes to yes if e < x, for ints.
func (e Element) IfLess(x Slot, yes, no *Label) Op {
	return elementOp[isLess](e, access{slot: x, yes: yes, no: no})
}

// IfGreater returns the op that goes to yes if e > x, for ints.
func (e Element) IfGreater(x Slot, yes, no *Label) Op {
	return elementOp[isGreater](e, access{slot: x, yes: yes, no: no})
}

func elementOp[A action](e Element, a access) Op {
	return func(next Step) Step {
		a.base, a.first, a.next = e.Base, e.Subscripts[0], next
		switch {
		case a.base.Indirect && a.first.Array != nil:
			return withSecond[A, indirect, ofArray](e, &a)
		case a.base.Indirect:
			return withSecond[A, indirect, ofSlice](e, &a)
		case a.first.Array != nil:
			return withSecond[A, direct, ofArray](e, &a)
		}
		return withSecond[A, direct, ofSlice](e, &a)
	}
}

func withSecond[A action, B mode, First level](e Element, a *access) Step {
	if len(e.Subscripts) == 1 {
		return elementStep[A, B, First, noLevel](a)
	}
	if a.second = e.Subscripts[1]; a.second.Array != nil {
		return elementStep[A, B, First, ofArray](a)
	}
	return elementStep[A, B, First, ofSlice](a)
}

//go:noinline
func elementStep[A action, B mode, First, Second level](a *access) Step {
	next := a.next
	return func(f *Frame) (*Frame, Step) {
		var (
			action A
			base   B
			first  First
			second Second
		)
		p := a.base.address(f, len(base) == len(indirect{}))
		if len(first) == len(ofSlice{}) {
			p = a.first.inSlice(f, p)
		} else {
			p = a.first.inArray(f, p)
		}
		if len(second) == len(ofSlice{}) {
			p = a.second.inSlice(f, p)
		} else if len(second) == len(ofArray{}) {
			p = a.second.inArray(f, p)
		}
		switch slot := f.Address(a.slot); len(action) {
		case len(load8{}):
			assign[uint8](slot, p)
		case len(load32{}):
			assign[uint32](slot, p)
		case len(load64{}):
			assign[uint64](slot, p)
		case len(loadPointer{}):
			assign[Pointer](slot, p)
		case len(loadSlice{}):
			assign[sliceHeader](slot, p)
		case len(loadOther{}):
			a.layout.copy(slot, p)
		case len(store8{}):
			assign[uint8](p, slot)
		case len(store32{}):
			assign[uint32](p, slot)
		case len(store64{}):
			assign[uint64](p, slot)
		case len(storeOther{}):
			a.layout.copy(p, slot)
		case len(takeAddress{}):
			*as[Pointer](slot) = p
		case len(increase{}):
			*as[int](p) += *as[int](slot)
		case len(sum{}):
			*as[int](slot) = *as[int](p) + *At[int](f, a.other)
		case len(equals8{}):
			return f, choose(*as[uint8](p) == *as[uint8](slot), a.yes, a.no)
		case len(equals64{}):
			return f, choose(*as[int](p) == *as[int](slot), a.yes, a.no)
		case len(isLess{}):
			return f, choose(*as[int](p) < *as[int](slot), a.yes, a.no)
		case len(isGreater{}):
			return f, choose(*as[int](p) > *as[int](slot), a.yes, a.no)
		}
		return f, next
	}
}
