package program

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// implicitMethods are those that the standard library looks for in any value.
var implicitMethods = strings.Fields(`String Error Format GoString Scan Unwrap Is As WriteTo ReadFrom WriteString ReadByte ReadRune
	UnreadRune MarshalJSON UnmarshalJSON MarshalText UnmarshalText`)

// A search finds the items that main needs.
type search struct {
	info    *types.Info
	items   []*item
	owners  map[types.Object]*item
	needed  map[*item]bool
	methods map[string]bool // the names of those that may be called through an interface
	seen    map[types.Type]bool
}

func newSearch(items []*item, info *types.Info) *search {
	s := &search{
		info: info, items: items,
		owners: map[types.Object]*item{}, needed: map[*item]bool{}, methods: map[string]bool{}, seen: map[types.Type]bool{},
	}
	for _, name := range implicitMethods {
		s.methods[name] = true
	}
	for _, it := range items {
		for _, id := range it.declaredIdents() {
			s.owners[info.Defs[id]] = it
		}
	}
	delete(s.owners, nil)
	return s
}

// run returns main, the init functions that bear on it, and all that they use.
func (s *search) run() []*item {
	items := s.items
	main := items[slices.IndexFunc(items, func(it *item) bool { return slices.Contains(it.names, "main") })]
	s.need(main)
	for count := 0; count < len(s.needed); {
		count = len(s.needed)
		for _, it := range items {
			runsWithMain := it.cell == main.cell && (it.names[0] == "init" || slices.Equal(it.names, []string{"_"}))
			if runsWithMain || s.mayBeCalled(it) || s.preparesVariable(it) {
				s.need(it)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return !s.needed[it] })
}

func (s *search) need(it *item) {
	if s.needed[it] {
		return
	}
	s.needed[it], it.uses = true, s.uses(it)
	for node := range ast.Preorder(it.decl()) {
		if e, ok := node.(ast.Expr); ok {
			s.noteInterfaces(s.info.TypeOf(e))
		}
	}
	for _, used := range it.uses {
		s.need(used)
	}
}

// uses returns the items that an item names.
func (s *search) uses(it *item) (used []*item) {
	for node := range ast.Preorder(it.decl()) {
		id, _ := node.(*ast.Ident)
		obj := s.info.Uses[id]
		if fn, ok := obj.(*types.Func); ok {
			obj = fn.Origin()
			s.noteInterfaces(fn.Origin().Type()) // its constraints are gone from the instance
		}
		if owner := s.owners[obj]; owner != nil && !slices.Contains(used, owner) {
			used = append(used, owner)
		}
	}
	return used
}

// noteInterfaces records the methods of the interfaces that a type is made of.
func (s *search) noteInterfaces(t types.Type) {
	if t == nil || s.seen[t] {
		return
	}
	s.seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Interface:
		for method := range t.Methods() {
			s.methods[method.Name()] = true
			s.noteInterfaces(method.Type())
		}
	case *types.Signature:
		for param := range t.Params().Variables() {
			s.noteInterfaces(param.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() {
				s.noteInterfaces(field.Type())
			}
		}
	case interface{ Elem() types.Type }:
		s.noteInterfaces(t.Elem())
	}
}

// mayBeCalled reports whether an item is a method of a needed type that an interface can reach.
func (s *search) mayBeCalled(it *item) bool {
	receiver, method, ok := strings.Cut(it.names[0], ".")
	return ok && s.methods[method] && slices.ContainsFunc(s.items, func(t *item) bool { return s.needed[t] && t.names[0] == receiver })
}

// preparesVariable reports whether an item is an init function that ran on a needed
// variable as it is now declared. A later cell's init on the same variables is
// taken for an edit of this one.
func (s *search) preparesVariable(it *item) bool {
	if it.names[0] != "init" || s.needed[it] {
		return false
	}
	variables := s.variablesOf(it)
	return slices.ContainsFunc(variables, func(v *item) bool { return s.needed[v] && v.cell <= it.cell }) &&
		!slices.ContainsFunc(s.items, func(later *item) bool {
			return later.names[0] == "init" && later.cell > it.cell && slices.Equal(s.variablesOf(later), variables)
		})
}

// variablesOf returns the variables that a function uses, itself or through others.
func (s *search) variablesOf(function *item) []*item {
	reached := []*item{function}
	for i := 0; i < len(reached); i++ {
		if reached[i].keyword != token.FUNC {
			continue
		}
		for _, used := range s.uses(reached[i]) {
			if !slices.Contains(reached, used) {
				reached = append(reached, used)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(s.items), func(it *item) bool { return it.keyword != token.VAR || !slices.Contains(reached, it) })
}
