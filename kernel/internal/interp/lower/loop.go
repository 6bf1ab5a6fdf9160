package lower

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

// loop lowers a loop with its test at the bottom, which saves a jump each turn.
// test jumps to its label if the loop goes on.
func (f *function) loop(t target, body []ast.Stmt, test func(*label), begin, step func()) {
	top, bottom := f.newLabel(), f.newLabel()
	t.again = f.newLabel()
	at := f.pos
	f.jump(bottom)
	f.placeLoop(top)
	f.poll()
	begin()
	f.inside(t, body)
	f.place(t.again)
	f.visitAt(at)
	step()
	f.place(bottom)
	test(top)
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
		f.ctx.vars[own[0]].asVar().NonNegative = true
	}
	step := func() {
		// Variables that are fixed in the body change here.
		for _, obj := range own {
			inBody := f.ctx.vars[obj]
			defer func() { f.ctx.vars[obj] = inBody }()
			changing := inBody
			changing.stability = variable
			f.ctx.vars[obj] = changing
			if s.Post != nil && contains(s.Post, isLoopOrLiteral) {
				changing.asVar().Fixed = false
			}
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
	}, func() {}, step)
}

// countsUp reports whether the loop's int starts at 0 or more and only ever
// gains 1, so that it is never negative.
func (f *function) countsUp(s *ast.ForStmt, obj *types.Var) bool {
	post, ok := s.Post.(*ast.IncDecStmt)
	start := f.ctx.info.Types[s.Init.(*ast.AssignStmt).Rhs[0]].Value
	return ok && post.Tok == token.INC && obj.Type() == intType && f.stabilityOf(obj) == fixed &&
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
	f.placeLoop(top)
	for i, obj := range own {
		f.store(f.declare(obj, false), carried[i])
	}
	f.jumpIf(first, true, test)
	step()
	f.place(test)
	f.set(first, f.boolean(false))
	f.visit(s)
	f.poll()
	if s.Cond != nil {
		f.branch(s.Cond, false, t.end)
	}
	f.inside(t, s.Body.List)
	f.place(t.again)
	for i, obj := range own {
		f.set(carried[i], f.ctx.vars[obj])
	}
	f.jump(top)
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
		case f.cleared(s) != nil:
			f.callHost(nil, "Clear", x)
		default:
			f.count(s, t, length(x), func(i value) value { return element(x, i) })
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
		case obj != nil && values[i].stability == fixed && f.usage[obj] == 0:
			f.ctx.vars[obj] = values[i].as(f.ctx.types.apply(obj.Type())) // It needs no copy.
		case obj != nil:
			f.assign(e, values[i])
		default:
			left, right = append(left, e), append(right, values[i])
		}
	}
	f.hoist(left...)
	f.assignValues(left, func() []value { return right })
	f.probeAssigned(s.Pos(), len(left))
}

// count writes a loop from 0 up to n. at, unless it is nil, gives each value.
func (f *function) count(s *ast.RangeStmt, t target, n value, at func(i value) value) {
	i := f.turnVariable("i", n.typ, n.rep)
	i.asVar().NonNegative = true
	f.set(i, f.constant(i.typ, exact.MakeInt64(0)))
	f.loop(t, s.Body.List, func(top *label) { f.branchCompare(i, token.LSS, n, true, top) }, func() {
		if isBlank(s.Value) {
			f.bindRange(s, i)
		} else {
			f.bindRange(s, i, at(i))
		}
	}, func() { f.add(i, f.constant(i.typ, exact.MakeInt64(1))) })
}

// turnVariable declares a variable that changes only between the turns of a loop.
func (f *function) turnVariable(name string, t types.Type, rep reflect.Type) value {
	v := f.local(name, rep, false)
	v.Fixed = true
	return value{expr: v, typ: t, rep: rep, stability: fixed}
}

func (f *function) add(to, v value) { f.emit(&flat.Update{Dst: to.expr, Op: token.ADD, Y: v.expr}) }

func (f *function) rangeOverArray(s *ast.RangeStmt, t target, array *types.Array) {
	if element := f.cleared(s); element != nil && array.Len() > 0 {
		f.clearArray(element)
		return
	}
	var x value
	switch {
	case !isBlank(s.Value):
		x = f.pinned(f.evaluate(s.X))
	case s.Value != nil || contains(s.X, f.isEffect):
		f.discard(f.evaluate(s.X))
	}
	f.visit(s)
	f.count(s, t, f.integer(int(array.Len())), func(i value) value { return element(f.sequence(x), i) })
}

func (f *function) rangeOverString(s *ast.RangeStmt, t target, x value) {
	i := f.turnVariable("i", intType, flat.Int)
	f.set(i, f.integer(0))
	var width value
	f.loop(t, s.Body.List, func(top *label) { f.branchCompare(i, token.LSS, length(x), true, top) }, func() {
		decoded := f.callHost(nil, "Decode", f.convert(x, types.Typ[types.String]), i)
		width = decoded[1]
		f.bindRange(s, i, decoded[0].as(types.Typ[types.Rune]))
	}, func() { f.add(i, width) })
}

func (f *function) rangeOverMap(s *ast.RangeStmt, t target, m *types.Map) {
	x := f.evaluate(s.X)
	f.visit(s)
	key, elem, ok := f.turnVariable("key", m.Key(), x.rep.Key()), f.turnVariable("value", m.Elem(), x.rep.Elem()), f.temp(boolType)
	next := &flat.MapNext{Iterator: f.callHost(nil, "MapRange", x)[0].expr, OK: ok.asVar()}
	if !isBlank(s.Key) {
		next.Key = key.asVar()
	}
	if !isBlank(s.Value) {
		next.Value = elem.asVar()
	}
	f.loop(t, s.Body.List, func(top *label) {
		f.emit(next)
		f.jumpIf(ok, true, top)
	}, func() { f.bindRange(s, key, elem) }, func() {})
}

func (f *function) rangeOverChannel(s *ast.RangeStmt, t target) {
	channel := f.pinned(f.evaluate(s.X))
	f.visit(s)
	v := f.channelElement(channel)
	f.loop(t, s.Body.List, func(top *label) { f.jumpIf(f.receive(channel, v), true, top) }, func() { f.bindRange(s, v) }, func() {})
}
