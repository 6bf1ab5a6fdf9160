package lower

// yaegi crashes on a range over a function. The loop's body becomes the yield
// function; to leave the loop it notes where to go, and returns false.

import (
	"go/ast"
	"go/token"
	"go/types"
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
	if ok {
		_, ok = f.typeOf(s.X).Underlying().(*types.Signature)
	}
	return ok
}

func (f *function) rangeOverFunc(s *ast.RangeStmt, t target) {
	iterator := f.pinned(f.evaluate(s.X))
	f.visit(s)
	signature := iterator.typ.Underlying().(*types.Signature)
	yieldType := signature.Params().At(0).Type()
	state, exit := f.freshInt("state"), f.freshInt("exit")
	in := func(s rangeState) value { return f.integer(int(s)) }

	var exits []*label
	yield := f.nested(f.rep(yieldType.Underlying()), func(params []value) {
		f.leave = func(to *label) {
			exits = append(exits, to)
			f.set(exit, f.integer(len(exits)).code)
			f.set(state, in(rangeLeft).code)
			f.leaveFrame(f.boolean(false))
		}
		f.poll()
		f.check(f.compare(state, token.NEQ, in(rangeReady)).code, "FailRange", state)
		f.set(state, in(rangeRunning).code)
		for i := range params {
			params[i].typ, params[i].form = yieldType.Underlying().(*types.Signature).Params().At(i).Type(), fixed
		}
		f.bindRange(s, params...)
		t.again = f.newLabel()
		f.inside(t, s.Body.List)
		f.place(t.again)
		f.set(state, in(rangeReady).code)
		f.leaveFrame(f.boolean(true))
	})
	f.visit(s)
	f.invoke(callee{fn: iterator, signature: signature}, []value{f.represent(yield.as(yieldType), yieldType, iterator.rep.In(0))})
	f.check(f.compare(state, token.EQL, in(rangeRunning)).code, "FailRange", in(rangeRecovered))
	f.set(state, in(rangeOver).code)
	for i, to := range exits {
		stay := f.newLabel()
		f.branchCompare(exit, token.NEQ, f.integer(i+1), true, stay)
		f.jump(to)
		f.place(stay)
	}
}

// freshInt declares an int that is new, and 0, each time that the code gets here.
func (f *function) freshInt(hint string) value {
	v := value{code: f.name(hint), typ: intType, rep: intRep, form: variable}
	f.emit("var %s int", v)
	return v
}
