package lower

// A switch is a chain of tests, then the bodies in order.

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// A choice is one expression of a case, with the start of its clause.
type choice struct {
	expr ast.Expr
	to   *label
}

// A chooser jumps to the first choice that matches, or else to the fallback.
type chooser func(choices []choice, fallback *label)

// inTurn returns the chooser that has test try each choice.
func (f *function) inTurn(test func(ast.Expr, *label)) chooser {
	return func(choices []choice, fallback *label) {
		for _, c := range choices {
			mark := len(f.inUse)
			test(c.expr, c.to)
			f.release(mark)
		}
		f.jump(fallback)
	}
}

// shortChain is the most constant strings that are all tried in turn.
const shortChain = 4

// byLength returns a chooser that, among many constant strings, leaves to rest only those of the tag's length.
func (f *function) byLength(tag value, rest chooser) chooser {
	return func(choices []choice, fallback *label) {
		varies := func(c choice) bool { return f.ctx.info.Types[c.expr].Value == nil }
		if len(choices) <= shortChain || !is(tag.typ, types.IsString) || slices.ContainsFunc(choices, varies) {
			rest(choices, fallback)
			return
		}
		groups, starts := map[int][]choice{}, map[int]*label{}
		for _, c := range choices {
			n := len(exact.StringVal(f.ctx.info.Types[c.expr].Value))
			groups[n], starts[n] = append(groups[n], c), f.newLabel()
		}
		lengths, given := slices.Sorted(maps.Keys(groups)), f.copied(length(tag))
		for _, n := range lengths {
			f.branchCompare(given, token.EQL, f.integer(n), true, starts[n])
		}
		f.jump(fallback)
		for _, n := range lengths {
			f.place(starts[n])
			rest(groups[n], fallback)
		}
	}
}

// cases writes a switch. enter, unless it is nil, starts a clause's body.
func (f *function) cases(body *ast.BlockStmt, t target, choose chooser, enter func(*ast.CaseClause)) {
	var choices []choice
	starts, fallback := make([]*label, len(body.List)+1), t.end
	for i, s := range body.List {
		starts[i] = f.newLabel()
		clause := s.(*ast.CaseClause)
		if clause.List == nil {
			fallback = starts[i]
		}
		for _, e := range clause.List {
			choices = append(choices, choice{e, starts[i]})
		}
	}
	choose(choices, fallback)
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
		f.cases(s.Body, t, f.inTurn(func(e ast.Expr, to *label) {
			if types.IsInterface(f.typeOf(e)) {
				f.branchCompare(f.boolean(true), token.EQL, f.evaluate(e), true, to)
			} else {
				f.branch(e, true, to)
			}
		}), nil)
		return
	}
	tag := f.atLeast(private, f.evaluate(s.Tag)) // No case can assign to a private variable.
	equal := f.inTurn(func(e ast.Expr, to *label) { f.branchCompare(tag, token.EQL, f.evaluate(e), true, to) })
	f.cases(s.Body, t, f.byLength(tag, equal), nil)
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
	f.cases(s.Body, t, f.inTurn(func(e ast.Expr, to *label) {
		if f.ctx.info.Types[e].IsNil() {
			f.branchCompare(x, token.EQL, f.expr(e), true, to)
			return
		}
		f.visit(e)
		v, ok := f.assert(x, f.typeOf(e))
		asserted[e] = v
		f.jumpIf(ok, true, to)
	}), func(clause *ast.CaseClause) {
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
