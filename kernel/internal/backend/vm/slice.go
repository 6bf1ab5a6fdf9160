package vm

import (
	"reflect"
	"unicode/utf8"
)

// A SliceType makes the ops on slices of one type.
type SliceType struct {
	typ  reflect.Type
	elem *Layout
}

// SliceOf returns the maker of ops for slices of the given elements.
func SliceOf(elem reflect.Type) *SliceType { return &SliceType{reflect.SliceOf(elem), LayoutOf(elem)} }

// Make returns the op for dst = make(T, length, capacity), with sizes that are in range.
func (t *SliceType) Make(dst, length, capacity Slot) Op {
	return Do(func(f *Frame) {
		n, room := *At[int](f, length), *At[int](f, capacity)
		*At[sliceHeader](f, dst) = sliceHeader{t.elem.allocateMany(t.typ, room), n, room}
	})
}

// reserve makes room for n more elements, as append would.
func (t *SliceType) reserve(s *sliceHeader, n int) {
	switch length := s.len; {
	case n <= s.cap-s.len:
	case t.elem.shape == shape64:
		*as[[]uint64](Pointer(s)) = append(*as[[]uint64](Pointer(s)), make([]uint64, n)...)[:length]
	case t.elem.shape == shape8:
		*as[[]byte](Pointer(s)) = append(*as[[]byte](Pointer(s)), make([]byte, n)...)[:length]
	case t.elem.shape == shapeTwoWords:
		*as[[]twoWords](Pointer(s)) = append(*as[[]twoWords](Pointer(s)), make([]twoWords, n)...)[:length]
	case t.elem.shape == shapePointer:
		*as[[]Pointer](Pointer(s)) = append(*as[[]Pointer](Pointer(s)), make([]Pointer, n)...)[:length]
	default:
		reflect.NewAt(t.typ, Pointer(s)).Elem().Grow(n)
	}
}

// Reserve returns the op that makes room in a slice for n more elements.
func (t *SliceType) Reserve(slice Slot, n int) Op {
	return Do(func(f *Frame) { t.reserve(At[sliceHeader](f, slice), n) })
}

// Push returns the op for slice = append(slice, x).
//
//go:noinline
func (t *SliceType) Push(slice Operand, x Slot) Op {
	return func(next Step) Step {
		switch t.elem.shape {
		case shape8:
			return push[uint8](slice, x, next)
		case shape64:
			return push[uint64](slice, x, next)
		case shapeTwoWords:
			return push[twoWords](slice, x, next)
		case shapeThreeWords:
			return push[threeWords](slice, x, next)
		case shapePointer:
			return push[Pointer](slice, x, next)
		case shapeString:
			return push[stringHeader](slice, x, next)
		case shapeTwoPointers:
			return push[twoPointers](slice, x, next)
		}
		return func(f *Frame) (*Frame, Step) {
			s := as[sliceHeader](slice.at(f))
			if s.len == s.cap {
				t.reserve(s, 1)
			}
			t.elem.copy(add(s.data, uintptr(s.len)*t.elem.size), f.Address(x))
			s.len++
			return f, next
		}
	}
}

//go:noinline
func push[T any](slice Operand, x Slot, next Step) Step {
	return func(f *Frame) (*Frame, Step) {
		s := (*[]T)(slice.at(f))
		*s = append(*s, *(*T)(f.Address(x)))
		return f, next
	}
}

// Extend returns the op for slice = append(slice, more...). more may be a string.
func (t *SliceType) Extend(slice, more Slot) Op {
	return Do(func(f *Frame) {
		s, added := At[sliceHeader](f, slice), *At[stringHeader](f, more)
		if added.len > 0 {
			t.reserve(s, added.len)
			t.copy(add(s.data, uintptr(s.len)*t.elem.size), added.data, added.len)
			s.len += added.len
		}
	})
}

// Copy returns the op for count = copy(to, from). from may be a string.
func (t *SliceType) Copy(count, to, from Slot) Op {
	return Do(func(f *Frame) {
		dst, src := At[stringHeader](f, to), At[stringHeader](f, from)
		n := min(dst.len, src.len)
		t.copy(dst.data, src.data, n)
		*At[int](f, count) = n
	})
}

// Clear returns the op for clear(slice), whose elements must hold no pointers.
func (t *SliceType) Clear(slice Slot) Op {
	return Do(func(f *Frame) {
		s := At[sliceHeader](f, slice)
		clear(sliceAt[byte](s.data, uintptr(s.len)*t.elem.size))
	})
}

// copy copies n elements. The two places may overlap.
func (t *SliceType) copy(to, from Pointer, n int) {
	switch size := uintptr(n) * t.elem.size; {
	case t.elem.pointers == 0:
		copy(sliceAt[byte](to, size), sliceAt[byte](from, size))
	case t.elem.isAllPointers():
		copy(sliceAt[Pointer](to, size/wordSize), sliceAt[Pointer](from, size/wordSize))
	case t.elem.shape == shapeString:
		copy(sliceAt[stringHeader](to, uintptr(n)), sliceAt[stringHeader](from, uintptr(n)))
	case t.elem.shape == shapeSlice:
		copy(sliceAt[sliceHeader](to, uintptr(n)), sliceAt[sliceHeader](from, uintptr(n)))
	case n > fewElements:
		reflect.Copy(reflect.SliceAt(t.elem.typ, to, n), reflect.SliceAt(t.elem.typ, from, n))
	case isAbove(to, from):
		for ; size > 0; size -= t.elem.size {
			t.elem.copy(add(to, size-t.elem.size), add(from, size-t.elem.size))
		}
	default:
		for offset := uintptr(0); offset < size; offset += t.elem.size {
			t.elem.copy(add(to, offset), add(from, offset))
		}
	}
}

// fewElements is the most that are copied sooner one by one than by reflect.
const fewElements = 8

// Whole returns the op for dst = array[:].
//
//go:noinline
func Whole(dst Slot, array Operand, length int) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*At[sliceHeader](f, dst) = sliceHeader{array.at(f), length, length}
			return f, next
		}
	}
}

// Truncate returns the op for slice = slice[:high+bias], with an int.
//
//go:noinline
func Truncate(slice, high Operand, bias int) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			p := slice.at(f)
			as[sliceHeader](p).len = len((*as[[]struct{}](p))[:*as[int](high.at(f))+bias])
			return f, next
		}
	}
}

// Reslice returns the op for dst = src[low:high:limit], with ints. A limit of 0 is none.
//
//go:noinline
func (t *SliceType) Reslice(dst, src, high Operand, low, limit Slot) Op {
	size := t.elem.size
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			// Go checks the indexes, on elements of no size, and leaves the pointer as it is.
			s, from, to := *as[[]struct{}](src.at(f)), *At[int](f, low), *as[int](high.at(f))
			if limit == 0 {
				s = s[from:to]
			} else {
				s = s[from:to:*At[int](f, limit)]
			}
			data := as[sliceHeader](src.at(f)).data
			if cap(s) > 0 { // A pointer past the end would keep the next object alive.
				data = add(data, uintptr(from)*size)
			}
			*as[sliceHeader](dst.at(f)) = sliceHeader{data, len(s), cap(s)}
			return f, next
		}
	}
}

// Decode returns the op for r, width = utf8.DecodeRuneInString(text[i:]), with an i below the length.
//
//go:noinline
func Decode(r, width, text, i Slot) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			s, at := *At[string](f, text), *At[int](f, i)
			if s[at] < utf8.RuneSelf {
				*At[rune](f, r), *At[int](f, width) = rune(s[at]), 1
			} else {
				*At[rune](f, r), *At[int](f, width) = utf8.DecodeRuneInString(s[at:])
			}
			return f, next
		}
	}
}

// Substring returns the op for dst = src[low:high], with ints.
//
//go:noinline
func Substring(dst, src, high Operand, low Slot) Op {
	return func(next Step) Step {
		return func(f *Frame) (*Frame, Step) {
			*as[string](dst.at(f)) = (*as[string](src.at(f)))[*At[int](f, low):*as[int](high.at(f))]
			return f, next
		}
	}
}
