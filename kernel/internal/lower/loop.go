package lower

// yaegi shares a loop's variables among its turns, and crashes on a range over
// an integer.

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
	"slices"
)

// loop writes a loop with its test at the bottom, which saves a jump each turn.
// test jumps to its label if the loop goes on.
func (f *function) loop(t target, body []ast.Stmt, test func(*label), begin, step func()) {
	top, bottom := f.newLabel(), f.newLabel()
	t.again = f.newLabel()
	at, entry := f.pos, f.known
	f.loops++
	f.jump(bottom)
	f.placeLoop(top, entry)
	f.poll()
	begin()
	f.inside(t, body)
	f.place(t.again)
	f.visitAt(at)
	step()
	f.placeLoop(bottom, entry)
	test(top)
	f.loops--
}

func (f *function) forStmt(s *ast.ForStmt, t target) {
	f.statement(s.Init)
	var own []*types.Var
	if init, ok := s.Init.(*ast.AssignStmt); ok {
		for _, left := range init.Lhs {
			if obj := f.defined(left); obj != nil {
				own = append(own, obj)
			}
		}
	}
	if len(own) == 1 && f.countsUp(s, own[0]) {
		f.amend(own[0], func(v *value) { v.natural = true })
	}
	step := func() {
		for _, obj := range own {
			form := f.ctx.vars[obj].form
			f.amend(obj, func(v *value) { v.form = variable })
			defer f.amend(obj, func(v *value) { v.form = form })
		}
		f.statement(s.Post)
	}
	f.visit(s)
	if slices.ContainsFunc(own, f.escapes) {
		f.loopAnew(s, t, own, step)
		return
	}
	f.loop(t, s.Body.List, func(top *label) {
		if s.Cond == nil {
			f.jump(top)
		} else {
			f.branch(s.Cond, true, top)
		}
	}, func() { f.establish(f.condition(s.Cond)) }, step)
}

// condition returns what a loop's body knows from a test such as i < len(s).
func (f *function) condition(e ast.Expr) string {
	test, ok := e.(*ast.BinaryExpr)
	if !ok || !f.isPlain(test.X) || !f.isPlain(test.Y) {
		return ""
	}
	return f.implied(f.expr(test.X), test.Op, f.expr(test.Y))
}

// isPlain reports whether e is a constant, a name, or the length of a name.
func (f *function) isPlain(e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok && f.builtinName(call) == "len" {
		e = call.Args[0]
	}
	_, isName := e.(*ast.Ident)
	return isName || f.ctx.info.Types[e].Value != nil
}

func (f *function) amend(obj *types.Var, change func(*value)) {
	v := f.ctx.vars[obj]
	change(&v)
	f.ctx.vars[obj] = v
}

// countsUp reports whether the loop's int starts at 0 or more and only ever
// gains 1, so that it is never negative.
func (f *function) countsUp(s *ast.ForStmt, obj *types.Var) bool {
	post, ok := s.Post.(*ast.IncDecStmt)
	start := f.ctx.info.Types[s.Init.(*ast.AssignStmt).Rhs[0]].Value
	return ok && post.Tok == token.INC && obj.Type() == intType && f.formOf(obj) == fixed &&
		len(s.Init.(*ast.AssignStmt).Lhs) == 1 && start != nil && exact.Sign(start) >= 0
}

// loopAnew writes a for statement whose variables are new in each turn, with the
// values that the last turn left.
func (f *function) loopAnew(s *ast.ForStmt, t target, own []*types.Var, step func()) {
	carried := make([]value, len(own))
	for i, obj := range own {
		carried[i] = f.copied(f.ctx.vars[obj])
		carried[i].disposable = false
	}
	first := f.copied(f.boolean(true))
	top, test := f.newLabel(), f.newLabel()
	t.again = f.newLabel()
	f.loops++
	f.place(top)
	for i, obj := range own {
		place, _ := f.declare(obj)
		f.store(place, carried[i])
	}
	f.jumpIf(first.code, "", test)
	step()
	f.place(test)
	f.set(first, f.boolean(false).code)
	f.visit(s)
	f.poll()
	if s.Cond != nil {
		f.branch(s.Cond, false, t.end)
	}
	f.inside(t, s.Body.List)
	f.place(t.again)
	for i, obj := range own {
		f.set(carried[i], f.ctx.vars[obj].code)
	}
	f.jump(top)
	f.loops--
}

func (f *function) rangeStmt(s *ast.RangeStmt, t target) {
	switch under := pointee(f.typeOf(s.X)).Underlying().(type) {
	case *types.Signature:
		f.rangeOverFunc(s, t)
	case *types.Map:
		f.rangeOverMap(s, t, under)
	case *types.Chan:
		f.rangeOverChannel(s, t)
	case *types.Array:
		f.rangeOverArray(s, t, under)
	default:
		x := f.pinned(f.evaluate(s.X))
		switch f.visit(s); {
		case is(under, types.IsInteger):
			f.count(s, t, x, nil)
		case is(under, types.IsString):
			f.rangeOverString(s, t, x)
		default:
			n := f.length(x)
			n.lengthOf = &x
			f.count(s, t, n, func(i value) value { return element(x, i) })
		}
	}
}

// bindRange assigns a turn's values to the variables of a range clause.
func (f *function) bindRange(s *ast.RangeStmt, values ...value) {
	defer f.release(len(f.inUse))
	var left []ast.Expr
	var right []value
	for i, e := range []ast.Expr{s.Key, s.Value}[:len(values)] {
		switch obj := f.defined(e); {
		case isBlank(e):
		case obj != nil && values[i].form == fixed && f.usage[obj] == 0:
			f.ctx.vars[obj] = values[i].as(f.ctx.types.apply(obj.Type())) // It needs no copy.
		case obj != nil:
			f.assign(e, values[i])
		default:
			left, right = append(left, e), append(right, values[i])
		}
	}
	f.hoist(left...)
	f.assignValues(left, func() []value { return right })
}

// count writes a loop from 0 up to n. at, unless it is nil, gives each value.
func (f *function) count(s *ast.RangeStmt, t target, n value, at func(i value) value) {
	i := value{code: f.local("i", n.rep), typ: n.typ, rep: n.rep, form: fixed, natural: true}
	f.set(i, f.zeroOf(i).code)
	f.loop(t, s.Body.List, func(top *label) { f.branchCompare(i, token.LSS, n, true, top) }, func() {
		f.establish(f.implied(i, token.LSS, n))
		if isBlank(s.Value) {
			f.bindRange(s, i)
		} else {
			f.bindRange(s, i, at(i))
		}
	}, func() { f.emit("%s += %s", i, f.constant(i.typ, exact.MakeInt64(1))) })
}

func (f *function) rangeOverArray(s *ast.RangeStmt, t target, array *types.Array) {
	var x value
	switch {
	case !isBlank(s.Value):
		x = f.pinned(f.evaluate(s.X))
	case s.Value != nil || contains(s.X, f.isEffect):
		f.evaluate(s.X)
	}
	f.visit(s)
	f.count(s, t, f.integer(int(array.Len())), func(i value) value {
		operand, _ := f.sequence(x)
		return element(operand, i)
	})
}

func (f *function) rangeOverString(s *ast.RangeStmt, t target, x value) {
	n, i := f.length(x), f.copied(f.integer(0))
	i.disposable = false
	r, width := f.temp(types.Typ[types.Rune]), f.temp(intType)
	f.loop(t, s.Body.List, func(top *label) { f.branchCompare(i, token.LSS, n, true, top) }, func() {
		f.emit("%s, %s = %s(%s, %s)", r, width, f.host("Decode"), f.convert(x, types.Typ[types.String]), i)
		f.bindRange(s, i, r)
	}, func() { f.emit("%s += %s", i, width) })
}

func (f *function) rangeOverMap(s *ast.RangeStmt, t target, m *types.Map) {
	x := f.varying(f.pinned(f.evaluate(s.X)))
	f.visit(s)
	values := []value{{code: f.name("key"), typ: m.Key(), rep: x.rep.Key(), form: fixed}}
	if !isBlank(s.Value) {
		values = append(values, value{code: f.name("value"), typ: m.Elem(), rep: x.rep.Elem(), form: fixed})
	}
	t.again = f.newLabel()
	entry := f.known
	f.emit("for %s := range %s {", list(values), x)
	f.loops++
	f.poll()
	f.bindRange(s, values...)
	f.inside(t, s.Body.List)
	f.place(t.again)
	f.loops--
	f.emit("}")
	f.known = entry
}

func (f *function) rangeOverChannel(s *ast.RangeStmt, t target) {
	channel := f.pinned(f.evaluate(s.X))
	f.visit(s)
	v := f.received(channel)
	f.loop(t, s.Body.List, func(top *label) { f.branchOn(f.receive(channel, v), true, top) }, func() { f.bindRange(s, v) }, func() {})
}
