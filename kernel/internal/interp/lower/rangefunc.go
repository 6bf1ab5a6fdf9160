package lower

// The body of a range over a function becomes the yield function. To leave the
// loop it notes where to go, and returns false.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// A rangeState says whether a loop's yield function may be called.
type rangeState int

const (
	rangeReady rangeState = iota
	rangeRunning
	rangeOver
	rangeRecovered
	rangeLeft // by the first way out; each further one has the next number
)

// misuse is Go's error for an iterator that goes on in this state.
func (s rangeState) misuse() string {
	return "runtime error: range function " + [...]string{
		rangeRunning:   "continued iteration after loop body panic",
		rangeLeft:      "continued iteration after function for loop body returned false",
		rangeOver:      "continued iteration after whole loop exit",
		rangeRecovered: "recovered a loop body panic and did not resume panicking",
	}[min(s, rangeLeft)]
}

func (f *function) isRangeOverFunc(n ast.Node) bool {
	s, ok := n.(*ast.RangeStmt)
	return ok && isType[*types.Signature](f.typeOf(s.X))
}

func (f *function) rangeOverFunc(s *ast.RangeStmt, t target) {
	start := len(f.body)
	f.hoist(s.X)
	iterator := f.resolve(s.X)
	if iterator.routine == nil {
		iterator.fn = f.pinned(iterator.fn)
	}
	for _, made := range slices.Backward(f.body[start:]) {
		if call, ok := made.(*flat.Call); ok {
			f.provenances[call] = provenance{ranged: true}
			break
		}
	}
	f.visit(s)
	yieldType := iterator.signature.Params().At(0).Type()
	state := value{expr: f.local("range", flat.Int, true), typ: intType, rep: flat.Int, stability: variable}
	in := func(s rangeState) value { return f.integer(int(s)) }

	var exits []*label
	body := f.nested(f.rep(yieldType.Underlying()), func(params []value) {
		f.leave = func(to *label) {
			f.set(state, in(rangeLeft+rangeState(len(exits))))
			exits = append(exits, to)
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
	f.invoke(iterator, append(iterator.receiver, f.represent(yield, yieldType, iterator.rep().In(len(iterator.receiver)))))
	f.check(f.compare(state, token.EQL, in(rangeRunning)), "FailRange", in(rangeRecovered))
	exit := f.copied(state)
	f.set(state, in(rangeOver))
	for i, to := range exits {
		stay := f.newLabel()
		f.branchCompare(exit, token.NEQ, in(rangeLeft+rangeState(i)), true, stay)
		f.jump(to)
		f.place(stay)
	}
}
