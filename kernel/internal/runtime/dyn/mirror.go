package dyn

// A representation has neither the tags nor the embedding of a cell's struct, and
// exports all its fields, so a library that walks it with package reflect would go
// wrong. Such a library is given the mirror type: a reflect type with the same
// memory layout, whose fields are as the cell declared them. It has the name of the
// cell's type, but no methods.

import (
	"fmt"
	"go/token"
	"reflect"
	"strings"
	"sync"
	"unicode"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
)

var (
	mirrorLock  sync.Mutex // guards Type.mirrored and mirrorCount
	mirrorCount int        // numbers the mirrors of structs, alike in every run
	// originals maps a mirror type to its *Type, if no other type has that mirror.
	originals sync.Map
)

// mirror returns the mirror type of t.
func (t *Type) mirror() reflect.Type {
	mirrorLock.Lock()
	defer mirrorLock.Unlock()
	b := mirrorBuilder{open: map[*Type]bool{}}
	mirror := b.complete(t)
	for ; len(b.patches) > 0; b.patches = b.patches[1:] { // A patch may add more.
		b.patches[0]()
	}
	return mirror
}

// reversible reports whether the mirror of t tells which type it mirrors. That of a
// slice of a cell's interface, a plain []any, does not.
func (t *Type) reversible() bool {
	switch {
	case t.Native || len(t.Fields) > 0:
		return true
	case t.Named:
		return t.mirrored != nil
	case t.Elem == nil:
		return false
	}
	return t.Elem.reversible() && (t.Key == nil || t.Key.reversible())
}

// Unmirror returns the box that x mirrors, or else x. It is for values that a
// library was given by [Mirror], and hands back.
func Unmirror(x any) any {
	t := reflect.TypeOf(x)
	if t == nil {
		return x
	}
	found, _ := originals.Load(t)
	original, ok := found.(*Type)
	if !ok {
		return x
	}
	return Box{original, Reinterpret(reflect.ValueOf(x), original.Rep).Interface()}
}

// Reinterpret returns a shallow copy of v as another type with the same layout.
func Reinterpret(v reflect.Value, as reflect.Type) reflect.Value {
	return reflect.NewAt(as, Variable(v).Addr().UnsafePointer()).Elem()
}

// Variable returns a new variable that holds a shallow copy of v.
func Variable(v reflect.Value) reflect.Value {
	variable := reflect.New(v.Type()).Elem()
	variable.Set(v)
	return variable
}

// A mirrorBuilder makes the mirror of one type and of the types within it.
type mirrorBuilder struct {
	open    map[*Type]bool // the types under way
	patches []func()       // each replaces the stand-in type of a recursive field
}

// complete is build for when no type is under way.
func (b *mirrorBuilder) complete(t *Type) reflect.Type {
	if mirror := b.build(t); mirror != nil {
		return mirror
	}
	return t.Rep // It contains itself with no struct between, as type Tree map[string]Tree does.
}

// build returns nil if it needs a type that is still under way.
func (b *mirrorBuilder) build(t *Type) reflect.Type {
	switch {
	case t.mirrored != nil:
		return t.mirrored
	case t.Native || t.Rep.Kind() == reflect.Interface || !retype.Supported():
		return t.Rep
	case b.open[t]:
		return nil
	}
	b.open[t] = true
	defer delete(b.open, t)
	switch {
	case t.Elem != nil:
		t.mirrored = b.container(t)
	case len(t.Fields) > 0:
		t.mirrored = b.structure(t)
	default:
		t.mirrored = t.Rep
	}
	if t.mirrored != nil && t.Named {
		t.mirrored = retype.Named(t.Name, t.mirrored)
	}
	if t.mirrored != nil && t.mirrored != t.Rep && t.reversible() {
		originals.Store(t.mirrored, t)
	}
	return t.mirrored
}

func (b *mirrorBuilder) container(t *Type) reflect.Type {
	elem := b.build(t.Elem)
	if elem == nil {
		return nil
	}
	switch t.Rep.Kind() {
	case reflect.Pointer:
		return reflect.PointerTo(elem)
	case reflect.Slice:
		return reflect.SliceOf(elem)
	case reflect.Array:
		return reflect.ArrayOf(t.Rep.Len(), elem)
	case reflect.Chan:
		return reflect.ChanOf(t.Rep.ChanDir(), elem)
	}
	if key := b.build(t.Key); key != nil {
		return reflect.MapOf(key, elem)
	}
	return nil
}

func (b *mirrorBuilder) structure(t *Type) reflect.Type {
	fields := make([]reflect.StructField, len(t.Fields))
	for i, f := range t.Fields {
		fields[i] = mirrorField(f)
		if fields[i].Type = b.build(f.Type); fields[i].Type == nil {
			fields[i].Type = t.Rep.Field(i).Type
			b.patches = append(b.patches, func() { retype.Field(t.mirrored, i, b.complete(f.Type)) })
		}
	}
	// This tag sets the mirror apart from that of any other struct with these fields.
	mirrorCount++
	fields[0].Tag = reflect.StructTag(strings.TrimSpace(fmt.Sprintf(`%s cell:"%d"`, fields[0].Tag, mirrorCount)))
	return reflect.StructOf(fields)
}

func mirrorField(f Field) reflect.StructField {
	field := reflect.StructField{Name: f.Name, Tag: f.Tag, Anonymous: f.promotesFields()}
	switch {
	case f.Exported:
	case field.Anonymous: // reflect.StructOf can embed only under an exported name.
		name := []rune(f.Name)
		name[0] = unicode.ToUpper(name[0])
		if field.Name = string(name); !token.IsExported(field.Name) {
			field.Name = "X" + f.Name
		}
	default:
		field.PkgPath = "main"
	}
	return field
}

// promotesFields reports whether f is an embedded struct, or pointer to one, that
// reflect.StructOf can embed. It cannot embed a compiled type that has methods.
func (f Field) promotesFields() bool {
	rep := f.embeddedStruct()
	return rep != nil && reflect.PointerTo(rep).NumMethod() == 0
}

// embeddedStruct returns the representation of the struct that f embeds, or nil.
func (f Field) embeddedStruct() reflect.Type {
	rep := f.Type.Rep
	if rep.Kind() == reflect.Pointer {
		rep = rep.Elem()
	}
	if !f.Embedded || rep.Kind() != reflect.Struct {
		return nil
	}
	return rep
}
