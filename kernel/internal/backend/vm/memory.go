package vm

// This file turns addresses into typed pointers. Every load and store then has a Go
// type with pointers in the right words, so the compiler adds the write barriers.
//
// It relies on these facts, which [Supported] checks where it can:
//
//   - A word has 64 bits, and its least significant byte comes first.
//   - A string is a pointer and a length, and a slice is those and a capacity.
//   - A pointer, a map, a channel and a function are each one pointer, and an
//     interface is two. In all of them, and in a slice, the first word is 0 just
//     where the value is nil.
//   - An interface's first word depends only on its own type and its content's. The second is
//     the content, or else points to a copy of it that never changes.
//   - All interfaces that have methods find the type of their content in the same way.
//   - The collector does not move what is on the heap.

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// A Pointer is the address of a value of any type.
type Pointer = unsafe.Pointer

const (
	wordSize = 8
	// firstSlot is where a frame's slots start, and firstCapture a closure's.
	firstSlot, firstCapture = Slot(unsafe.Sizeof(Frame{})), Slot(unsafe.Sizeof(Closure{}))
)

// Supported reports whether values are laid out on this system as the machine expects.
func Supported() bool {
	return unsafe.Sizeof(0) == wordSize && binary.NativeEndian.Uint16([]byte{1, 0}) == 1 && valuesAreWords() && callsGoByKind()
}

func valuesAreWords() bool {
	list, text, number := make([]byte, 1, 2), "fin", new(int)
	table, channel := map[int]int{}, make(chan int)
	address := func(x any) uintptr { return reflect.ValueOf(x).Pointer() }
	return hasWords(list, address(list), 1, 2) && hasWords(text, uintptr(Pointer(unsafe.StringData(text))), 3) &&
		hasWords(number, address(number)) && hasWords(table, address(table)) && hasWords(channel, address(channel)) &&
		hasWords(any(number), address(reflect.TypeOf(number)), address(number)) &&
		*(*int)(wordsOf(len(text)).data) == len(text) && contentOf(Pointer(new(fmt.Stringer(reflect.Int))), true) == reflect.Int &&
		hasWords([]byte(nil), 0, 0, 0) && hasWords(map[int]int(nil), 0) && hasWords((func())(nil), 0) && hasWords(error(nil), 0, 0)
}

// hasWords reports whether x consists of just those words.
func hasWords[T any](x T, words ...uintptr) bool {
	return slices.Equal(unsafe.Slice((*uintptr)(Pointer(&x)), unsafe.Sizeof(x)/wordSize), words)
}

// callsGoByKind calls a function by its [CallType].
func callsGoByKind() bool {
	echo := func(p *int, n uint, s []int, b bool) (bool, uint, *int) { return b, n + uint(len(s)), p }
	var call func(Pointer, int, []byte, bool) (bool, int, Pointer)
	SetCode(reflect.ValueOf(&call), CodeOf(reflect.ValueOf(echo)))
	given := Pointer(new(int))
	b, n, p := call(given, 5, make([]byte, 2, 8), true)
	return b && n == 7 && p == given
}

type stringHeader struct {
	data Pointer
	len  int
}

type sliceHeader struct {
	data     Pointer
	len, cap int
}

type interfaceHeader struct{ typ, data Pointer }

func wordsOf(x any) interfaceHeader { return *(*interfaceHeader)(Pointer(&x)) }

// contentOf returns what the interface at p holds.
func contentOf(p Pointer, hasMethods bool) any {
	if hasMethods {
		return *(*error)(p)
	}
	return *(*any)(p)
}

// Where the length and the capacity are in a slice, and the length in a string.
const (
	LenOffset = wordSize
	CapOffset = 2 * wordSize
)

// At returns the variable of type T in a slot.
func At[T any](f *Frame, s Slot) *T { return (*T)(unsafe.Add(Pointer(f), s)) }

// Address returns the address of a slot.
func (f *Frame) Address(s Slot) Pointer { return unsafe.Add(Pointer(f), s) }

func as[T any](p Pointer) *T { return (*T)(p) }

func add(p Pointer, offset uintptr) Pointer { return unsafe.Add(p, offset) }

func isAbove(p, q Pointer) bool { return uintptr(p) > uintptr(q) }

func sliceAt[T any](p Pointer, n uintptr) []T { return unsafe.Slice((*T)(p), n) }

func dataOf[T any](s []T) Pointer { return Pointer(unsafe.SliceData(s)) }

// identity returns the pointer that a function value is.
func identity(s Step) Pointer { return *(*Pointer)(Pointer(&s)) }

// hash mixes the bits of an address.
func hash(p Pointer) uint64 { return uint64(uintptr(p)) * 0x9e3779b97f4a7c15 }

// CodeOf returns the pointer that the function v is.
func CodeOf(v reflect.Value) Pointer {
	variable := reflect.New(v.Type())
	variable.Elem().Set(v)
	return *(*Pointer)(variable.UnsafePointer())
}

// SetCode stores a function in the variable that pointer points to.
func SetCode(pointer reflect.Value, code Pointer) { *(*Pointer)(pointer.UnsafePointer()) = code }

// in returns where the operand is, given the length of its mode. It panics if that is by way
// of nil. It is not generic, as a step would then have to look up its type arguments.
func (o Operand) in(f *Frame, mode int) Pointer {
	p := unsafe.Add(Pointer(f), o.Slot)
	if mode == len(indirect{}) || mode == len(either{}) && o.Indirect {
		return unsafe.Add(Pointer(&(*(**[1]byte)(p))[0]), o.Offset)
	}
	return p
}
