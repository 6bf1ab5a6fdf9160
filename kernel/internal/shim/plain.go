package shim

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
)

// plain returns a copy of x without boxes. A cell's named types become their
// underlying types, and its structs keep their fields' names and tags.
func plain(x any) any {
	if !dyn.HoldsBox(x) {
		return x
	}
	v := dyn.ViewOf(x)
	result := reflect.New(mirror(v.Type, v.Value.Type(), nil)).Elem()
	copyPlain(result, v, 0)
	return result.Interface()
}

// mirror returns the type of plain's result for t, which is held as rep and
// lies within the types outer.
func mirror(t *dyn.Type, rep reflect.Type, outer []*dyn.Type) reflect.Type {
	if t == nil || t.Native {
		return rep
	}
	if slices.Contains(outer, t) {
		panic(unsupported("passing the recursive type %s to this function; copy what it needs into a flat struct", t.Name))
	}
	outer = append(outer, t)
	switch rep.Kind() {
	case reflect.Pointer:
		return reflect.PointerTo(mirror(t.Elem, rep.Elem(), outer))
	case reflect.Slice:
		return reflect.SliceOf(mirror(t.Elem, rep.Elem(), outer))
	case reflect.Array:
		return reflect.ArrayOf(rep.Len(), mirror(t.Elem, rep.Elem(), outer))
	case reflect.Map:
		return reflect.MapOf(mirror(t.Key, rep.Key(), outer), mirror(t.Elem, rep.Elem(), outer))
	case reflect.Interface:
		return reflect.TypeFor[any]()
	}
	if t.Fields == nil {
		return rep
	}
	fields := make([]reflect.StructField, len(t.Fields))
	for i, f := range t.Fields {
		fields[i] = reflect.StructField{Name: f.Name, Tag: f.Tag, Type: mirror(f.Type, rep.Field(i).Type, outer)}
		if !f.Exported {
			fields[i].PkgPath = "main"
		}
	}
	return reflect.StructOf(fields)
}

func copyPlain(to reflect.Value, from dyn.View, depth int) {
	const deepest = 1000
	if depth++; depth > deepest {
		panic(unsupported("passing a value that contains itself to this function"))
	}
	copied := func(t reflect.Type, from dyn.View) reflect.Value {
		v := reflect.New(t).Elem()
		copyPlain(v, from, depth)
		return v
	}
	switch t, kind := to.Type(), from.Kind(); {
	case kind == reflect.Interface && t.NumMethod() == 0 && !from.Value.IsNil():
		content := from.Elem()
		to.Set(copied(mirror(content.Type, content.Value.Type(), nil), content))
	case t == from.Value.Type() && (t.Name() != "" || kind == reflect.Pointer && from.Type == nil):
		to.Set(from.Value)
	case kind == reflect.Struct:
		for i := range t.NumField() {
			field := to.Field(i) // It may be unexported.
			copyPlain(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), from.Field(i), depth)
		}
	case from.Value.IsZero():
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
			copyPlain(to.Index(i), from.Index(i), depth)
		}
	default:
		to.Set(from.Value)
	}
}

// forChart converts an argument of go-echarts, which only ever encodes it as
// JSON. A box does that itself, but still pictures read the bare value better.
func forChart(x any) any {
	if !isBox(x) {
		return x
	}
	want, err := json.Marshal(x)
	if got, _ := json.Marshal(dyn.Unbox(x)); err == nil && bytes.Equal(got, want) {
		return dyn.Unbox(x)
	}
	return x
}
