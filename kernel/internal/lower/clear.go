package lower

// A loop that only sets a slice's elements to zero is the built-in clear, as it is for
// the Go compiler. Searches reset their tables in this way, many times over.

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
)

// onlyClears reports whether a range over a slice is for i := range a { a[i] = 0 }.
func (f *function) onlyClears(s *ast.RangeStmt) bool {
	if s.Tok != token.DEFINE || s.Value != nil || len(s.Body.List) != 1 {
		return false
	}
	assignment, ok := s.Body.List[0].(*ast.AssignStmt)
	if !ok || assignment.Tok != token.ASSIGN || len(assignment.Lhs) != 1 {
		return false
	}
	target, ok := assignment.Lhs[0].(*ast.IndexExpr)
	return ok && f.samePath(target.X, s.X) && f.samePath(target.Index, s.Key) &&
		is(f.typeOf(target), types.IsBoolean|types.IsNumeric) && isZeroConstant(f.ctx.info.Types[assignment.Rhs[0]].Value)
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
		_, isPlain := a.Index.(*ast.Ident)
		return ok && isPlain && f.samePath(a.Index, b.Index) && f.samePath(a.X, b.X)
	}
	return false
}
