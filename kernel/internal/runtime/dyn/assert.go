package dyn

import (
	"fmt"
	"reflect"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// Assert is the type assertion x.(t). It returns the value in t's
// representation.
func (t *Type) Assert(x any) (reflect.Value, bool) {
	if x == nil {
		return reflect.Value{}, false
	}
	b, boxed := x.(Box)
	if boxed && b.Type != t {
		t.checkSuccessor(b)
	}
	switch {
	case t.Rep.Kind() == reflect.Interface:
		return reflect.ValueOf(x), t.missing(x) == ""
	case boxed:
		return reflect.ValueOf(b.Value), b.Type == t
	}
	if !t.Native {
		if b, mirrored := Unmirror(x).(Box); mirrored {
			return reflect.ValueOf(b.Value), b.Type == t
		}
	}
	// A library type that cells box may still come from a library as it is.
	exact := t.Native || t.Name == t.Rep.String()
	return reflect.ValueOf(x), exact && reflect.TypeOf(x) == t.Rep
}

// checkSuccessor fails if b's type has been defined anew, and that changes whether b is a t.
func (t *Type) checkSuccessor(b Box) {
	s := b.Type.successor.Load()
	switch {
	case s == nil:
	case t.Rep.Kind() != reflect.Interface && s.Type == t,
		t.Rep.Kind() == reflect.Interface && (t.missing(b) == "") != (t.missing(Box{Type: s.Type}) == ""):
		s.Fail()
	}
}

// missing names the first method of the interface t that x lacks.
func (t *Type) missing(x any) string {
	if _, boxed := x.(Box); !boxed && t.Native && reflect.TypeOf(x).Implements(t.Rep) {
		return ""
	}
	return lists.Find(t.Requires, func(want Requirement) bool { return !has(x, want) }).Name
}

// An Error is a run-time error that Go's runtime cannot be made to raise for a
// cell's types. It implements runtime.Error.
type Error string

func (e Error) Error() string { return string(e) }

// RuntimeError marks an Error as a run-time error.
func (Error) RuntimeError() {}

// AssertionError says why x, an interface of type from, is not a t.
func (t *Type) AssertionError(x any, from string) Error {
	const prefix = "interface conversion: "
	isInterface := t.Rep.Kind() == reflect.Interface
	switch {
	case x == nil && isInterface:
		return Error(prefix + "interface is nil, not " + t.Name)
	case x == nil:
		return Error(prefix + from + " is nil, not " + t.Name)
	case isInterface:
		return Error(fmt.Sprintf("%s%s is not %s: missing method %s", prefix, TypeName(x), t.Name, t.missing(x)))
	case TypeName(x) == t.Name:
		return Error(fmt.Sprintf("%s%s is %s, not %[3]s (types from different scopes)", prefix, from, t.Name))
	}
	return Error(fmt.Sprintf("%s%s is %s, not %s", prefix, from, TypeName(x), t.Name))
}

// Equal compares two interfaces, or two values that hold some.
func Equal(x, y any) bool {
	defer func() {
		if failure := recover(); failure != nil {
			refuseUncomparable(reflect.ValueOf(x), "comparing uncomparable")
			panic(failure)
		}
	}()
	if a, ok := x.(Box); ok {
		if b, ok := y.(Box); ok && a.Type != b.Type {
			a.Type.checkSuccessor(b)
			b.Type.checkSuccessor(a)
		}
	}
	return x == y
}

// CheckKey panics as Go does if x cannot be a map's key because of a box in it.
func CheckKey(x any) { refuseUncomparable(reflect.ValueOf(x), "hash of unhashable") }

// refuseUncomparable panics at the first box in v that cannot be compared. Go's
// runtime would name its representation.
func refuseUncomparable(v reflect.Value, fault string) {
	switch v.Kind() {
	case reflect.Interface:
		refuseUncomparable(v.Elem(), fault)
	case reflect.Array:
		for i := range v.Len() {
			refuseUncomparable(v.Index(i), fault)
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[Box]() && v.CanInterface() {
			if b, _ := reflect.TypeAssert[Box](v); !b.Type.Rep.Comparable() {
				panic(Error("runtime error: " + fault + " type " + b.Type.Name))
			}
		}
		for i := range v.NumField() {
			refuseUncomparable(v.Field(i), fault)
		}
	}
}
