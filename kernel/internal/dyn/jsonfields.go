package dyn

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// A member is a struct field as JSON sees it.
type member struct {
	name    string
	path    []int // through embedded structs
	tagged  bool  // the name is from a tag
	options []string
	quoted  bool // the option "string" is given, and applies
}

// A typeID identifies the type of a view.
type typeID struct {
	t   *Type
	rep reflect.Type
}

func (v View) id() typeID { return typeID{v.Type, v.Value.Type()} }

// A memberCache remembers the members of struct types.
type memberCache map[typeID][]member

// of returns the members of a struct, in order. Of those with one name only the
// shallowest counts, a tagged one before others, and none if there is a tie.
func (c memberCache) of(v View) []member {
	if members, ok := c[v.id()]; ok {
		return members
	}
	all := candidates(v, nil, nil)
	var members []member
	for i, m := range all {
		beats := func(rival member) bool {
			return rival.name == m.name && cmp.Or(len(m.path)-len(rival.path), compareBools(rival.tagged, m.tagged)) >= 0
		}
		if !slices.ContainsFunc(all[:i], beats) && !slices.ContainsFunc(all[i+1:], beats) {
			members = append(members, m)
		}
	}
	c[v.id()] = members
	return members
}

// candidates lists the fields of v, which lies at path within the structs outer.
func candidates(v View, path []int, outer []typeID) (found []member) {
	if slices.Contains(outer, v.id()) {
		return nil
	}
	for i := range v.Value.NumField() {
		declared, field := v.Declared(i), v.Field(i)
		if field.Kind() == reflect.Pointer && !field.isNamed() {
			field = field.zeroElem()
		}
		embedsStruct := declared.Embedded && field.Kind() == reflect.Struct
		tag := declared.Tag.Get("json")
		if tag == "-" || !declared.Exported && !embedsStruct {
			continue
		}
		words := strings.Split(tag, ",")
		m := member{name: declared.Name, path: append(slices.Clip(path), i), options: words[1:]}
		if m.tagged = isMemberName(words[0]); m.tagged {
			m.name = words[0]
		} else if embedsStruct {
			found = append(found, candidates(field, m.path, append(outer, v.id()))...)
			continue
		}
		m.quoted = slices.Contains(m.options, "string") && isScalar(field.Kind())
		found = append(found, m)
	}
	return found
}

func isMemberName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		punctuation := r < unicode.MaxASCII && unicode.IsPrint(r) && !strings.ContainsRune("\"'`\\", r)
		return !punctuation && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// isScalar reports whether JSON writes a kind as a boolean, number or string.
func isScalar(k reflect.Kind) bool {
	return reflect.Bool <= k && k <= reflect.Float64 || k == reflect.String
}

func (v View) isNamed() bool {
	if v.Type == nil {
		return v.Value.Type().Name() != ""
	}
	return v.Type.Named
}

// zeroElem returns a new variable of v's element type.
func (v View) zeroElem() View { return v.Element(reflect.New(v.Value.Type().Elem()).Elem()) }

// zeroKey returns a new variable of v's key type.
func (v View) zeroKey() View { return v.Key(reflect.New(v.Value.Type().Key()).Elem()) }

// receiver returns v, or else its address if it has one, as the interface I.
func receiver[I any](v View) (as I, ok bool) {
	choices := []View{v}
	switch {
	case !v.Value.CanInterface():
		return as, false
	case v.Value.CanAddr() && v.Type == nil:
		choices = append(choices, View{Value: v.Value.Addr()})
	case v.Value.CanAddr() && v.Type.Pointer != nil:
		choices = append(choices, View{v.Type.Pointer, v.Value.Addr()})
	}
	for _, choice := range slices.Backward(choices) {
		if choice.hasMethods() && Implements[I](choice.Interface()) {
			as, ok = choice.Interface().(I)
			return as, ok
		}
	}
	return as, false
}
