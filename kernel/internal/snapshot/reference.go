package snapshot

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
	"weak"
)

// A Reference is a pointer, a slice, a map or a channel that is not nil.
type Reference struct {
	typ     reflect.Type
	address unsafe.Pointer
	length  int // 1 but for a slice
}

// Pointer returns a reference that is a pointer.
func (r Reference) Pointer() reflect.Value { return reflect.NewAt(r.typ.Elem(), r.address) }

// value returns the map or the channel.
func (r Reference) value() reflect.Value {
	return reflect.NewAt(r.typ, unsafe.Pointer(&r.address)).Elem()
}

// References returns those that are in v itself, without following any.
func References(v reflect.Value) (references []Reference) {
	scanValue(v, func(r Reference) { references = append(references, r) })
	return references
}

func scanValue(v reflect.Value, found func(Reference)) {
	if v.IsValid() && hasReferences(v.Type()) {
		addressable := reflect.New(v.Type())
		addressable.Elem().Set(v)
		scan(v.Type(), addressable.UnsafePointer(), 1, found)
	}
}

// scan calls found with the references in n values of type t that start at p.
func scan(t reflect.Type, p unsafe.Pointer, n int, found func(Reference)) {
	if !hasReferences(t) {
		return
	}
	for i := range uintptr(n) {
		at := unsafe.Add(p, i*t.Size())
		switch v := reflect.NewAt(t, at).Elem(); t.Kind() {
		case reflect.Array:
			scan(t.Elem(), at, t.Len(), found)
		case reflect.Struct:
			if t == reflect.TypeFor[sync.Map]() {
				found(Reference{reflect.PointerTo(t), at, 1})
				continue
			}
			for j := range t.NumField() {
				scan(v.Field(j).Type(), v.Field(j).Addr().UnsafePointer(), 1, found)
			}
		case reflect.Interface:
			scanValue(v.Elem(), found)
		case reflect.Slice:
			// What lies past its length is saved if another slice shows it.
			if v.Len() > 0 {
				found(Reference{t, v.UnsafePointer(), v.Len()})
			}
		default:
			if !v.IsNil() {
				found(Reference{t, v.UnsafePointer(), 1})
			}
		}
	}
}

// withReferences remembers what hasReferences has said of each struct type.
var withReferences sync.Map

// hasReferences reports whether a value of type t can have a reference to follow.
func hasReferences(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Chan, reflect.Interface, reflect.Map, reflect.Pointer, reflect.Slice:
		return true
	case reflect.Array:
		return t.Len() > 0 && hasReferences(t.Elem())
	case reflect.Struct:
		has, known := withReferences.Load(t)
		if !known {
			has = t == reflect.TypeFor[sync.Map]() || !isOpaque(t) &&
				slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return hasReferences(f.Type) })
			withReferences.Store(t, has)
		}
		return has == true
	}
	return false
}

// opaquePackages, and those beneath them, have types whose unexported fields must be left
// alone. Those stand for the world outside or for the runtime, or else they never change.
var opaquePackages = []string{
	"context", "crypto/tls", "database", "internal", "io", "log/slog", "net", "os", "reflect", "regexp", "runtime", "syscall", "time",
	"github.com/sharkbook-go/sharkbook/kernel/internal", "github.com/sharkbook-go/sharkbook/sim", "github.com/traefik/yaegi",
}

// isOpaque reports whether t is a struct that a snapshot does not look into.
func isOpaque(t reflect.Type) bool {
	path := t.PkgPath()
	return t.Kind() == reflect.Struct && path != "" &&
		slices.ContainsFunc(opaquePackages, func(p string) bool { return path == p || strings.HasPrefix(path, p+"/") }) &&
		slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !f.IsExported() })
}

// A Weak is a reference that does not keep its memory alive. The maker of a function keeps
// those of the variables that it captures, for as long as the function may be in use.
type Weak struct {
	typ     reflect.Type
	pointer weak.Pointer[byte]
	length  int
}

// Weak returns the weak form of r.
func (r Reference) Weak() Weak { return Weak{r.typ, weak.Make((*byte)(r.address)), r.length} }

// Strong returns the reference, unless its memory has been freed.
func (w Weak) Strong() (Reference, bool) {
	address := unsafe.Pointer(w.pointer.Value())
	return Reference{w.typ, address, w.length}, address != nil
}
