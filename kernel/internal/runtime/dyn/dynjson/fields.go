package dynjson

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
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
	t   *dyn.Type
	rep reflect.Type
}

func idOf(v dyn.View) typeID { return typeID{v.Type, v.Value.Type()} }

// A memberCache remembers the members of struct types.
type memberCache map[typeID][]member

// of returns the members of a struct, in order. Of those with one name only the
// shallowest counts, a tagged one before others, and none if there is a tie.
func (c memberCache) of(v dyn.View) []member {
	if members, ok := c[idOf(v)]; ok {
		return members
	}
	all := candidates(v, nil, nil)
	var members []member
	for i, m := range all {
		beats := func(rival member) bool {
			return rival.name == m.name &&
				(len(rival.path) < len(m.path) || len(rival.path) == len(m.path) && (rival.tagged || !m.tagged))
		}
		if !slices.ContainsFunc(all[:i], beats) && !slices.ContainsFunc(all[i+1:], beats) {
			members = append(members, m)
		}
	}
	c[idOf(v)] = members
	return members
}

// candidates lists the fields of v, which lies at path within the structs outer.
func candidates(v dyn.View, path []int, outer []typeID) (found []member) {
	if slices.Contains(outer, idOf(v)) {
		return nil
	}
	for i := range v.Value.NumField() {
		declared, field := v.Declared(i), v.Field(i)
		if field.Kind() == reflect.Pointer && !isNamed(field) {
			field = zeroElem(field)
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
			found = append(found, candidates(field, m.path, append(outer, idOf(v)))...)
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

func isNamed(v dyn.View) bool {
	if v.Type == nil {
		return v.Value.Type().Name() != ""
	}
	return v.Type.Named
}

// zeroElem returns a new variable of v's element type.
func zeroElem(v dyn.View) dyn.View { return v.Element(reflect.New(v.Value.Type().Elem()).Elem()) }

// zeroKey returns a new variable of v's key type.
func zeroKey(v dyn.View) dyn.View { return v.Key(reflect.New(v.Value.Type().Key()).Elem()) }

// receiver returns v, or else its address if it has one, as the interface I.
func receiver[I any](v dyn.View) (as I, ok bool) {
	choices := []dyn.View{v}
	switch {
	case !v.Value.CanInterface():
		return as, false
	case v.Value.CanAddr() && v.Type == nil:
		choices = append(choices, dyn.View{Value: v.Value.Addr()})
	case v.Value.CanAddr() && v.Type.Pointer != nil:
		choices = append(choices, dyn.View{Type: v.Type.Pointer, Value: v.Value.Addr()})
	}
	for _, choice := range slices.Backward(choices) {
		if choice.HasMethods() && dyn.Implements[I](choice.Interface()) {
			as, ok = choice.Interface().(I)
			return as, ok
		}
	}
	return as, false
}
