package lower

// A loop that only sets the elements of a slice or an array to zero is one step, as it is for
// the Go compiler. Searches reset their tables in this way, many times over.

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
)

// cleared returns the a[i] of for i := range a { a[i] = 0 }, or nil for any other range
// over a slice or an array.
func (f *function) cleared(s *ast.RangeStmt) *ast.IndexExpr {
	if f.probed != nil || s.Tok != token.DEFINE || s.Value != nil || len(s.Body.List) != 1 {
		return nil
	}
	assignment, ok := s.Body.List[0].(*ast.AssignStmt)
	if !ok || assignment.Tok != token.ASSIGN || len(assignment.Lhs) != 1 {
		return nil
	}
	target, ok := assignment.Lhs[0].(*ast.IndexExpr)
	if ok && f.samePath(target.X, s.X) && f.samePath(target.Index, s.Key) &&
		is(f.typeOf(target), types.IsBoolean|types.IsNumeric) && isZeroConstant(f.ctx.info.Types[assignment.Rhs[0]].Value) {
		return target
	}
	return nil
}

// clearArray zeroes the array that element is in. A panic is blamed on the element, as in the loop.
func (f *function) clearArray(element *ast.IndexExpr) {
	f.visit(element)
	array := f.sequence(f.expr(element.X))
	f.set(array, zero(array.typ, array.rep))
}

func isZeroConstant(v exact.Value) bool {
	if v != nil && v.Kind() == exact.Bool {
		return !exact.BoolVal(v)
	}
	return v != nil && exact.Sign(v) == 0
}

// samePath reports whether a and b are the same variable, or the same field or element
// of one. An index must be a plain variable, which a store to a slice cannot change.
func (f *function) samePath(a, b ast.Expr) bool {
	switch a := a.(type) {
	case *ast.Ident:
		b, ok := b.(*ast.Ident)
		return ok && f.ctx.info.ObjectOf(a) == f.ctx.info.ObjectOf(b)
	case *ast.SelectorExpr:
		b, ok := b.(*ast.SelectorExpr)
		return ok && a.Sel.Name == b.Sel.Name && f.samePath(a.X, b.X)
	case *ast.IndexExpr:
		b, ok := b.(*ast.IndexExpr)
		return ok && isNode[*ast.Ident](a.Index) && f.samePath(a.Index, b.Index) && f.samePath(a.X, b.X)
	}
	return false
}
