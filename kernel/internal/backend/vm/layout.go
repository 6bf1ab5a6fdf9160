package vm

import (
	"reflect"
)

// A Layout is what the machine needs to know of a type to move its values.
type Layout struct {
	typ  reflect.Type
	size uintptr
	// pointers has a bit for each word that is a pointer. For a value of more than 64
	// words it says only whether there are any.
	pointers uint64
	shape    shape
}

// A shape is a Go type that can stand for all those with its size and pointers.
type shape uint8

const (
	shape8 shape = iota
	shape16
	shape32
	shape64
	shapePointer
	shapeSlice
	shapeString
	shapeTwoPointers
	shapeTwoWords
	shapeThreeWords
	shapeFourWords
	shapeBytes // any other without pointers
	shapeWords // any other of up to 64 words
	shapeLarge
)

const mostWords = 64

// LayoutOf returns the layout of a type.
func LayoutOf(t reflect.Type) *Layout {
	l := &Layout{typ: t, size: t.Size(), pointers: pointerMask(t)}
	type key struct {
		size     uintptr
		pointers uint64
	}
	switch (key{l.size, l.pointers}) {
	case key{1, 0}:
		l.shape = shape8
	case key{2, 0}:
		l.shape = shape16
	case key{4, 0}:
		l.shape = shape32
	case key{8, 0}:
		l.shape = shape64
	case key{8, 0b1}:
		l.shape = shapePointer
	case key{16, 0}:
		l.shape = shapeTwoWords
	case key{16, 0b01}:
		l.shape = shapeString
	case key{16, 0b11}:
		l.shape = shapeTwoPointers
	case key{24, 0}:
		l.shape = shapeThreeWords
	case key{24, 0b001}:
		l.shape = shapeSlice
	case key{32, 0}:
		l.shape = shapeFourWords
	case key{l.size, 0}:
		l.shape = shapeBytes
	default:
		if l.shape = shapeWords; l.size > mostWords*wordSize {
			l.shape = shapeLarge
		}
	}
	return l
}

func pointerMask(t reflect.Type) (mask uint64) {
	switch t.Kind() {
	case reflect.Chan, reflect.Func, reflect.Map, reflect.Pointer, reflect.Slice, reflect.String, reflect.UnsafePointer:
		return 0b1
	case reflect.Interface:
		return 0b11
	case reflect.Array:
		elem := pointerMask(t.Elem())
		for i := range min(t.Len(), mostWords) {
			mask |= elem << (uintptr(i) * t.Elem().Size() / wordSize)
		}
	case reflect.Struct:
		for field := range t.Fields() {
			part := pointerMask(field.Type)
			if part != 0 && t.Size() > mostWords*wordSize {
				return 0b1
			}
			mask |= part << (field.Offset / wordSize)
		}
	}
	return mask
}

// HasPointers reports whether the type's values hold any pointer.
func (l *Layout) HasPointers() bool { return l.pointers != 0 }

// isAllPointers reports whether a []Pointer can stand for the type.
func (l *Layout) isAllPointers() bool {
	return l.shape != shapeLarge && l.pointers == 1<<(l.size/wordSize)-1 && l.pointers != 0
}

func assign[T any](to, from Pointer) { *as[T](to) = *as[T](from) }

// copy copies a value. The two places may overlap.
func (l *Layout) copy(to, from Pointer) {
	switch l.shape {
	case shape8:
		assign[uint8](to, from)
	case shape16:
		assign[uint16](to, from)
	case shape32:
		assign[uint32](to, from)
	case shape64:
		assign[uint64](to, from)
	case shapePointer:
		assign[Pointer](to, from)
	case shapeSlice:
		assign[sliceHeader](to, from)
	case shapeString:
		assign[stringHeader](to, from)
	case shapeTwoPointers:
		assign[twoPointers](to, from)
	case shapeTwoWords:
		assign[twoWords](to, from)
	case shapeThreeWords:
		assign[threeWords](to, from)
	case shapeFourWords:
		assign[fourWords](to, from)
	case shapeBytes:
		copy(sliceAt[byte](to, l.size), sliceAt[byte](from, l.size))
	case shapeWords:
		l.copyWords(to, from)
	case shapeLarge:
		l.valueAt(to).Set(l.valueAt(from))
	}
}

// These are copied a word at a time. A wider load of words that were just stored
// one by one would stall the processor.
type (
	twoPointers struct{ A, B Pointer }
	twoWords    struct{ A, B uint64 }
	threeWords  struct{ A, B, C uint64 }
	fourWords   struct{ A, B, C, D uint64 }
)

func (l *Layout) copyWords(to, from Pointer) {
	offset, stride := uintptr(0), uintptr(wordSize)
	if isAbove(to, from) {
		offset, stride = l.size-wordSize, -stride
	}
	for ; offset < l.size; offset += stride {
		if l.isPointer(offset) {
			assign[Pointer](add(to, offset), add(from, offset))
		} else {
			assign[uint64](add(to, offset), add(from, offset))
		}
	}
}

func (l *Layout) isPointer(offset uintptr) bool {
	return l.pointers>>(offset/wordSize%mostWords)&1 != 0
}

// clear sets a value to zero.
func (l *Layout) clear(p Pointer) {
	switch {
	case l.pointers == 0:
		clear(sliceAt[byte](p, l.size))
	case l.shape == shapeLarge:
		l.valueAt(p).SetZero()
	default:
		l.copy(p, Pointer(&zeroWords))
	}
}

// zeroWords is never written to.
var zeroWords [mostWords]Pointer

func (l *Layout) valueAt(p Pointer) reflect.Value { return reflect.NewAt(l.typ, p).Elem() }
