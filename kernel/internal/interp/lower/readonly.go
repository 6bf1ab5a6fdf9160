package lower

// A slice that is only read need not be allocated each time: a literal of constants can be
// shared, and the arguments of a variadic function can stay in the caller's frame.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// findReadOnly records the slice literals in a body whose elements are only ever read.
func (u *unit) findReadOnly(info *types.Info, body ast.Node) {
	r := readFinder{cell: u.cell, info: info, body: body}
	ast.PreorderStack(body, nil, func(n ast.Node, stack []ast.Node) bool {
		if e, ok := n.(*ast.CompositeLit); ok && isSlice(info.TypeOf(e)) && r.onlyReadsSlice(e, stack) {
			u.readOnly[e] = true
		}
		return true
	})
}

// A readFinder follows a slice through a function's body. Where a method takes a stack, that
// holds the nodes that enclose its expression. Any use that it does not know counts as a write.
type readFinder struct {
	cell *cell.Unit
	info *types.Info
	body ast.Node
	// lent says that the slice lasts only for the call, so no closure may capture it. Slices
	// among its elements are not lent, and are not followed.
	lent bool
}

// onlyReadsSlice reports whether the slice e is only measured, or has its elements read,
// there or by way of a new variable.
func (r readFinder) onlyReadsSlice(e ast.Expr, stack []ast.Node) bool {
	s, ok := r.info.TypeOf(e).Underlying().(*types.Slice)
	if !ok {
		return false
	}
	// An element whose type is a parameter may turn out to be a slice.
	nested := !r.lent && (isSlice(s.Elem()) || types.IsInterface(s.Elem()))
	switch parent := stack[len(stack)-1].(type) {
	case *ast.IndexExpr:
		if nested {
			return r.onlyReadsSlice(parent, stack[:len(stack)-1])
		}
		return r.onlyReadsElement(parent, stack[:len(stack)-1])
	case *ast.RangeStmt:
		return parent.X == e && (!nested || isBlank(parent.Value) || r.onlyReadsVariable(parent.Value))
	case *ast.CallExpr:
		name, _ := parent.Fun.(*ast.Ident)
		return r.info.Uses[name] == types.Universe.Lookup("len")
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, e)
		return i >= 0 && r.onlyReadsVariable(parent.Lhs[i])
	}
	return false
}

// onlyReadsVariable reports whether e declares a local variable, whose slice is only read.
func (r readFinder) onlyReadsVariable(e ast.Expr) bool {
	name, _ := e.(*ast.Ident)
	v, ok := r.info.Defs[name].(*types.Var)
	return ok && r.cell.Decl(v) == nil && r.onlyReads(v)
}

// onlyReads reports whether every use of v is one that onlyReadsSlice accepts.
func (r readFinder) onlyReads(v *types.Var) bool {
	ok := true
	ast.PreorderStack(r.body, nil, func(n ast.Node, stack []ast.Node) bool {
		if use, isName := n.(*ast.Ident); ok && isName && r.info.Uses[use] == v {
			ok = (!r.lent || !crossesLiteral(stack, v)) && r.onlyReadsSlice(use, stack)
		}
		return ok
	})
	return ok
}

// onlyReadsElement reports whether e, an element or a part of one, is used for its value alone.
func (r readFinder) onlyReadsElement(e ast.Expr, stack []ast.Node) bool {
	switch parent := stack[len(stack)-1].(type) {
	case *ast.IndexExpr:
		return parent.Index == e || r.onlyReadsElement(parent, stack[:len(stack)-1])
	case *ast.SelectorExpr:
		return r.info.Selections[parent].Kind() == types.FieldVal && r.onlyReadsElement(parent, stack[:len(stack)-1])
	case *ast.AssignStmt:
		return slices.Contains(parent.Rhs, e)
	case *ast.UnaryExpr:
		return parent.Op != token.AND
	case *ast.BinaryExpr, *ast.CallExpr, *ast.CompositeLit, *ast.ReturnStmt:
		return true
	}
	return false
}
