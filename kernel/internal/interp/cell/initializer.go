package cell

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
)

// An initializer is the syntax that gives a variable its type and its value: one
// of those expressions, or both.
type initializer []ast.Node

// initializerOf finds the initializer of a variable in the specification or the
// statement that declares it.
func initializerOf(name string, declaration ast.Node) (init initializer) {
	var values []ast.Expr
	index := 0
	switch n := declaration.(type) {
	case *ast.LabeledStmt:
		return initializerOf(name, n.Stmt)
	case *ast.DeclStmt:
		for _, spec := range n.Decl.(*ast.GenDecl).Specs {
			init = append(init, initializerOf(name, spec)...)
		}
	case *ast.AssignStmt:
		values = n.Rhs
		index = slices.IndexFunc(n.Lhs, func(e ast.Expr) bool { return types.ExprString(e) == name })
	case *ast.ValueSpec:
		values = n.Values
		if index = slices.IndexFunc(n.Names, func(id *ast.Ident) bool { return id.Name == name }); index >= 0 && n.Type != nil {
			init = append(init, n.Type)
		}
	}
	if index >= 0 && len(values) > 0 {
		init = append(init, values[min(index, len(values)-1)])
	}
	return init
}

// trackVariable records what a variable's type is made of, and what the functions in its first
// value name. now holds the declarations that are in force as it is initialized.
func (u *Unit) trackVariable(d *Decl, now view) {
	u.trackLengths(d, now)
	if !d.holdsCode && !d.traits.ShowsInterfaces {
		return
	}
	d.tracked.Body = Needs{}
	for _, part := range u.initializers[d] {
		maps.Copy(d.tracked.Body, u.needs(part))
		ast.Inspect(part, func(n ast.Node) bool { // Which versions it took, for Scope.StoredBy.
			id, _ := n.(*ast.Ident)
			if fn := u.Decl(u.Info.Uses[id]); fn != nil && fn.Kind == Func {
				d.tracked.Body[depend.Need{Name: fn.Name, Aspect: depend.SameCode}] = fn.Code()
			}
			_, isLiteral := n.(*ast.FuncLit)
			return !isLiteral
		})
	}
}

// trackLengths ties a variable to whatever its array lengths name. That may be a
// variable, as in var seen [len(grid)]bool, or a type. A constant is left to the ledger.
func (u *Unit) trackLengths(d *Decl, now view) {
	for _, part := range u.initializers[d] {
		ast.Inspect(part, func(n ast.Node) bool {
			if array, ok := n.(*ast.ArrayType); ok && array.Len != nil {
				maps.Copy(d.tracked.Header, u.needs(array.Len))
				maps.Copy(d.tracked.TypeNeeds, u.needs(array.Len))
			}
			_, isBody := n.(*ast.BlockStmt)
			return !isBody
		})
	}
	maps.DeleteFunc(d.tracked.Header, func(need depend.Need, _ string) bool {
		used := now.lookup(need.Name) // In var a [len(a) + 1]int, it is the last a.
		return need.Name == d.Name || used != nil && used.Kind == Const
	})
}
