package dyn

import (
	"iter"
	"reflect"
	"unsafe"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
)

// A View is a value with the type that the cell gave it. It stands in for
// reflect.Value in code that walks values.
type View struct {
	Type  *Type // nil if Value has its own type
	Value reflect.Value
}

// ViewOf returns a view of an interface's content.
func ViewOf(x any) View {
	if b, ok := x.(Box); ok {
		return View{b.Type, reflect.ValueOf(b.Value)}
	}
	return View{Value: reflect.ValueOf(x)}
}

// View returns a view of v, which has the type t, or its own if t is nil.
func (t *Type) View(v reflect.Value) View {
	if t == nil || t.Native {
		return View{Value: v}
	}
	return View{t, v}
}

// Kind returns the kind of the value.
func (v View) Kind() reflect.Kind { return v.Value.Kind() }

// TypeName returns the type as %T prints it.
func (v View) TypeName() string {
	if v.Type == nil {
		return v.Value.Type().String()
	}
	return v.Type.Name
}

// SameType reports whether two values have identical types.
func (v View) SameType(w View) bool {
	if v.Value.Type() != w.Value.Type() {
		return false
	}
	// A library type that cells box may also come from a library as it is.
	return v.Type == w.Type || (v.Type == nil || w.Type == nil) && v.TypeName() == w.TypeName()
}

// HasMethods reports whether the value's method set is not empty.
func (v View) HasMethods() bool {
	if v.Type == nil {
		return v.Value.Type().NumMethod() > 0
	}
	methods := v.Type.methods.Load()
	return methods != nil && len(*methods) > 0
}

// HoldsBox reports whether a box may lie in the value, short of any pointer.
func (v View) HoldsBox() bool { return new(boxSearch).finds(v.Value, 0) }

// Interface returns the value as an interface holds it.
func (v View) Interface() any {
	if v.Type == nil {
		return v.Value.Interface()
	}
	return v.Type.Interface(v.Value)
}

// Elem returns what a pointer points to, or what an interface holds.
func (v View) Elem() View {
	elem := v.Value.Elem()
	switch {
	case v.Kind() == reflect.Pointer:
		return v.Element(elem)
	case elem.IsValid() && elem.Type() == reflect.TypeFor[Box]():
		// Interface would refuse a box in an unexported field.
		return View{(*Type)(elem.Field(0).UnsafePointer()), elem.Field(1).Elem()}
	}
	return View{Value: elem}
}

// Index returns an element of an array or a slice.
func (v View) Index(i int) View { return v.Element(v.Value.Index(i)) }

// Element views elem as having the element type of v.
func (v View) Element(elem reflect.Value) View {
	if v.Type == nil {
		return View{Value: elem}
	}
	return v.Type.Elem.View(elem)
}

// Key views key as having the key type of the map v.
func (v View) Key(key reflect.Value) View {
	if v.Type == nil {
		return View{Value: key}
	}
	return v.Type.Key.View(key)
}

// Entries yields the keys and elements of a map.
func (v View) Entries() iter.Seq2[View, View] {
	return func(yield func(View, View) bool) {
		for entries := v.Value.MapRange(); entries.Next(); {
			if !yield(v.Key(entries.Key()), v.Element(entries.Value())) {
				return
			}
		}
	}
}

// Field returns a field of a struct.
func (v View) Field(i int) View {
	if v.Type == nil || v.Type.Fields == nil {
		return View{Value: fieldOf(v.Value, i)}
	}
	return v.Type.Fields[i].Type.View(v.Value.Field(i))
}

// Declared returns the declaration of a struct's field. Its Type may be nil if
// the field is native.
func (v View) Declared(i int) Field {
	if v.Type != nil && v.Type.Fields != nil {
		return v.Type.Fields[i]
	}
	f := v.Value.Type().Field(i)
	return Field{Name: f.Name, Tag: f.Tag, Embedded: f.Anonymous, Exported: f.IsExported()}
}

// A Reference identifies what a pointer, a slice, a map or a string refers to.
type Reference struct {
	t       reflect.Type
	address unsafe.Pointer
	length  int
}

// ReferenceOf returns the reference that v is.
func ReferenceOf(v reflect.Value) Reference {
	r := Reference{t: v.Type(), address: v.UnsafePointer()}
	if v.Kind() == reflect.Slice || v.Kind() == reflect.String {
		r.length = v.Len()
	}
	return r
}

// Implements reports whether an interface's content implements the interface I
// by its own methods. A type assertion would see all the methods of Box.
func Implements[I any](x any) bool {
	_, ok := cellvalue.As[I](x)
	return ok
}

// Satisfies is Implements for an interface type that is known only at run time.
func Satisfies(x any, want reflect.Type) bool {
	if b, ok := x.(Box); ok {
		return b.Type.implements(want)
	}
	return x != nil && reflect.TypeOf(x).Implements(want)
}

func (t *Type) implements(want reflect.Type) bool {
	if methods := t.methods.Load(); methods == nil || len(*methods) == 0 {
		return want.NumMethod() == 0
	}
	for required := range want.Methods() {
		if m := t.Method(required.Name); m == nil || m.Signature.Native != required.Type {
			return false
		}
	}
	return true
}

// HoldsBox reports whether x is a box or may hold one, looking as far as fmt
// does: through a pointer only at the top.
func HoldsBox(x any) bool {
	switch x.(type) {
	case nil, int, string, int64, float64, bool, byte, rune:
		return false
	case Box:
		return true
	}
	return new(boxSearch).finds(reflect.Indirect(reflect.ValueOf(x)), 0)
}

// A boxSearch looks for a box, and takes it as found in a value that may contain
// itself, or that repeats its parts too often to search.
type boxSearch struct{ nested int } // elements of inner slices and maps, so far

func (s *boxSearch) finds(v reflect.Value, depth int) bool {
	const perhapsCyclic, perhapsShared = 100, 1 << 22
	if depth > perhapsCyclic || s.nested > perhapsShared {
		return true
	}
	if !v.IsValid() || isFlat(v.Type()) {
		return false
	}
	if depth > 0 && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) {
		s.nested += v.Len()
	}
	found := false
	switch v.Kind() {
	case reflect.Interface:
		return s.finds(v.Elem(), depth+1)
	case reflect.Struct:
		found = v.Type() == reflect.TypeFor[Box]()
		for i := 0; !found && i < v.NumField(); i++ {
			found = s.finds(v.Field(i), depth+1)
		}
	case reflect.Map:
		for entries := v.MapRange(); !found && entries.Next(); {
			found = s.finds(entries.Key(), depth+1) || s.finds(entries.Value(), depth+1)
		}
	default:
		for i := 0; !found && i < v.Len(); i++ {
			found = s.finds(v.Index(i), depth+1)
		}
	}
	return found
}

// isFlat reports whether t is made without structs and interfaces, taking
// pointers as opaque.
func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Interface, reflect.Struct:
		return false
	case reflect.Map:
		return t.Name() == "" && isFlat(t.Key()) && isFlat(t.Elem())
	case reflect.Array, reflect.Slice:
		return t.Name() == "" && isFlat(t.Elem()) // A named type may contain itself.
	}
	return true
}
