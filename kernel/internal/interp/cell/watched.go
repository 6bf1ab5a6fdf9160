package cell

// A cell with [Source.Watched] is checked with the bodies of all the functions that it can reach.

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
)

// Bodies returns the functions whose bodies have been checked, in the order of their syntax.
func (u *Unit) Bodies() []*Function {
	functions := slices.SortedFunc(maps.Values(u.functions), func(a, b *Function) int { return cmp.Compare(a.Syntax.Pos(), b.Syntax.Pos()) })
	return slices.DeleteFunc(functions, func(fn *Function) bool { return fn.Object == nil })
}

// Reached returns those of [Unit.Bodies] that last from cell to cell, and are not generic.
func (u *Unit) Reached() []*Function {
	return slices.DeleteFunc(u.Bodies(), func(fn *Function) bool { return u.Decl(fn.Object) == nil || u.Decl(fn.Object).generic })
}

// Syntax returns all the code that has been checked.
func (u *Unit) Syntax() (roots []ast.Node) {
	for _, file := range u.Files {
		roots = append(roots, file)
	}
	for _, fn := range u.Bodies() {
		if fn.Source != u.Source {
			roots = append(roots, fn.Syntax)
		}
	}
	return roots
}

// Inherits reports whether a variable is an earlier cell's, which this one does not declare again.
func (u *Unit) Inherits(obj *types.Var) bool {
	d := u.Decl(obj)
	return d != nil && u.scope.decls[d.Name] == d && u.latestVariables()[d.Name] == nil
}
