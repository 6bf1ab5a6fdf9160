package cell

// A variable is often declared empty and filled by the statements below it. After
// for i := range N { sum += i }, sum is built from N as if by its initializer.

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
)

// trackWrites counts stmt among the inputs of each variable of this cell that it may
// write to, by itself or through the functions that it names.
func (u *Unit) trackWrites(stmt ast.Stmt, now view, typeOf map[*Decl]types.Type) {
	written := u.writes(stmt)
	for name := range now.names().Reach(u.needs(stmt), true) {
		if d := now.lookup(name); d != nil {
			maps.Copy(written, d.writes)
		}
	}
	for name := range written {
		if d := now.lookup(name); typeOf[d] != nil {
			u.trackInputs(d, typeOf[d], now, stmt)
		}
	}
}

// writes returns the names of the notebook's variables that the code under a node
// assigns to, or takes the address of, in whole or in part.
func (u *Unit) writes(node ast.Node) map[string]bool {
	names := map[string]bool{}
	for n := range ast.Preorder(node) {
		for _, target := range u.targets(n) {
			if d := u.Decl(u.Info.Uses[rootName(target)]); d != nil && d.Kind == Var {
				names[d.Name] = true
			}
		}
	}
	return names
}

// targets returns what a node itself assigns to, or takes the address of.
func (u *Unit) targets(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return []ast.Expr{n.X}
		}
	case *ast.SelectorExpr: // x.m stands for (&x).m if only the pointer has the method.
		if s := u.Info.Selections[n]; s != nil && s.Kind() == types.MethodVal {
			if method, _, _ := types.LookupFieldOrMethod(s.Recv(), false, s.Obj().Pkg(), s.Obj().Name()); method == nil {
				return []ast.Expr{n.X}
			}
		}
	}
	return nil
}

// rootName returns the a of a target such as a[i].x, or nil if there is none.
func rootName(target ast.Expr) *ast.Ident {
	switch e := ast.Unparen(target).(type) {
	case *ast.Ident:
		return e
	case *ast.IndexExpr:
		return rootName(e.X)
	case *ast.SelectorExpr:
		return rootName(e.X)
	case *ast.StarExpr:
		return rootName(e.X)
	}
	return nil
}
