package retype

// Package reflect cannot find a type by its name. The linker puts the descriptions of all
// compiled types side by side, so this file looks through them.

import (
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
	"unsafe"
)

// section returns the start of the compiled descriptions, from which each counts the offset
// of its name, and a length that takes in all of them. A package's variables come later.
var section = sync.OnceValues(func() (start unsafe.Pointer, length uintptr) {
	t := reflect.TypeFor[*int]()
	start = unsafe.Add(unsafe.Pointer(unsafe.StringData(t.String())), -namePrefix-int(headerOf(t).name))
	return start, uintptr(unsafe.Pointer(&named)) - uintptr(start)
})

// namePrefix is how many bytes come before a short name: its flags, and its length.
const namePrefix = 2

// IsCompiled reports whether the Go compiler made t, and not reflect or this package.
func IsCompiled(t reflect.Type) bool {
	start, length := section()
	return uintptr(addressOf(t))-uintptr(start) < length
}

// An ID tells a compiled type from all others, in any program that has it.
type ID struct {
	Name, PkgPath string
	Size          uintptr
	// Hash differs between two functions' types of one name. It may change with the Go release.
	Hash uint32
}

// IDOf returns the ID of a compiled type.
func IDOf(t reflect.Type) ID { return ID{t.String(), t.PkgPath(), t.Size(), headerOf(t).hash} }

// Find returns this program's compiled type with the given ID, or nil.
//
//go:nocheckptr
func Find(id ID) (found reflect.Type) {
	var alike []reflect.Type
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		_ = recover() // A gap in memory comes only after the last description.
		if found == nil && len(alike) == 1 {
			found = alike[0]
		}
	}()
	start, length := section()
	for offset := uintptr(0); offset < length; offset += wordSize {
		if (*typeHeader)(unsafe.Add(start, offset)).size != id.Size {
			continue
		}
		if t := At(uintptr(start)+offset, id.Name); t != nil && t.String() == id.Name && t.PkgPath() == id.PkgPath {
			if headerOf(t).hash == id.Hash {
				return t
			}
			alike = append(alike, t)
		}
	}
	return nil
}

// At returns the compiled type that is described at an address, if there is one and its
// name starts with prefix. Any address may be tried.
//
//go:nocheckptr
func At(address uintptr, prefix string) reflect.Type {
	start, length := section()
	offset := address - uintptr(start)
	if offset >= length || offset%wordSize != 0 {
		return nil
	}
	p := unsafe.Add(start, offset)
	if !isDescribedAs((*typeHeader)(p), prefix) {
		return nil
	}
	zero := [2]unsafe.Pointer{p} // an interface: a type, and a value
	return reflect.TypeOf(*(*any)(unsafe.Pointer(&zero)))
}

//go:nocheckptr
func isDescribedAs(h *typeHeader, prefix string) bool {
	start, length := section()
	kind, align := reflect.Kind(h.flags[3]&31), h.flags[1]
	if kind == reflect.Invalid || kind > reflect.UnsafePointer || align == 0 || align > 8 || h.flags[2] != align ||
		h.pointerBytes > h.size || h.name <= 0 || uintptr(h.name) >= length {
		return false
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _ = recover() }() // It was no description, and its name is in a gap.
	name := unsafe.Add(start, h.name+namePrefix)
	for *(*byte)(unsafe.Add(name, -1)) >= 0x80 { // The length is a varint.
		name = unsafe.Add(name, 1)
	}
	if h.flags[0]&hasExtraStar != 0 {
		name = unsafe.Add(name, 1)
	}
	return strings.HasPrefix(unsafe.String((*byte)(name), len(prefix)), prefix)
}
