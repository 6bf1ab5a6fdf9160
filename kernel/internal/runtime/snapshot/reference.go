package snapshot

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unsafe"
	"weak"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// A Reference is a pointer, a slice, a map or a channel that is not nil.
type Reference struct {
	typ     reflect.Type
	address unsafe.Pointer
	// Both are 1 but for a slice.
	length, capacity int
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

// HasReferences reports whether [References] can find any in a value of type t.
func HasReferences(t reflect.Type) bool { return fieldsOf(t) != nil }

func scanValue(v reflect.Value, found func(Reference)) {
	if v.IsValid() && HasReferences(v.Type()) {
		addressable := reflect.New(v.Type())
		addressable.Elem().Set(v)
		scan(v.Type(), addressable.UnsafePointer(), 1, found)
	}
}

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

// scan calls found with the references in n values of type t that start at p.
func scan(t reflect.Type, p unsafe.Pointer, n int, found func(Reference)) {
	scanFields(fieldsOf(t), p, n, int(t.Size()), found)
}

// scanFields is scan for a type with the given fields and size.
func scanFields(fields []field, p unsafe.Pointer, n, size int, found func(Reference)) {
	for i := 0; i < n && fields != nil; i++ {
		for _, f := range fields {
			switch at := unsafe.Add(p, i*size+f.offset); f.typ.Kind() {
			case reflect.Array:
				scan(f.typ.Elem(), at, f.typ.Len(), found)
			case reflect.Struct: // a sync.Map, or an opaque one
				found(Reference{reflect.PointerTo(f.typ), at, 1, 1})
			case reflect.UnsafePointer:
				if *(*unsafe.Pointer)(at) != nil {
					found(Reference{reflect.TypeFor[*reflect.Value](), at, 1, 1}) // which is as opaque
				}
			case reflect.Interface:
				scanValue(reflect.NewAt(f.typ, at).Elem().Elem(), found)
			case reflect.Slice:
				if s := (*sliceHeader)(at); s.capacity > 0 {
					found(Reference{f.typ, s.data, s.length, s.capacity})
				}
			default:
				if address := *(*unsafe.Pointer)(at); address != nil {
					found(Reference{f.typ, address, 1, 1})
				}
			}
		}
	}
}

// A field is a place in a value that can have references: one itself, an interface, a
// sync.Map, an opaque struct that may change, or an array with any of those.
type field struct {
	typ    reflect.Type
	offset int
}

// knownFields remembers what fieldsOf has said of each type.
var knownFields sync.Map

// fieldsOf returns the fields of a value of type t, at any depth of structs, or nil.
func fieldsOf(t reflect.Type) (fields []field) {
	if known, ok := knownFields.Load(t); ok {
		fields, _ = known.([]field)
		return fields
	}
	switch t.Kind() {
	case reflect.Chan, reflect.Interface, reflect.Map, reflect.Pointer, reflect.Slice, reflect.UnsafePointer:
		fields = []field{{t, 0}}
	case reflect.Array:
		if t.Len() > 0 && HasReferences(t.Elem()) {
			fields = []field{{t, 0}}
		}
	case reflect.Struct:
		if t == reflect.TypeFor[sync.Map]() || isOpaque(t) && mayChange(t) {
			fields = []field{{t, 0}}
		} else if !isOpaque(t) {
			for outer := range t.Fields() {
				for _, inner := range fieldsOf(outer.Type) {
					fields = append(fields, field{inner.typ, int(outer.Offset) + inner.offset})
				}
			}
		}
	}
	knownFields.Store(t, fields)
	return fields
}

// opaquePackages, and those beneath them, have types whose unexported fields must be left
// alone. Those stand for the world outside or for the runtime, or else they never change.
var opaquePackages = []string{
	"context", "crypto/tls", "database", "internal", "log/slog", "net", "os", "reflect", "regexp", "runtime", "syscall", "time",
	"github.com/sharkbook-go/sharkbook/kernel/internal", "github.com/sharkbook-go/sharkbook/sim", "github.com/traefik/yaegi",
}

// isOpaque reports whether t is a struct that a snapshot does not look into.
func isOpaque(t reflect.Type) bool {
	path := t.PkgPath()
	return t.Kind() == reflect.Struct && path != "" &&
		slices.ContainsFunc(opaquePackages, func(p string) bool { return path == p || strings.HasPrefix(path, p+"/") }) &&
		slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !f.IsExported() })
}

// NeverChanges reports whether no code can change the unexported fields of a library's struct,
// once it is made, in a way that shows.
func NeverChanges(path, name string) bool {
	const sim = "github.com/sharkbook-go/sharkbook/sim"
	switch {
	case path == sim || strings.HasPrefix(path, sim+"/"):
		return !slices.Contains([]string{"Rand", "Reader", "Scanner"}, name)
	case path == "reflect":
		return name == "Type" || name == "rtype"
	case path == "time":
		return name == "Time" || name == "Location"
	}
	return path == "regexp"
}

// changesOnlyWhole reports whether t is a struct that only an assignment can change, such as a
// time.Time. Its own bytes show that.
func changesOnlyWhole(t reflect.Type) bool {
	return NeverChanges(t.PkgPath(), t.Name()) && !mayChange(t)
}

// mayChange reports whether a type that a snapshot does not look into can hide a change. A mutex
// cannot: it is all in the memory of what has it.
func mayChange(t reflect.Type) bool {
	if t.Size() == 0 || t.PkgPath() == "internal/sync" || t == reflect.TypeFor[dyn.Type]() {
		return false
	}
	return !NeverChanges(t.PkgPath(), t.Name()) || slices.ContainsFunc(slices.Collect(t.Fields()), reflect.StructField.IsExported)
}

// A Weak is a reference that does not keep its memory alive. The maker of a function keeps
// those of the variables that it captures, for as long as the function may be in use.
type Weak struct {
	typ              reflect.Type
	pointer          weak.Pointer[byte]
	length, capacity int
}

// Weak returns the weak form of r.
func (r Reference) Weak() Weak {
	return Weak{r.typ, weak.Make((*byte)(r.address)), r.length, r.capacity}
}

// Strong returns the reference, unless its memory has been freed.
func (w Weak) Strong() (Reference, bool) {
	address := unsafe.Pointer(w.pointer.Value())
	return Reference{w.typ, address, w.length, w.capacity}, address != nil
}
