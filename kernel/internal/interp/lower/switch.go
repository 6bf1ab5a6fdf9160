package lower

// A switch is a chain of tests, then the bodies in order.

import (
	"go/ast"
	"go/token"
	"go/types"
)

// cases writes a switch. test jumps if an expression matches, and enter, unless
// it is nil, starts a clause's body.
func (f *function) cases(body *ast.BlockStmt, t target, test func(ast.Expr, *label), enter func(*ast.CaseClause)) {
	starts, fallback := make([]*label, len(body.List)+1), t.end
	for i, s := range body.List {
		starts[i] = f.newLabel()
		clause := s.(*ast.CaseClause)
		if clause.List == nil {
			fallback = starts[i]
		}
		for _, e := range clause.List {
			mark := len(f.inUse)
			test(e, starts[i])
			f.release(mark)
		}
	}
	f.jump(fallback)
	for i, s := range body.List {
		clause := s.(*ast.CaseClause)
		f.place(starts[i])
		if enter != nil {
			enter(clause)
		}
		t.next = starts[i+1]
		f.inside(t, clause.Body)
		f.jump(t.end)
	}
}

func (f *function) switchStmt(s *ast.SwitchStmt, t target) {
	f.statement(s.Init)
	if s.Tag == nil {
		f.cases(s.Body, t, func(e ast.Expr, to *label) {
			if types.IsInterface(f.typeOf(e)) {
				f.branchCompare(f.boolean(true), token.EQL, f.evaluate(e), true, to)
			} else {
				f.branch(e, true, to)
			}
		}, nil)
		return
	}
	tag := f.atLeast(private, f.evaluate(s.Tag)) // No case can assign to a private variable.
	f.cases(s.Body, t, func(e ast.Expr, to *label) { f.branchCompare(tag, token.EQL, f.evaluate(e), true, to) }, nil)
}

func (f *function) typeSwitchStmt(s *ast.TypeSwitchStmt, t target) {
	f.statement(s.Init)
	var guard ast.Expr
	switch s := s.Assign.(type) {
	case *ast.ExprStmt:
		guard = s.X
	case *ast.AssignStmt:
		guard = s.Rhs[0]
	}
	x := f.pinned(f.evaluate(ast.Unparen(guard).(*ast.TypeAssertExpr).X))
	x.disposable = false
	// A temporary is free again after its test, but a test that passes goes
	// straight to its clause, which takes the value first.
	asserted := map[ast.Expr]value{}
	f.cases(s.Body, t, func(e ast.Expr, to *label) {
		if f.ctx.info.Types[e].IsNil() {
			f.branchCompare(x, token.EQL, f.expr(e), true, to)
			return
		}
		f.visit(e)
		v, ok := f.assert(x, f.typeOf(e))
		asserted[e] = v
		f.jumpIf(ok, true, to)
	}, func(clause *ast.CaseClause) {
		obj, ok := f.ctx.info.Implicits[clause].(*types.Var)
		if !ok {
			return
		}
		v := x
		if len(clause.List) == 1 && !f.ctx.info.Types[clause.List[0]].IsNil() {
			v = asserted[clause.List[0]]
		}
		f.store(f.declare(obj, false), v)
	})
}
