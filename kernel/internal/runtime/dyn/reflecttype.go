package dyn

import (
	"iter"
	"reflect"
	"strings"
)

// TypeOf is reflect.TypeOf for a value that may be a box. The type of a box
// describes itself, but cannot make values: see [Compiled].
func TypeOf(x any) reflect.Type {
	if b, ok := x.(Box); ok {
		return describe(b.Type, b.Type.Rep)
	}
	return reflect.TypeOf(x)
}

// ReflectType is [TypeOf] for a view.
func (v View) ReflectType() reflect.Type { return describe(v.Type, v.Value.Type()) }

// describe returns the reflect.Type for t, which is rep if t is nil or compiled.
func describe(t *Type, rep reflect.Type) reflect.Type {
	if t == nil || t.Native || t.Name == rep.String() {
		return rep
	}
	return cellType{t: t}
}

// A cellType is the reflect.Type of a type that is not native. It answers what
// it can answer as Go would, and panics for the rest.
type cellType struct {
	reflect.Type // always nil: it brings the interface's unexported methods
	t            *Type
}

// Compiled returns t, and panics if it is one that package reflect cannot use.
func Compiled(t reflect.Type) reflect.Type {
	if c, ok := t.(cellType); ok {
		panic(c.refuse("making or converting values"))
	}
	return t
}

func (c cellType) refuse(what string) Error {
	return Error("not supported: reflect: " + what + ", for the cell's type " + c.t.Name + "; use a type switch")
}

func (c cellType) String() string                    { return c.t.Name }
func (c cellType) Kind() reflect.Kind                { return c.t.Rep.Kind() }
func (c cellType) Comparable() bool                  { return c.t.Rep.Comparable() }
func (c cellType) Size() uintptr                     { return c.t.Rep.Size() }
func (c cellType) Align() int                        { return c.t.Rep.Align() }
func (c cellType) FieldAlign() int                   { return c.t.Rep.FieldAlign() }
func (c cellType) Bits() int                         { return c.t.Rep.Bits() }
func (c cellType) Len() int                          { return c.t.Rep.Len() }
func (c cellType) ChanDir() reflect.ChanDir          { return c.t.Rep.ChanDir() }
func (c cellType) NumField() int                     { return c.t.Rep.NumField() }
func (c cellType) NumIn() int                        { return c.t.Rep.NumIn() }
func (c cellType) NumOut() int                       { return c.t.Rep.NumOut() }
func (c cellType) OverflowInt(x int64) bool          { return c.t.Rep.OverflowInt(x) }
func (c cellType) OverflowUint(x uint64) bool        { return c.t.Rep.OverflowUint(x) }
func (c cellType) OverflowFloat(x float64) bool      { return c.t.Rep.OverflowFloat(x) }
func (c cellType) OverflowComplex(x complex128) bool { return c.t.Rep.OverflowComplex(x) }
func (c cellType) Elem() reflect.Type                { return describe(c.t.Elem, c.t.Rep.Elem()) }
func (c cellType) Key() reflect.Type                 { return describe(c.t.Key, c.t.Rep.Key()) }

func (c cellType) Name() string {
	if !c.t.Named {
		return ""
	}
	_, name, _ := strings.Cut(c.t.Name, ".")
	return name
}

func (c cellType) PkgPath() string {
	if !c.t.Named {
		return ""
	}
	if !strings.HasPrefix(c.t.Name, "main.") {
		panic(c.refuse("PkgPath"))
	}
	return "main"
}

func (c cellType) Field(i int) reflect.StructField {
	f := c.t.Rep.Field(i)
	if c.t.Fields == nil {
		return f
	}
	declared := c.t.Fields[i]
	f.Name, f.Tag, f.Anonymous, f.Type = declared.Name, declared.Tag, declared.Embedded, describe(declared.Type, f.Type)
	if !declared.Exported {
		f.PkgPath = "main"
	}
	return f
}

func (c cellType) Fields() iter.Seq[reflect.StructField] {
	return func(yield func(reflect.StructField) bool) {
		for i := range c.NumField() {
			if !yield(c.Field(i)) {
				return
			}
		}
	}
}

func (c cellType) FieldByName(name string) (reflect.StructField, bool) {
	embeds := false
	for f := range c.Fields() {
		if f.Name == name {
			return f, true
		}
		embeds = embeds || f.Anonymous
	}
	if embeds {
		panic(c.refuse("finding a promoted field"))
	}
	return reflect.StructField{}, false
}

func (c cellType) FieldByIndex([]int) reflect.StructField { panic(c.refuse("FieldByIndex")) }

func (c cellType) FieldByNameFunc(func(string) bool) (reflect.StructField, bool) {
	panic(c.refuse("FieldByNameFunc"))
}

func (c cellType) NumMethod() int                             { panic(c.refuse("NumMethod")) }
func (c cellType) Method(int) reflect.Method                  { panic(c.refuse("Method")) }
func (c cellType) Methods() iter.Seq[reflect.Method]          { panic(c.refuse("Methods")) }
func (c cellType) MethodByName(string) (reflect.Method, bool) { panic(c.refuse("MethodByName")) }
func (c cellType) Implements(reflect.Type) bool               { panic(c.refuse("Implements")) }
func (c cellType) AssignableTo(reflect.Type) bool             { panic(c.refuse("AssignableTo")) }
func (c cellType) ConvertibleTo(reflect.Type) bool            { panic(c.refuse("ConvertibleTo")) }
func (c cellType) IsVariadic() bool                           { panic(c.refuse("IsVariadic")) }
func (c cellType) In(int) reflect.Type                        { panic(c.refuse("In")) }
func (c cellType) Ins() iter.Seq[reflect.Type]                { panic(c.refuse("Ins")) }
func (c cellType) Out(int) reflect.Type                       { panic(c.refuse("Out")) }
func (c cellType) Outs() iter.Seq[reflect.Type]               { panic(c.refuse("Outs")) }
func (c cellType) CanSeq() bool                               { panic(c.refuse("CanSeq")) }
func (c cellType) CanSeq2() bool                              { panic(c.refuse("CanSeq2")) }
