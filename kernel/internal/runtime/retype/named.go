package retype

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// Bits of the first of typeHeader.flags.
const (
	hasMethodTable = 1 << iota
	hasExtraStar   // before its name
	hasName
	isPlainMemory // Its values are equal just where their bytes are.
)

// named keeps the descriptions that Named has made, and those whose parts they share.
// The collector does not follow the runtime's references to a description.
var named struct {
	sync.Mutex
	kept []any
}

// Named returns a new type, as the declaration "type Name T" does, with a name such as
// main.Dir. T is not an interface.
func Named(name string, t reflect.Type) reflect.Type {
	named.Lock()
	defer named.Unlock()
	// Only reflect can register a name with the runtime, so we take over that of a new struct.
	field := reflect.StructField{Name: "Named", Type: reflect.TypeFor[int](), Tag: reflect.StructTag(fmt.Sprint(name, len(named.kept)))}
	donor := reflect.StructOf([]reflect.StructField{field})
	if t.Kind() == reflect.Map { // The size of its description varies between releases, so reflect makes a new one.
		field.Type = t.Elem()
		standIn := reflect.StructOf([]reflect.StructField{field})
		fresh := reflect.MapOf(t.Key(), standIn)
		rewire(partOf(fresh, 1), standIn, t.Elem())
		t = fresh
	} else {
		t = copyOf(t)
	}
	named.kept = append(named.kept, t)

	copy(storedName(donor), append(binary.AppendUvarint(nil, uint64(len(name))), name...))
	header := headerOf(t)
	header.name, header.hash, header.pointerTo = headerOf(donor).name, headerOf(donor).hash, 0
	header.flags[0] = header.flags[0]&^(hasMethodTable|hasExtraStar) | hasName
	return t
}

// copyOf returns a type with a copy of t's description, short of its methods.
func copyOf(t reflect.Type) reflect.Type {
	words := 0 // after the header
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		words = 1
	case reflect.Chan:
		words = 2
	case reflect.Array:
		words = 3
	case reflect.Struct:
		words = 4
	case reflect.Func: // A table of methods would come before the parameters.
		t = reflect.FuncOf(slices.Collect(t.Ins()), slices.Collect(t.Outs()), t.IsVariadic())
		words = 1 + t.NumIn() + t.NumOut()
	}
	description := slices.Clone(unsafe.Slice((*uintptr)(addressOf(t)), int(headerSize/wordSize)+words))
	named.kept = append(named.kept, t)
	zero := [2]unsafe.Pointer{unsafe.Pointer(&description[0])} // an interface: a type, and a value
	return reflect.TypeOf(*(*any)(unsafe.Pointer(&zero)))
}

// storedName returns the bytes in which reflect keeps the name of a type that it has
// made: the length as a varint, and the text.
func storedName(t reflect.Type) []byte {
	text := t.String()
	prefix := len(binary.AppendUvarint(nil, uint64(len(text))))
	return unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(text)), -prefix)), prefix+len(text))
}
