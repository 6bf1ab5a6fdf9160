package vm

// A level is a type argument that says what a subscript is applied to, and how.
type (
	level interface {
		noLevel | ofSlice | ofArray | scaled | nextOfSlice | nextOfArray
	}
	noLevel     [0]byte
	ofSlice     [1]byte
	ofArray     [2]byte
	scaled      [3]byte
	nextOfSlice [4]byte
	nextOfArray [5]byte
)

// commonOp has instances for each mode of the base. rareOp has half as many, which look at it.
func commonOp[A action](a Access) Op {
	if a.base.Indirect {
		return accessOp[A, indirect](a)
	}
	return accessOp[A, direct](a)
}

func rareOp[A action](a Access) Op { return accessOp[A, either](a) }

func loadOp[A action](a Access, plain func(Access) Op) Op {
	if !a.advances {
		return plain(a)
	}
	return func(Step) Step {
		if a.first.Array != nil {
			return elementStep[A, direct, nextOfArray, noLevel](&a)
		}
		return elementStep[A, direct, nextOfSlice, noLevel](&a)
	}
}

//go:noinline
func accessOp[A action, B mode](a Access) Op {
	return func(next Step) Step {
		a.next = next
		switch inArray, thenArray := a.first.Array != nil, a.second.Array != nil; {
		case a.first.Times != 0:
			return elementStep[A, B, scaled, noLevel](&a)
		case a.subscripts == 1 && inArray:
			return elementStep[A, B, ofArray, noLevel](&a)
		case a.subscripts == 1:
			return elementStep[A, B, ofSlice, noLevel](&a)
		case inArray && thenArray:
			return elementStep[A, B, ofArray, ofArray](&a)
		case inArray:
			return elementStep[A, B, ofArray, ofSlice](&a)
		case thenArray:
			return elementStep[A, B, ofSlice, ofArray](&a)
		}
		return elementStep[A, B, ofSlice, ofSlice](&a)
	}
}

//go:noinline
func elementStep[A action, B mode, First, Second level](a *Access) Step {
	return func(f *Frame) (*Frame, Step) {
		var (
			action A
			base   B
			first  First
			second Second
		)
		p, i := a.base.in(f, len(base)), *(*int)(f.Address(a.first.Index))
		switch len(first) {
		case len(nextOfSlice{}), len(nextOfArray{}):
			i++
			*(*int)(f.Address(a.first.Index)) = i
		case len(scaled{}):
			i = i**(*int)(f.Address(a.first.Times)) + *(*int)(f.Address(a.first.Plus)) + a.first.Bias
		default:
			i += a.first.Bias
		}
		length := len(a.first.Array)
		if len(first) != len(ofArray{}) && len(first) != len(nextOfArray{}) {
			length, p = (*stringHeader)(p).len, (*stringHeader)(p).data
		}
		if uint(i) >= uint(length) {
			if len(first) >= len(nextOfSlice{}) {
				return f, a.no.step
			}
			return f, a.fail
		}
		p = add(p, uintptr(i)*a.first.Size+a.first.Offset)

		if len(second) != len(noLevel{}) {
			i, length = *(*int)(f.Address(a.second.Index))+a.second.Bias, len(a.second.Array)
			if len(second) == len(ofSlice{}) {
				length, p = (*stringHeader)(p).len, (*stringHeader)(p).data
			}
			if uint(i) >= uint(length) {
				return f, a.fail
			}
			p = add(p, uintptr(i)*a.second.Size+a.second.Offset)
		}

		switch slot := f.Address(a.slot); len(action) {
		case len(load8{}):
			*(*uint8)(slot) = *(*uint8)(p)
		case len(load32{}):
			*(*uint32)(slot) = *(*uint32)(p)
		case len(load64{}):
			*(*uint64)(slot) = *(*uint64)(p)
		case len(loadPointer{}):
			*(*Pointer)(slot) = *(*Pointer)(p)
		case len(loadSlice{}):
			*(*sliceHeader)(slot) = *(*sliceHeader)(p)
		case len(loadString{}):
			*(*stringHeader)(slot) = *(*stringHeader)(p)
		case len(loadTwoPointers{}):
			*(*twoPointers)(slot) = *(*twoPointers)(p)
		case len(loadWords{}):
			copyFewWords(slot, p, a.layout.size)
		case len(loadOther{}):
			a.layout.copy(slot, p)
		case len(store8{}):
			*(*uint8)(p) = *(*uint8)(slot)
		case len(store32{}):
			*(*uint32)(p) = *(*uint32)(slot)
		case len(store64{}):
			*(*uint64)(p) = *(*uint64)(slot)
		case len(storeWords{}):
			copyFewWords(p, slot, a.layout.size)
		case len(storeOther{}):
			a.layout.copy(p, slot)
		case len(takeAddress{}):
			*(*Pointer)(slot) = p
		case len(increase{}):
			*(*int)(p) += *(*int)(slot)
		case len(increaseFloat{}):
			*(*float64)(p) += *(*float64)(slot)
		case len(sum{}):
			*(*int)(slot) = *(*int)(p) + *(*int)(f.Address(a.other))
		case len(sumFloat{}):
			*(*float64)(slot) = *(*float64)(p) + *(*float64)(f.Address(a.other))
		case len(productFloat{}):
			*(*float64)(slot) = *(*float64)(p) * *(*float64)(f.Address(a.other))
		case len(equals8{}):
			return f, choose(*(*uint8)(p) == *(*uint8)(slot), a.yes, a.no)
		case len(equals64{}):
			return f, choose(*(*int)(p) == *(*int)(slot), a.yes, a.no)
		case len(isLess{}):
			return f, choose(*(*int)(p) < *(*int)(slot), a.yes, a.no)
		case len(isGreater{}):
			return f, choose(*(*int)(p) > *(*int)(slot), a.yes, a.no)
		}
		if len(first) >= len(nextOfSlice{}) {
			return f, a.yes.step
		}
		return f, a.next
	}
}

// copyFewWords copies two to four words, none of them a pointer.
func copyFewWords(to, from Pointer, size uintptr) {
	*(*twoWords)(to) = *(*twoWords)(from)
	if size > 2*wordSize {
		*(*twoWords)(add(to, size-2*wordSize)) = *(*twoWords)(add(from, size-2*wordSize))
	}
}
