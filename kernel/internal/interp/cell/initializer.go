package cell

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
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

// trackVariable records what a variable is built from. now holds the declarations
// that are in force as it is initialized.
func (u *Unit) trackVariable(d *Decl, t types.Type, now view) {
	inputs, all, outsideLiterals := u.inputs(d, now, u.initializers[d]...)
	maps.Copy(d.tracked.Header, inputs)
	u.trackLengths(d)
	for _, part := range u.initializers[d] {
		if literal, ok := part.(*ast.FuncLit); ok {
			d.effects = u.newEffectFinder().find(literal)
		}
		d.pointees = append(d.pointees, u.newEffectFinder().pointedVariables(part.(ast.Expr), now)...)
	}
	if !d.holdsInterfaces && !holds[*types.Signature](t, isVisible) {
		return
	}
	d.tracked.Body = all
	for need := range outsideLiterals { // Which versions it took, for Scope.StoredBy.
		if fn := now.lookup(need.Name); fn != nil && fn.Kind == Func {
			all[depend.Need{Name: fn.Name, Aspect: depend.SameCode}] = fn.Code()
		}
	}
}

// trackLengths ties a variable to whatever its array lengths name. That may be a
// variable, as in var seen [len(grid)]bool, or a type.
func (u *Unit) trackLengths(d *Decl) {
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
	delete(d.tracked.Header, depend.Need{Name: d.Name}) // var a [len(a) + 1]int means the last a.
}

// inputs returns what the variable d needs for being built from some code. It also returns
// all that the code names, and the part of that which is outside function literals.
func (u *Unit) inputs(d *Decl, now view, code ...ast.Node) (inputs, all, outsideLiterals Needs) {
	// The bodies of function literals count only if something is called: in
	// f := func() int { return N }, it is the literal that needs N, and not f.
	all, outsideLiterals, calls := Needs{}, Needs{}, false
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			ast.Inspect(n.Type, visit)
			return false
		case *ast.CallExpr:
			calls = calls || CallsFunction(u.Info, n)
		}
		u.needsOf(outsideLiterals, n)
		return true
	}
	for _, e := range code {
		maps.Copy(all, u.needs(e))
		ast.Inspect(e, visit)
	}
	value := depend.Value{Named: outsideLiterals, Calls: calls, Interfaces: d.holdsInterfaces}
	if calls {
		value.Named = all
	}
	return now.names().BuiltFrom(value), all, outsideLiterals
}

// holds reports whether a value of type t can lead to one whose underlying type is a
// Part, by way of the fields that follow accepts.
func holds[Part types.Type](t types.Type, follow func(field *types.Var) bool) bool {
	seen := map[types.Type]bool{}
	var visit func(types.Type) bool
	visit = func(t types.Type) bool {
		if _, ok := t.Underlying().(Part); ok || seen[t] {
			return ok
		}
		seen[t] = true
		switch t := t.Underlying().(type) {
		case *types.Map:
			return visit(t.Key()) || visit(t.Elem())
		case interface{ Elem() types.Type }:
			return visit(t.Elem())
		case *types.Struct:
			return lists.Any(t.Fields(), func(field *types.Var) bool { return follow(field) && visit(field.Type()) })
		}
		return false
	}
	return visit(t)
}

// isVisible reports whether cells can use a field.
func isVisible(field *types.Var) bool { return IsOwn(field) || field.Exported() }
