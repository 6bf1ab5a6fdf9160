package carry

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/retype"
)

// layoutOf returns a digest of the types and all that they are made of, which is the same
// in two programs only if memory that is valid for the one is so for the other.
func layoutOf(fields ...reflect.StructField) string {
	hash, seen := sha256.New(), map[reflect.Type]int{}
	var write func(reflect.StructField)
	write = func(f reflect.StructField) {
		t := f.Type
		fmt.Fprintln(hash, f.Name, f.Offset, seen[t])
		if seen[t] != 0 {
			return
		}
		seen[t] = len(seen) + 1
		fmt.Fprintln(hash, t.Kind(), t.PkgPath(), t.Name(), t.Size())
		if t.Kind() == reflect.Struct && outside(t) == "" {
			for field := range t.Fields() {
				write(field)
			}
		}
		for _, part := range retype.Parts(t) {
			write(reflect.StructField{Type: part})
		}
		fmt.Fprintln(hash, "end")
	}
	for _, f := range fields {
		write(f)
	}
	return string(hash.Sum(nil)[:16])
}

// withParts adds to some named types all that they are made of, by names such as "T/2". The
// *T in a type T that refers to itself is not one that reflect can make again.
func withParts(named map[string]reflect.Type) map[string]reflect.Type {
	all := map[string]reflect.Type{}
	for name, t := range named {
		seen := map[reflect.Type]bool{}
		for pending := []reflect.Type{t}; len(pending) > 0; pending = pending[1:] {
			part := pending[0]
			if seen[part] || retype.IsCompiled(part) {
				continue
			}
			all[fmt.Sprint(name, "/", len(seen))], seen[part] = part, true
			if pending = append(pending, retype.Parts(part)...); part.Kind() == reflect.Struct {
				for field := range part.Fields() {
					pending = append(pending, field.Type)
				}
			}
		}
	}
	return all
}

// typeID returns a type's number in the header, to which it adds it.
func (s *survey) typeID(t reflect.Type) int {
	if id := s.typeIDs[t]; id != 0 {
		return id
	}
	e := typeEntry{Title: t.String(), Layout: layoutOf(reflect.StructField{Type: t}), Names: s.typeNames[t], Kind: t.Kind()}
	s.need(e.key())
	switch {
	case isComposite(t) && (e.Names == nil || !containsItself(t, nil)):
		e.Composite = true
		for _, part := range retype.Parts(t) {
			e.Parts = append(e.Parts, s.typeID(part))
		}
		switch t.Kind() {
		case reflect.Array:
			e.N = t.Len()
		case reflect.Chan:
			e.N = int(t.ChanDir())
		case reflect.Func:
			e.N, e.Variadic = t.NumIn(), t.IsVariadic()
		}
	case retype.IsCompiled(t):
		e.Compiled = new(retype.IDOf(t))
	case e.Names == nil:
		panic(refusal("it holds a value whose type a package has made"))
	}
	s.header.Types = append(s.header.Types, e)
	s.typeIDs[t] = len(s.header.Types)
	return len(s.header.Types)
}

// isComposite reports whether a type is no more than its parts, as []T is.
func isComposite(t reflect.Type) bool {
	return t.Name() == "" && (retype.Parts(t) != nil || t.Kind() == reflect.Func)
}

// containsItself reports whether a type's parts never end. A cell's "type Tree []Tree" has no name here.
func containsItself(t reflect.Type, outer []reflect.Type) bool {
	return slices.Contains(outer, t) || isComposite(t) &&
		slices.ContainsFunc(retype.Parts(t), func(part reflect.Type) bool { return containsItself(part, append(outer, t)) })
}

func (e typeEntry) key() string { return "type " + e.Layout }

// findType returns this program's type for an entry, or nil.
func (l *loader) findType(e typeEntry) reflect.Type {
	for _, name := range e.Names {
		if t := l.named[name]; t != nil && layoutOf(reflect.StructField{Type: t}) == e.Layout {
			return t
		}
	}
	if e.Compiled != nil {
		return retype.Find(*e.Compiled)
	}
	var parts []reflect.Type
	for _, id := range e.Parts {
		if parts = append(parts, l.types[id]); l.types[id] == nil {
			return nil
		}
	}
	switch {
	case !e.Composite:
		return nil
	case e.Kind == reflect.Pointer:
		return reflect.PointerTo(parts[0])
	case e.Kind == reflect.Slice:
		return reflect.SliceOf(parts[0])
	case e.Kind == reflect.Array:
		return reflect.ArrayOf(e.N, parts[0])
	case e.Kind == reflect.Chan:
		return reflect.ChanOf(reflect.ChanDir(e.N), parts[0])
	case e.Kind == reflect.Map:
		return reflect.MapOf(parts[0], parts[1])
	}
	return reflect.FuncOf(parts[:e.N], parts[e.N:], e.Variadic)
}

// changed is the reason to give if the second program lacks the type.
func (e typeEntry) changed() string {
	if e.Compiled == nil {
		return "a type in it has changed"
	}
	return "the type " + e.Title + " has changed"
}
