package cell

// This file says what a value of a type can lead to.

import (
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// traitsOf returns what a variable's type allows.
func traitsOf(t types.Type) record.Traits {
	return record.Traits{
		Writable: isWritable(t), HoldsCode: holdsCode(t), Stream: isStream(t),
		HoldsInterfaces: holds[*types.Interface](t, anyField), ShowsInterfaces: holds[*types.Interface](t, isVisible),
	}
}

// leadsTo reports whether a value of type t is of a type that passes a test, or can lead to
// one by way of the fields that follow accepts. It goes into no type that stop accepts.
func leadsTo(t types.Type, test, stop func(types.Type) bool, follow func(field *types.Var) bool) bool {
	var seen []types.Type
	var visit func(types.Type) bool
	visit = func(t types.Type) bool {
		if t == nil || stop != nil && stop(t) {
			return false
		} else if test(t) {
			return true
		}
		if _, isNamed := types.Unalias(t).(*types.Named); isNamed {
			if slices.Contains(seen, t) {
				return false
			}
			seen = append(seen, t)
		}
		switch t := t.Underlying().(type) {
		case *types.Map:
			return visit(t.Key()) || visit(t.Elem())
		case interface{ Elem() types.Type }:
			return visit(t.Elem())
		case *types.Struct:
			return slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return follow(field) && visit(field.Type()) })
		case *types.Tuple:
			return slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return visit(v.Type()) })
		}
		return false
	}
	return visit(t)
}

// holds reports whether a value of type t can lead to one whose underlying type is a Part.
func holds[Part types.Type](t types.Type, follow func(field *types.Var) bool) bool {
	return leadsTo(t, func(t types.Type) bool { _, ok := t.Underlying().(Part); return ok }, nil, follow)
}

// isVisible reports whether cells can use a field.
func isVisible(field *types.Var) bool { return IsOwn(field) || field.Exported() }

func anyField(*types.Var) bool { return true }

// holdsCode reports whether a value of type t can lead to a function, as any interface can.
func holdsCode(t types.Type) bool {
	return leadsTo(t, func(t types.Type) bool {
		switch t.Underlying().(type) {
		case *types.Signature, *types.Interface:
			return true
		}
		return false
	}, nil, anyField)
}

// holdsOwnType reports whether a value of type t can lead to one that may have a cell's methods.
func holdsOwnType(t types.Type) bool {
	return leadsTo(t, func(t types.Type) bool {
		named, ok := types.Unalias(t).(*types.Named)
		return ok && IsOwn(named.Obj())
	}, nil, isVisible)
}

// isWritable reports whether a copy of a value of type t can share memory that may be written to.
func isWritable(t types.Type) bool {
	return leadsTo(t, func(t types.Type) bool {
		switch t.Underlying().(type) {
		case *types.Basic, *types.Array, *types.Struct, *types.Tuple:
			return false
		}
		return true
	}, neverChanges, anyField)
}

// neverChanges reports whether t is a library's struct that nothing can change, or the pointer
// by which such a one is used, as a *sim.Table is. A *time.Time is there to be assigned through.
// The one such interface is reflect.Type.
func neverChanges(t types.Type) bool {
	named, ok := base(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || !snapshot.NeverChanges(named.Obj().Pkg().Path(), named.Obj().Name()) {
		return false
	}
	if _, isPointer := t.Underlying().(*types.Pointer); isPointer && !usedByPointer(named) {
		return false
	}
	s, isStruct := named.Underlying().(*types.Struct)
	return isStruct && !slices.ContainsFunc(slices.Collect(s.Fields()), (*types.Var).Exported) || named.String() == "reflect.Type"
}

// usedByPointer reports whether a type has methods, all of them with a pointer receiver.
func usedByPointer(t *types.Named) bool {
	for method := range t.Methods() {
		if !hasPointerReceiver(method) {
			return false
		}
	}
	return t.NumMethods() > 0
}

// carries reports whether a value of type t can pass on memory or a function.
func carries(t types.Type) bool {
	_, isBasic := t.(*types.Basic)
	return !isBasic && (isWritable(t) || holdsCode(t))
}

// elementsCarry is carries for the keys and elements of a map or a slice.
func elementsCarry(t types.Type) bool {
	if t == nil {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return carries(t.Elem())
	case *types.Map:
		return carries(t.Key()) || carries(t.Elem())
	}
	return true
}

// isStream reports whether t is a reader, a writer or a random generator.
func isStream(t types.Type) bool {
	name := strings.TrimPrefix(types.TypeString(t, nil), "*")
	return hasAnyPrefix(name, "bufio. io. math/rand os.File "+ourModule+"sim/judge.Rand")
}

// HasPointers reports whether a copy of a value of type t can share memory.
func HasPointers(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return false
	case *types.Array:
		return HasPointers(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return HasPointers(field.Type()) })
	}
	return true
}
