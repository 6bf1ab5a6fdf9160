package cell

// A value in an interface finds its methods at run time, so a cell that changes a
// method must update every type that has it. Besides the method's own type, those are
// the types derived from it: the instances of a generic type, and the structs that
// embed a type. They may have no name, so the scope gives each a hidden alias.

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// A derivedType is a hidden alias, with the names of the types that it gets methods from.
type derivedType struct {
	alias *Decl
	of    map[string]bool
}

// Follow records t as a derived type, if it is one. A later cell that changes a
// method which t gets from another type then has t in its package, under an alias.
func (u *Unit) Follow(t types.Type) {
	of := map[string]bool{}
	methodSources(t, of, map[types.Type]bool{})
	if named, ok := base(t).(*types.Named); ok && named.TypeArgs().Len() == 0 {
		delete(of, named.Obj().Name())
	} else if ok { // Its methods may call those of its type arguments.
		for arg := range named.TypeArgs().Types() {
			methodSources(arg, of, map[types.Type]bool{})
		}
		u.instances = append(u.instances, named)
	}
	if len(of) == 0 {
		return
	}
	key, s := u.Keys.Of(t), typeWriter{scope: u.scope}
	d := &Decl{Name: hiddenPrefix + digest(key), Kind: Type, Source: u.Source}
	d.tracked = depend.Decl{Cell: u.Source.Cell(), Fingerprint: key, Header: Needs{}}
	// Any valid position makes it an alias.
	spec := &ast.TypeSpec{Name: ast.NewIdent(d.Name), Assign: 1, Type: s.write(t)}
	d.syntax, d.bound = &ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{spec}}, s.bound
	for _, name := range s.own {
		if u.Decl(name) == nil {
			return // A function's own type has no name outside it.
		}
		u.need(d.tracked.Header, name)
	}
	u.derived = append(u.derived, derivedType{d, of})
}

// methodSources adds the names of the notebook's types whose methods t has.
func methodSources(t types.Type, names map[string]bool, seen map[types.Type]bool) {
	if t = base(t); seen[t] {
		return
	}
	seen[t] = true
	if named, ok := t.(*types.Named); ok && IsOwn(named.Obj()) {
		names[named.Obj().Name()] = true
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			if field.Embedded() {
				methodSources(field.Type(), names, seen)
			}
		}
	}
}

// base returns T for T or *T.
func base(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	return types.Unalias(t)
}

// needPromoted adds to needs that no method hides name, a promoted field or method of t.
func (u *Unit) needPromoted(needs Needs, t types.Type, name string) {
	embedded := map[string]bool{}
	methodSources(t, embedded, map[types.Type]bool{})
	for typeName := range embedded {
		if obj := u.Package.Scope().Lookup(typeName); obj != nil && obj.Type() != nil {
			if _, index, _ := types.LookupFieldOrMethod(obj.Type(), true, u.Package, name); len(index) != 1 {
				needs[depend.Need{Name: typeName + "." + name, Aspect: depend.Undeclared}] = ""
			}
		}
	}
}
