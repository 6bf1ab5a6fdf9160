package dyn

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
)

var _ cellvalue.Box = Box{}

// ValueImplements implements cellvalue.Box.
func (b Box) ValueImplements(iface reflect.Type) bool { return b.Type.implements(iface) }

// ValueTypeName implements cellvalue.Box.
func (b Box) ValueTypeName() string { return b.Type.Name }

// An Unboxer converts values for native code that walks them with package
// reflect. A cell's named types become their underlying types, and its structs
// keep their fields' names and tags.
type Unboxer struct {
	// Keep, if set, chooses the types whose values stay in their boxes, at any
	// depth, and so keep their methods.
	Keep func(*Type) bool
}

// Copy returns a converted copy of x, or x itself if it holds no box.
func (u Unboxer) Copy(x any) any {
	if !HoldsBox(x) {
		return x
	}
	v := ViewOf(x)
	result := reflect.New(u.TypeOf(v.Type, v.Value.Type())).Elem()
	u.copy(result, v, 0)
	return result.Interface()
}

// TypeOf returns the type that Copy makes of t, whose representation is rep.
func (u Unboxer) TypeOf(t *Type, rep reflect.Type) reflect.Type { return u.mirror(t, rep, nil) }

func (u Unboxer) keeps(t *Type) bool {
	return t != nil && u.Keep != nil && t.Rep.Kind() != reflect.Interface && u.Keep(t)
}

// mirror is TypeOf for a type that lies within the types outer.
func (u Unboxer) mirror(t *Type, rep reflect.Type, outer []*Type) reflect.Type {
	if t == nil || t.Native {
		return rep
	}
	if u.keeps(t) {
		return reflect.TypeFor[any]()
	}
	if slices.Contains(outer, t) {
		panic(Error("not supported: passing the recursive type " + t.Name + " to this function; copy what it needs into a flat struct"))
	}
	outer = append(outer, t)
	switch rep.Kind() {
	case reflect.Pointer:
		return reflect.PointerTo(u.mirror(t.Elem, rep.Elem(), outer))
	case reflect.Slice:
		return reflect.SliceOf(u.mirror(t.Elem, rep.Elem(), outer))
	case reflect.Array:
		return reflect.ArrayOf(rep.Len(), u.mirror(t.Elem, rep.Elem(), outer))
	case reflect.Map:
		return reflect.MapOf(u.mirror(t.Key, rep.Key(), outer), u.mirror(t.Elem, rep.Elem(), outer))
	case reflect.Interface:
		return reflect.TypeFor[any]()
	}
	if t.Fields == nil {
		return rep
	}
	fields := make([]reflect.StructField, len(t.Fields))
	for i, f := range t.Fields {
		fields[i] = reflect.StructField{Name: f.Name, Tag: f.Tag, Type: u.mirror(f.Type, rep.Field(i).Type, outer)}
		if !f.Exported {
			fields[i].PkgPath = "main"
		}
	}
	return reflect.StructOf(fields)
}

func (u Unboxer) copy(to reflect.Value, from View, depth int) {
	const deepest = 1000
	if depth++; depth > deepest {
		panic(Error("not supported: passing a value that contains itself to this function"))
	}
	copied := func(t reflect.Type, from View) reflect.Value {
		v := reflect.New(t).Elem()
		u.copy(v, from, depth)
		return v
	}
	switch t, kind := to.Type(), from.Kind(); {
	case u.keeps(from.Type):
		to.Set(reflect.ValueOf(from.Interface()))
	case kind == reflect.Interface && t.NumMethod() == 0 && !from.Value.IsNil():
		content := from.Elem()
		to.Set(copied(u.mirror(content.Type, content.Value.Type(), nil), content))
	case t == from.Value.Type() && (t.Name() != "" || kind == reflect.Pointer && from.Type == nil):
		to.Set(from.Value)
	case kind == reflect.Struct:
		for i := range t.NumField() {
			field := to.Field(i) // It may be unexported.
			u.copy(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), from.Field(i), depth)
		}
	case kind != reflect.Array && from.Value.IsZero(): // The elements of a zero array may need boxes.
	case kind == reflect.Pointer:
		to.Set(copied(t.Elem(), from.Elem()).Addr())
	case kind == reflect.Map:
		to.Set(reflect.MakeMap(t))
		for key, elem := range from.Entries() {
			to.SetMapIndex(copied(t.Key(), key), copied(t.Elem(), elem))
		}
	case kind == reflect.Slice || kind == reflect.Array:
		if kind == reflect.Slice {
			to.Set(reflect.MakeSlice(t, from.Value.Len(), from.Value.Len()))
		}
		for i := range to.Len() {
			u.copy(to.Index(i), from.Index(i), depth)
		}
	default:
		to.Set(from.Value)
	}
}
