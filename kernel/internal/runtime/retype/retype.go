// Package retype makes the types that package reflect cannot, by writing to reflect's
// own data: recursive ones, and named ones. A recursive type is first made with a
// stand-in of the same layout, which is then replaced, as yaegi does.
package retype

import (
	"reflect"
	"slices"
	"unsafe"
)

// typeHeader is what the runtime's description of every type starts with.
type typeHeader struct {
	size, pointerBytes uintptr
	hash               uint32
	flags              [4]uint8
	equal, gcData      unsafe.Pointer
	name, pointerTo    int32
}

// structType is the runtime's description of a struct.
type structType struct {
	typeHeader
	pkgPath unsafe.Pointer
	fields  []struct {
		name, typ unsafe.Pointer
		offset    uintptr
	}
}

func addressOf(t reflect.Type) unsafe.Pointer { return reflect.ValueOf(t).UnsafePointer() }

func headerOf(t reflect.Type) *typeHeader { return (*typeHeader)(addressOf(t)) }

const headerSize, wordSize = unsafe.Sizeof(typeHeader{}), unsafe.Sizeof(uintptr(0))

// Parts returns the types that t refers to, unless it is a struct.
func Parts(t reflect.Type) []reflect.Type {
	switch t.Kind() {
	case reflect.Array, reflect.Chan, reflect.Pointer, reflect.Slice:
		return []reflect.Type{t.Elem()}
	case reflect.Map:
		return []reflect.Type{t.Key(), t.Elem()}
	case reflect.Func:
		return slices.AppendSeq(slices.Collect(t.Ins()), t.Outs())
	}
	return nil
}

// partOf returns the reference to part i. The parts follow the header, in a function's
// case after a word of counts.
func partOf(t reflect.Type, i int) *unsafe.Pointer {
	if t.Kind() == reflect.Func {
		i++
	}
	return (*unsafe.Pointer)(unsafe.Add(addressOf(t), headerSize+uintptr(i)*wordSize))
}

// rewire changes a description's reference from one type to another.
func rewire(reference *unsafe.Pointer, from, to reflect.Type) {
	if *reference != addressOf(from) {
		panic("this Go release describes types in a new way")
	}
	*reference = addressOf(to)
}

// Field changes the type of field i of the struct s, which must have a tag that
// keeps reflect.StructOf from handing it to anyone else.
func Field(s reflect.Type, i int, to reflect.Type) {
	rewire(&(*structType)(addressOf(s)).fields[i].typ, s.Field(i).Type, to)
}

// Replace puts one type for another wherever t refers to it, short of a struct.
func Replace(t, from, to reflect.Type) { replace(t, from, to, map[reflect.Type]bool{}) }

func replace(t, from, to reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	for i, part := range Parts(t) {
		if part == from {
			rewire(partOf(t, i), from, to)
		} else {
			replace(part, from, to, seen)
		}
	}
}
