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
	base, first, second, slot, other, layout, next, fail, again := a.base, a.first, a.second, a.slot, a.other, a.layout, a.next, a.fail, a.yes
	yes, no := a.targets()
	return func(f *Frame) (*Frame, Step) {
		var (
			action      A
			mode        B
			firstLevel  First
			secondLevel Second
		)
		p, i := base.in(f, len(mode)), *(*int)(f.Address(first.Index))
		switch len(firstLevel) {
		case len(nextOfSlice{}), len(nextOfArray{}):
			i++
			*(*int)(f.Address(first.Index)) = i
		case len(scaled{}):
			i = i**(*int)(f.Address(first.Times)) + *(*int)(f.Address(first.Plus)) + first.Bias
		default:
			i += first.Bias
		}
		length := len(first.Array)
		if len(firstLevel) != len(ofArray{}) && len(firstLevel) != len(nextOfArray{}) {
			length, p = (*stringHeader)(p).len, (*stringHeader)(p).data
		}
		if uint(i) >= uint(length) {
			if len(firstLevel) >= len(nextOfSlice{}) {
				return f, no
			}
			return f, fail
		}
		p = add(p, uintptr(i)*first.Size+first.Offset)

		if len(secondLevel) != len(noLevel{}) {
			i, length = *(*int)(f.Address(second.Index))+second.Bias, len(second.Array)
			if len(secondLevel) == len(ofSlice{}) {
				length, p = (*stringHeader)(p).len, (*stringHeader)(p).data
			}
			if uint(i) >= uint(length) {
				return f, fail
			}
			p = add(p, uintptr(i)*second.Size+second.Offset)
		}

		switch slot := f.Address(slot); len(action) {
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
			copyFewWords(slot, p, layout.size)
		case len(loadOther{}):
			layout.copy(slot, p)
		case len(store8{}):
			*(*uint8)(p) = *(*uint8)(slot)
		case len(store32{}):
			*(*uint32)(p) = *(*uint32)(slot)
		case len(store64{}):
			*(*uint64)(p) = *(*uint64)(slot)
		case len(storeWords{}):
			copyFewWords(p, slot, layout.size)
		case len(storeOther{}):
			layout.copy(p, slot)
		case len(takeAddress{}):
			*(*Pointer)(slot) = p
		case len(increase{}):
			*(*int)(p) += *(*int)(slot)
		case len(increaseFloat{}):
			*(*float64)(p) += *(*float64)(slot)
		case len(decrease{}):
			*(*int)(p) -= *(*int)(slot)
		case len(product{}):
			*(*int)(slot) = *(*int)(p) * *(*int)(f.Address(other))
		case len(least{}):
			*(*int)(slot) = min(*(*int)(p), *(*int)(f.Address(other)))
		case len(greatest{}):
			*(*int)(slot) = max(*(*int)(p), *(*int)(f.Address(other)))
		case len(sum{}):
			*(*int)(slot) = *(*int)(p) + *(*int)(f.Address(other))
		case len(sumFloat{}):
			*(*float64)(slot) = *(*float64)(p) + *(*float64)(f.Address(other))
		case len(productFloat{}):
			*(*float64)(slot) = *(*float64)(p) * *(*float64)(f.Address(other))
		case len(equals8{}):
			if *(*uint8)(p) == *(*uint8)(slot) {
				return f, yes
			}
			return f, no
		case len(equals64{}):
			if *(*int)(p) == *(*int)(slot) {
				return f, yes
			}
			return f, no
		case len(isLess{}):
			if *(*int)(p) < *(*int)(slot) {
				return f, yes
			}
			return f, no
		case len(isGreater{}):
			if *(*int)(p) > *(*int)(slot) {
				return f, yes
			}
			return f, no
		}
		if len(firstLevel) >= len(nextOfSlice{}) {
			return f, again.step
		}
		return f, next
	}
}

// copyFewWords copies two to four words, none of them a pointer.
func copyFewWords(to, from Pointer, size uintptr) {
	*(*twoWords)(to) = *(*twoWords)(from)
	if size > 2*wordSize {
		*(*twoWords)(add(to, size-2*wordSize)) = *(*twoWords)(add(from, size-2*wordSize))
	}
}
