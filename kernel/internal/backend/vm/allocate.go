package vm

import "reflect"

// An allocator makes new variables of one type.
type allocator struct {
	*Layout
	// zero, if it is valid, is a variable that reflect copies to the heap when it is put in an
	// interface. That is quicker than reflect.New, which looks up the pointer's type each time.
	zero reflect.Value
}

func allocatorOf(l *Layout) *allocator {
	a := &allocator{Layout: l}
	if l.shape == shapeWords {
		if zero := reflect.New(l.typ).Elem(); wordsOf(zero.Interface()).data != wordsOf(zero.Interface()).data { //nolint:staticcheck // Each is a new copy.
			a.zero = zero
		}
	}
	return a
}

// allocate returns a new, zero value.
func (a *allocator) allocate() Pointer {
	switch {
	case a.shape == shape64:
		return Pointer(new(uint64))
	case a.shape == shapePointer:
		return Pointer(new(Pointer))
	case a.shape == shapeSlice:
		return Pointer(new(sliceHeader))
	case a.shape == shapeString:
		return Pointer(new(stringHeader))
	case a.shape == shapeTwoPointers:
		return Pointer(new(twoPointers))
	case a.pointers == 0 || a.isAllPointers():
		return a.allocateMany(nil, 1)
	case a.zero.IsValid():
		return wordsOf(a.zero.Interface()).data
	}
	return reflect.New(a.typ).UnsafePointer()
}

// allocateMany returns a new array of n zero values. It needs the type of a slice of
// them unless they have no pointers, or only pointers.
func (l *Layout) allocateMany(slice reflect.Type, n int) Pointer {
	switch {
	case l.pointers == 0: // The allocator aligns a block as its size allows.
		return dataOf(make([]byte, uintptr(n)*l.size))
	case l.isAllPointers():
		return dataOf(make([]Pointer, uintptr(n)*l.size/wordSize))
	case l.shape == shapeSlice:
		return dataOf(make([]sliceHeader, n))
	case l.shape == shapeString:
		return dataOf(make([]stringHeader, n))
	}
	return reflect.MakeSlice(slice, n, n).UnsafePointer()
}
