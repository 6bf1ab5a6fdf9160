package lower

// The body of a range over a function becomes the yield function. To leave the
// loop it notes where to go, and returns false.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// A rangeState says whether a loop's yield function may be called.
type rangeState int

const (
	rangeReady rangeState = iota
	rangeRunning
	rangeLeft
	rangeOver
	rangeRecovered
)

// misuse is Go's error for an iterator that goes on in this state.
func (s rangeState) misuse() string {
	return "runtime error: range function " + [...]string{
		rangeRunning:   "continued iteration after loop body panic",
		rangeLeft:      "continued iteration after function for loop body returned false",
		rangeOver:      "continued iteration after whole loop exit",
		rangeRecovered: "recovered a loop body panic and did not resume panicking",
	}[s]
}

func (f *function) isRangeOverFunc(n ast.Node) bool {
	s, ok := n.(*ast.RangeStmt)
	return ok && isType[*types.Signature](f.typeOf(s.X))
}

func (f *function) rangeOverFunc(s *ast.RangeStmt, t target) {
	e, ok := ast.Unparen(s.X).(*ast.CallExpr)
	if !ok || f.ctx.info.Types[e.Fun].IsType() {
		f.callIterator(s, t, f.pinned(f.evaluate(s.X)))
		return
	}
	c, args := f.prepare(e)
	if iterator := f.iteratorToInline(s, c.routine); iterator != nil {
		f.inlineIterator(s, t, iterator, args)
	} else {
		f.callIterator(s, t, f.pinned(f.callPrepared(e, c, args)[0]))
	}
}

func (f *function) callIterator(s *ast.RangeStmt, t target, iterator value) {
	f.visit(s)
	signature := iterator.typ.Underlying().(*types.Signature)
	yieldType := signature.Params().At(0).Type()
	progress := f.local("range", reflect.TypeFor[[2]int](), true)
	state := operation(intType, &flat.Index{X: progress, I: f.integer(0).expr})
	exit := operation(intType, &flat.Index{X: progress, I: f.integer(1).expr})
	in := func(s rangeState) value { return f.integer(int(s)) }

	var exits []*label
	body := f.nested(f.rep(yieldType.Underlying()), func(params []value) {
		f.leave = func(to *label) {
			exits = append(exits, to)
			f.set(exit, f.integer(len(exits)))
			f.set(state, in(rangeLeft))
			f.leaveFrame(f.boolean(false))
		}
		f.poll()
		f.check(f.compare(state, token.NEQ, in(rangeReady)), "FailRange", state)
		f.set(state, in(rangeRunning))
		for i := range params {
			params[i].typ = yieldType.Underlying().(*types.Signature).Params().At(i).Type()
		}
		f.bindRange(s, params...)
		t.again = f.newLabel()
		f.inside(t, s.Body.List)
		f.place(t.again)
		f.set(state, in(rangeReady))
		f.leaveFrame(f.boolean(true))
	})
	f.visit(s)
	yield := f.compute(yieldType, &flat.Literal{Func: body})
	f.invoke(callee{fn: iterator, signature: signature}, []value{f.represent(yield, yieldType, iterator.rep.In(0))})
	f.check(f.compare(state, token.EQL, in(rangeRunning)), "FailRange", in(rangeRecovered))
	f.set(state, in(rangeOver))
	for i, to := range exits {
		stay := f.newLabel()
		f.branchCompare(exit, token.NEQ, f.integer(i+1), true, stay)
		f.jump(to)
		f.place(stay)
	}
}
