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
	s := Swapper{data: slice.UnsafePointer(), elem: *LayoutOf(slice.Type().Elem())}
	if !CanSwap(s.elem.typ) {
		s.byReflect = reflect.Swapper(slice.Interface())
	}
	return s
}

// mostSwapped is the size of the largest element that is swapped a word at a time.
const mostSwapped = 8 * wordSize

// CanSwap reports whether values of a type are swapped a word at a time.
func CanSwap(t reflect.Type) bool { return t.Align() == wordSize && t.Size() <= mostSwapped }

// Swap swaps two elements, whose indexes must be in range.
func (s *Swapper) Swap(i, j int) {
	if s.byReflect != nil {
		s.byReflect(i, j)
		return
	}
	s.elem.swap(add(s.data, uintptr(i)*s.elem.size), add(s.data, uintptr(j)*s.elem.size))
}

// Load copies an element, whose index must be in range, to a slot.
func (s *Swapper) Load(f *Frame, dst Slot, i int) {
	s.elem.copy(f.Address(dst), add(s.data, uintptr(i)*s.elem.size))
}

// swap swaps two values of a type for which CanSwap holds.
func (l *Layout) swap(p, q Pointer) {
	for offset := uintptr(0); offset < l.size; offset += wordSize {
		if l.isPointer(offset) {
			swap[Pointer](add(p, offset), add(q, offset))
		} else {
			swap[uint64](add(p, offset), add(q, offset))
		}
	}
}

// Swap returns the op for s[i], s[j] = s[j], s[i], for elements of which CanSwap holds. It uses only the Index and Bias of i and j.
//
//go:noinline
func (t *SliceType) Swap(slice Operand, i, j Subscript) Op {
	elem := t.elem
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			s, i, j := slice.at(f), *At[int](f, i.Index)+i.Bias, *At[int](f, j.Index)+j.Bias
			_, _ = (*as[[]struct{}](s))[j], (*as[[]struct{}](s))[i]
			data := as[sliceHeader](s).data
			switch p, q := add(data, uintptr(i)*elem.size), add(data, uintptr(j)*elem.size); elem.shape {
			case shape64:
				swap[uint64](p, q)
			case shapeTwoWords:
				swap[twoWords](p, q)
			default:
				elem.swap(p, q)
			}
			return f, next
		}
	}
}

func swap[T any](p, q Pointer) { *as[T](p), *as[T](q) = *as[T](q), *as[T](p) }
