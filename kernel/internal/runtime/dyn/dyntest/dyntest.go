// Package dyntest disguises compiled values as a cell's, so that a test can give
// one value both to a library and to its adapter, and compare.
package dyntest

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynjson"
)

// Types treats the types that external test packages declare as a cell's. Those
// must not be interfaces with methods. A struct that contains itself serves as
// its own representation, so its fields must be exported.
type Types map[reflect.Type]*dyn.Type

// Box returns x as a cell's interface would hold it. The result shares memory
// with x, and the interfaces found there are boxed in place.
func (ts Types) Box(x any) any {
	if _, boxed := x.(dyn.Box); x == nil || boxed {
		return x
	}
	v := dyn.Variable(reflect.ValueOf(x))
	ts.boxInside(v, map[uintptr]bool{})
	t := ts.Of(v.Type())
	return t.Interface(dyn.Reinterpret(v, t.Rep))
}

func (ts Types) boxInside(v reflect.Value, seen map[uintptr]bool) {
	switch v.Kind() {
	case reflect.Interface:
		if boxed := reflect.ValueOf(ts.Box(v.Interface())); boxed.IsValid() && boxed.Type().Implements(v.Type()) {
			v.Set(boxed)
		}
	case reflect.Pointer:
		if !v.IsNil() && !seen[v.Pointer()] {
			seen[v.Pointer()] = true
			ts.boxInside(v.Elem(), seen)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			ts.boxInside(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), seen)
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			ts.boxInside(v.Index(i), seen)
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			newKey, elem := dyn.Variable(key), dyn.Variable(v.MapIndex(key))
			ts.boxInside(newKey, seen)
			ts.boxInside(elem, seen)
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(newKey, elem)
		}
	}
}

// Of returns the type that a cell would have for a compiled one.
func (ts Types) Of(compiled reflect.Type) *dyn.Type {
	if t := ts[compiled]; t != nil {
		return t
	}
	declared := strings.HasSuffix(compiled.PkgPath(), "_test")
	t := &dyn.Type{Name: compiled.String(), Rep: compiled, Named: compiled.Name() != "", Format: dynfmt.FormatBox, MarshalJSON: dynjson.MarshalBox}
	ts[compiled] = t
	if t.Native = t.Named && !declared; t.Native {
		return t
	}
	t.Rep = ts.represent(t, compiled)
	if t.Native = !declared && t.Rep == compiled && !strings.Contains(t.Name, "_test."); t.Native {
		return t
	}
	if declared {
		t.Pointer = ts.Of(reflect.PointerTo(compiled))
	}
	t.SetMethods(methods(compiled, t.Rep))
	return t
}

func (ts Types) represent(t *dyn.Type, compiled reflect.Type) reflect.Type {
	switch compiled.Kind() {
	case reflect.Pointer:
		t.Elem = ts.Of(compiled.Elem())
		return reflect.PointerTo(t.Elem.Rep)
	case reflect.Slice:
		t.Elem = ts.Of(compiled.Elem())
		return reflect.SliceOf(t.Elem.Rep)
	case reflect.Array:
		t.Elem = ts.Of(compiled.Elem())
		return reflect.ArrayOf(compiled.Len(), t.Elem.Rep)
	case reflect.Map:
		t.Key, t.Elem = ts.Of(compiled.Key()), ts.Of(compiled.Elem())
		return reflect.MapOf(t.Key.Rep, t.Elem.Rep)
	case reflect.Struct:
		return ts.representStruct(t, compiled)
	}
	for _, basic := range []any{false, "", 0, int8(0), int32(0), uint8(0), uint16(0), float32(0), 0.0, 0i} {
		if rep := reflect.TypeOf(basic); rep.Kind() == compiled.Kind() {
			return rep
		}
	}
	return compiled
}

func (ts Types) representStruct(t *dyn.Type, compiled reflect.Type) reflect.Type {
	t.Fields = []dyn.Field{}
	var fields []reflect.StructField
	for f := range compiled.Fields() {
		of := ts.Of(f.Type)
		t.Fields = append(t.Fields, dyn.Field{Name: f.Name, Type: of, Tag: f.Tag, Embedded: f.Anonymous, Exported: f.IsExported()})
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(len(fields)), Type: of.Rep})
	}
	for _, f := range t.Fields {
		if f.Type.Elem == t {
			return compiled
		}
	}
	return reflect.StructOf(fields)
}

func methods(compiled, rep reflect.Type) map[string]*dyn.Method {
	set := map[string]*dyn.Method{}
	for m := range compiled.Methods() {
		bound := reflect.Zero(compiled).Method(m.Index).Type()
		params := append([]reflect.Type{rep}, slices.Collect(bound.Ins())...)
		fn := reflect.New(reflect.FuncOf(params, slices.Collect(bound.Outs()), false))
		fn.Elem().Set(reflect.MakeFunc(fn.Type().Elem(), func(args []reflect.Value) []reflect.Value {
			args[0] = dyn.Reinterpret(args[0], compiled)
			return m.Func.Call(args)
		}))
		set[m.Name] = &dyn.Method{Signature: dyn.Signature{Key: bound.String(), Native: bound}, Func: fn}
	}
	return set
}
