package lower

// reflect cannot make a type that refers to itself. Such a type is made with a
// stand-in of the same layout, which is then replaced by package retype. Each write first checks that it
// finds the stand-in there.

import (
	"fmt"
	"go/types"
	"maps"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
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
	if c.depth++; c.depth > deepestType {
		requireRetype()
	}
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

// deepestType is the nesting past which a type that is made without stand-ins is taken to contain itself.
const deepestType = 100

func requireRetype() {
	if !retype.Supported() {
		refuse("a type that contains itself, with the Go release that built sharkbook", "build sharkbook with Go 1.26")
	}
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
			u.cycles.fields = append(u.cycles.fields, func() { retype.Field(rep, i, u.rep(t)) })
		}
	}
	rep = retype.Plain(reflect.StructOf(fields))
	return rep
}

// underlyingRep represents a named type that is not a struct.
func (u *unit) underlyingRep(t *types.Named) reflect.Type {
	c := &u.cycles
	if standIn, open := c.open[t]; open {
		if standIn == nil {
			requireRetype()
			layout, _ := u.layout(t)
			c.open[t] = reflect.StructOf([]reflect.StructField{{Name: "Self", Type: layout, Tag: u.uniqueTag()}})
		}
		return c.open[t]
	}
	return u.remember(u.key(t), func() reflect.Type {
		c.open[t] = nil
		rep := u.rep(t.Underlying())
		if standIn := c.open[t]; standIn != nil {
			retype.Replace(rep, standIn, rep)
			maps.DeleteFunc(u.reps, func(_ types.Type, r reflect.Type) bool { return r == standIn })
		}
		delete(c.open, t)
		return rep
	})
}

// layout returns a type that is laid out as t is, without following pointers.
func (u *unit) layout(t types.Type) (rep reflect.Type, exact bool) {
	if u.faithful(t) || !retype.Supported() {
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
