package lower

// reflect cannot make a type that refers to itself. Such a type is made with a
// stand-in of the same layout, which is then replaced by a write to reflect's own
// data, as yaegi does for the types that it makes. Each write first checks that it
// finds the stand-in there.

import (
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"unsafe"
)

// cycles is the state of the types that are being made.
type cycles struct {
	depth int
	// fields are the struct fields whose real types wait for the outermost type.
	fields []func()
	// open holds the named types other than structs that are under way, each with
	// its stand-in if it has turned out to contain itself.
	open map[types.Type]reflect.Type
	// unfinished are the keys in Linker.made of all these.
	unfinished []string
}

// remember makes a representation, once for all cells.
func (u *unit) remember(key string, build func() reflect.Type) reflect.Type {
	if rep, ok := u.made[key]; ok {
		return rep
	}
	c := &u.cycles
	c.depth++
	rep := build()
	u.made[key], c.unfinished = rep, append(c.unfinished, key)
	if c.depth == 1 {
		for len(c.fields) > 0 {
			next := c.fields[0]
			c.fields = c.fields[1:]
			next()
		}
		c.unfinished = nil
	}
	c.depth--
	return rep
}

// forgetUnfinished drops the types that a refusal left half made.
func (u *unit) forgetUnfinished() {
	for _, key := range u.cycles.unfinished {
		delete(u.made, key)
	}
}

// uniqueTag keeps reflect from handing out a struct that has been written to.
func (u *unit) uniqueTag() reflect.StructTag {
	u.tags++
	return reflect.StructTag(fmt.Sprintf(`unique:"%p %d"`, u.Linker, u.tags))
}

func (u *unit) newStruct(s *types.Struct) reflect.Type {
	var rep reflect.Type
	fields := make([]reflect.StructField, s.NumFields())
	for i := range fields {
		t := s.Field(i).Type()
		layout, exact := u.layout(t)
		fields[i] = reflect.StructField{Name: fieldName(s, i), Type: layout}
		if !exact {
			fields[i].Tag = u.uniqueTag()
			u.cycles.fields = append(u.cycles.fields, func() { setFieldType(rep, i, u.rep(t)) })
		}
	}
	rep = reflect.StructOf(fields)
	return rep
}

// underlyingRep represents a named type that is not a struct.
func (u *unit) underlyingRep(t *types.Named) reflect.Type {
	c := &u.cycles
	if standIn, open := c.open[t]; open {
		if standIn == nil {
			layout, _ := u.layout(t)
			c.open[t] = reflect.StructOf([]reflect.StructField{{Name: "Self", Type: layout, Tag: u.uniqueTag()}})
		}
		return c.open[t]
	}
	return u.remember(u.key(t), func() reflect.Type {
		c.open[t] = nil
		rep := u.rep(t.Underlying())
		if standIn := c.open[t]; standIn != nil {
			replace(rep, standIn, rep, map[reflect.Type]bool{})
			maps.DeleteFunc(u.reps, func(_ types.Type, r reflect.Type) bool { return r == standIn })
		}
		delete(c.open, t)
		return rep
	})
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

// typeHeader mirrors what the runtime's description of every type starts with.
type typeHeader struct {
	size, pointerBytes uintptr
	hash               uint32
	flags              [4]uint8
	equal, gcData      unsafe.Pointer
	name, pointerTo    int32
}

// structType mirrors the description of a struct.
type structType struct {
	typeHeader
	pkgPath unsafe.Pointer
	fields  []struct {
		name, typ unsafe.Pointer
		offset    uintptr
	}
}

func addressOf(t reflect.Type) unsafe.Pointer { return reflect.ValueOf(t).UnsafePointer() }

// rewire changes a description's reference from one type to another.
func rewire(reference *unsafe.Pointer, from, to reflect.Type) {
	if *reference != addressOf(from) {
		panic("this Go release describes types in a new way")
	}
	*reference = addressOf(to)
}

func setFieldType(s reflect.Type, i int, to reflect.Type) {
	rewire(&(*structType)(addressOf(s)).fields[i].typ, s.Field(i).Type, to)
}

// replace puts one type for another wherever t refers to it, short of a struct.
func replace(t, from, to reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	// The parts follow the header, in a function's case after a word of counts.
	offset := unsafe.Sizeof(typeHeader{})
	var parts []reflect.Type
	switch t.Kind() {
	case reflect.Array, reflect.Chan, reflect.Pointer, reflect.Slice:
		parts = []reflect.Type{t.Elem()}
	case reflect.Map:
		parts = []reflect.Type{t.Key(), t.Elem()}
	case reflect.Func:
		parts, offset = slices.AppendSeq(slices.Collect(t.Ins()), t.Outs()), offset+unsafe.Sizeof(offset)
	}
	for i, part := range parts {
		if part == from {
			rewire((*unsafe.Pointer)(unsafe.Add(addressOf(t), offset+uintptr(i)*unsafe.Sizeof(offset))), from, to)
		} else {
			replace(part, from, to, seen)
		}
	}
}
