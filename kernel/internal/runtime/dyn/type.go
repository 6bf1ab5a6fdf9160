// Package dyn gives a cell's values their Go types at run time.
//
// The interpreter holds every value in a reflect type, its representation, and
// reflect cannot make named types or methods: type Dir int is held as an int.
// That is enough wherever the type is known statically. When such a value goes
// into an interface it is put in a [Box] with its [Type], so that assertions,
// comparisons, method calls and printing come out as in Go.
//
// A value whose representation is its exact type, such as an int, a []string or
// a *big.Int, is native. It goes into interfaces as it is.
//
// The packages dynfmt and dynjson print boxes and take them to and from JSON.
package dyn

import (
	"fmt"
	"reflect"
	"sync/atomic"
)

// A Type is a Go type as a cell sees it. Identical types share one Type.
type Type struct {
	// Name is the type as %T prints it.
	Name string
	// Rep is the representation. It has the kind of the underlying type. An
	// interface that a cell declares is held as any; a struct has its fields in
	// order, all exported, with neither its tags nor embedding.
	Rep reflect.Type
	// Native says that Rep is the type itself. The fields below, but for
	// Requires, are then unset: reflect knows the rest.
	Native bool
	// Named says that the type was declared, and is not a type literal.
	Named bool

	Elem *Type // of an array, channel, map, pointer or slice
	Key  *Type // of a map
	// Result is the result of a function that has exactly one.
	Result *Type
	// Pointer is the pointer to a named type. It may be nil if it adds no methods.
	Pointer *Type
	// Fields is nil where Rep is a library's struct, as for type T time.Time.
	Fields []Field
	// Requires lists the methods of an interface, sorted by name.
	Requires []Requirement

	// Format and MarshalJSON serve the methods of a Box, by which it comes out right wherever
	// native code prints or encodes it. Packages dynfmt and dynjson have them.
	Format      func(b Box, state fmt.State, verb rune)
	MarshalJSON func(b Box) ([]byte, error)

	methods   atomic.Pointer[MethodSet]
	successor atomic.Pointer[Successor]
	mirrored  reflect.Type // see mirror
}

// A Field is a struct field as it was declared.
type Field struct {
	Name     string
	Type     *Type
	Tag      reflect.StructTag
	Embedded bool
	Exported bool
}

// A Requirement is a method of an interface.
type Requirement struct {
	Name      string
	Signature Signature
}

// A Signature identifies a function type.
type Signature struct {
	// Key is the same for identical signatures, and only for those.
	Key string
	// Native is the compiled form of the type, or nil if it has none.
	Native reflect.Type
}

// SetMethods replaces the type's method set, which a later cell may change.
func (t *Type) SetMethods(methods MethodSet) { t.methods.Store(&methods) }

// A Successor is the latest definition of a type that a cell has defined anew.
type Successor struct {
	Type *Type
	// Fail ends the cell. It is called where a value of the old type would give another
	// answer than one of the new.
	Fail func()
}

// SetSuccessor says that the type has been defined anew, or with nil that it is the latest.
func (t *Type) SetSuccessor(s *Successor) {
	t.successor.Store(s)
	if methods := t.methods.Load(); methods != nil {
		t.SetMethods(*methods) // Those who remember what the type implements must ask again.
	}
}

// HasSuccessor reports whether the type has been defined anew.
func (t *Type) HasSuccessor() bool { return t.successor.Load() != nil }

// Methods returns the type's method set, or nil. The pointer is new with each SetMethods.
func (t *Type) Methods() *MethodSet { return t.methods.Load() }

// Method returns a method in the type's method set, or nil.
func (t *Type) Method(name string) *Method {
	if methods := t.methods.Load(); methods != nil {
		return (*methods)[name]
	}
	return nil
}

// Interface returns v, a value of type t, as an interface holds it.
func (t *Type) Interface(v reflect.Value) any {
	if t.Native || t.Rep.Kind() == reflect.Interface {
		return v.Interface()
	}
	return Box{t, v.Interface()}
}

// A Box is an interface's content when that is not native. Boxes compare as the
// values in them do, so they work as map keys.
type Box struct {
	Type  *Type
	Value any // of type Type.Rep
}

// Unbox returns the representation of an interface's content.
func Unbox(x any) any {
	if b, ok := Unmirror(x).(Box); ok {
		return b.Value
	}
	return x
}

// TypeName returns the dynamic type of x as %T prints it.
func TypeName(x any) string {
	switch x := x.(type) {
	case nil:
		return "<nil>"
	case Box:
		return x.Type.Name
	}
	return reflect.TypeOf(x).String()
}
