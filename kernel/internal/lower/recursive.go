package lower

// reflect cannot make a struct that refers to itself. A field that might is
// first given a stand-in of the same layout, and its real type afterwards, by a
// write to reflect's own data, as yaegi does for the types that it makes.

import (
	"fmt"
	"go/types"
	"reflect"
	"unsafe"
)

func (u *unit) newStruct(s *types.Struct, shape string) reflect.Type {
	outermost := u.unpatched == nil
	if outermost {
		u.unpatched = []func(){}
	}
	fields := make([]reflect.StructField, s.NumFields())
	var pending []int
	for i := range fields {
		layout, exact := u.layout(s.Field(i).Type())
		fields[i] = reflect.StructField{Name: fieldName(s, i), Type: layout}
		if !exact {
			pending = append(pending, i)
			// The tag keeps reflect from handing out a type that is patched already.
			fields[i].Tag = reflect.StructTag(fmt.Sprintf(`unique:"%p %d"`, u.Linker, u.structsMade))
		}
	}
	rep := reflect.StructOf(fields)
	u.structsMade++
	u.structs[shape] = rep
	u.newStructs = append(u.newStructs, shape)
	for _, i := range pending {
		u.unpatched = append(u.unpatched, func() { setFieldType(rep, i, u.rep(s.Field(i).Type())) })
	}
	if outermost {
		u.patch()
	}
	return rep
}

func (u *unit) patch() {
	building := u.building
	u.building = map[types.Type]bool{}
	for i := 0; i < len(u.unpatched); i++ {
		u.unpatched[i]()
	}
	u.building, u.unpatched, u.newStructs = building, nil, nil
}

// forgetUnpatched drops the structs that a refusal left half made.
func (u *unit) forgetUnpatched() {
	for _, shape := range u.newStructs {
		delete(u.structs, shape)
	}
}

// layout returns a type that is laid out as t is, without following pointers.
func (u *unit) layout(t types.Type) (rep reflect.Type, exact bool) {
	if faithful(t) {
		return u.rep(t), true
	}
	switch under := t.Underlying().(type) {
	case *types.Pointer, *types.Chan:
		return reflect.TypeFor[*byte](), false
	case *types.Slice:
		return reflect.TypeFor[[]byte](), false
	case *types.Map:
		return reflect.TypeFor[map[int]int](), false
	case *types.Signature:
		return reflect.TypeFor[func()](), false
	case *types.Array:
		elem, exact := u.layout(under.Elem())
		return arrayOf(under, elem), exact
	}
	return u.rep(t), true
}

// structType mirrors the runtime's description of a struct.
type structType struct {
	size, pointerBytes uintptr
	hash               uint32
	flags              [4]uint8
	equal, gcData      unsafe.Pointer
	name, pointerTo    int32
	pkgPath            unsafe.Pointer
	fields             []struct {
		name, typ unsafe.Pointer
		offset    uintptr
	}
}

func setFieldType(s reflect.Type, i int, to reflect.Type) {
	address := func(t reflect.Type) unsafe.Pointer { return reflect.ValueOf(t).UnsafePointer() }
	fields := (*structType)(address(s)).fields
	if len(fields) != s.NumField() || fields[i].typ != address(s.Field(i).Type) {
		panic("this Go release lays out struct types in a new way")
	}
	fields[i].typ = address(to)
}
