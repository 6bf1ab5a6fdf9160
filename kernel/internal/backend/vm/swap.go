package vm

import "reflect"

// A Swapper swaps the elements of a slice. For small structs it is quicker than
// reflect.Swapper.
type Swapper struct {
	data Pointer
	elem Layout
	// byReflect, if set, does the work.
	byReflect func(i, j int)
}

// SwapperOf returns the swapper of a slice. For any other value it panics as sort.Slice does.
func SwapperOf(slice reflect.Value) Swapper {
	if slice.Kind() != reflect.Slice {
		panic(&reflect.ValueError{Method: "Swapper", Kind: slice.Kind()})
	}
	if elem := slice.Type().Elem(); elem.Align() == wordSize && elem.Size() <= mostSwapped {
		return Swapper{data: slice.UnsafePointer(), elem: *LayoutOf(elem)}
	}
	return Swapper{byReflect: reflect.Swapper(slice.Interface())}
}

// mostSwapped is the size of the largest element that is swapped a word at a time.
const mostSwapped = 8 * wordSize

// Swap swaps two elements, whose indexes must be in range.
func (s *Swapper) Swap(i, j int) {
	if s.byReflect != nil {
		s.byReflect(i, j)
		return
	}
	p, q := add(s.data, uintptr(i)*s.elem.size), add(s.data, uintptr(j)*s.elem.size)
	for offset := uintptr(0); offset < s.elem.size; offset += wordSize {
		if s.elem.isPointer(offset) {
			swap[Pointer](add(p, offset), add(q, offset))
		} else {
			swap[uint64](add(p, offset), add(q, offset))
		}
	}
}

func swap[T any](p, q Pointer) { *as[T](p), *as[T](q) = *as[T](q), *as[T](p) }
