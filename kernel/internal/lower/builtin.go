package lower

// yaegi lacks min, max, clear and new(expr), and its panic wraps the value.

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"reflect"
)

// builtinName returns the name of the built-in function that e calls, or "".
func (f *function) builtinName(e *ast.CallExpr) string {
	name, _ := ast.Unparen(e.Fun).(*ast.Ident)
	if builtin, ok := f.ctx.info.Uses[name].(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

func (f *function) builtin(name string, e *ast.CallExpr) []value {
	exprs := e.Args
	if len(exprs) > 0 && f.ctx.info.Types[exprs[0]].IsType() {
		exprs = exprs[1:]
	}
	args := f.operands(exprs)
	f.visitAt(e.Lparen)
	if f.builtinStatement(name, args) {
		return nil
	}
	return []value{f.builtinValue(name, e, args)}
}

// builtinStatement calls a built-in with no result, and reports whether name is one.
func (f *function) builtinStatement(name string, args []value) bool {
	switch name {
	case "panic":
		v := f.convert(args[0], anyType)
		f.trace(nil)
		f.emit("%s(%s, %s)", f.host("Panic"), f.site(), v)
	case "print", "println":
		args = append([]value{f.boolean(name == "println")}, args...)
		for i, v := range args[1:] {
			args[1+i] = f.convert(v, anyType)
		}
		f.emit("%s(%s)", f.host("Print"), list(args))
	case "clear":
		f.emit("%s(%s)", f.host("Clear"), args[0])
	case "close":
		f.mayPanic()
		f.emit("%s(%s)", f.host("Close"), args[0])
	case "delete":
		f.emit("%s(%s, %s)", f.host("Delete"), args[0], f.byPointer(f.mapKey(args[0], args[1])))
	default:
		return false
	}
	return true
}

func (f *function) builtinValue(name string, e *ast.CallExpr, args []value) value {
	t := f.typeOf(e)
	through := func(host string, in, out types.BasicKind) value {
		for i, v := range args {
			args[i] = f.convert(v, types.Typ[in])
		}
		return f.convert(f.compute(types.Typ[out], f.rep(types.Typ[out]), "%s(%s)", f.host(host), list(args)), t)
	}
	switch name {
	case "len", "cap":
		if array, ok := pointee(args[0].typ).Underlying().(*types.Array); ok {
			return f.varying(f.integer(int(array.Len())))
		}
		return f.lengthOf(name, args[0])
	case "append":
		return f.appendCall(t, args, e.Ellipsis.IsValid())
	case "copy":
		return f.copyCall(args[0], args[1])
	case "make":
		return f.makeCall(t, args)
	case "new":
		if len(args) == 0 {
			return f.newVariable(pointee(t))
		}
		return f.allocate(f.convert(args[0], pointee(t)))
	case "min", "max":
		return f.extreme(name == "min", t, args)
	case "recover":
		return f.recoverCall()
	case "complex":
		return through("Complex", types.Float64, types.Complex128)
	case "real":
		return through("Real", types.Complex128, types.Float64)
	case "imag":
		return through("Imag", types.Complex128, types.Float64)
	}
	refuse("the built-in function "+name, "do without it")
	return value{}
}

func (f *function) copyCall(to, from value) value {
	return f.compute(intType, intRep, "%s(%s, %s)", f.host("Copy"), to, from)
}

func (f *function) appendCall(t types.Type, args []value, spread bool) value {
	s := f.convert(args[0], t)
	switch {
	case len(args) == 1:
		return s
	case spread:
		return f.compute(t, s.rep, "append(%s, %s...)", f.simple(s), f.simple(f.convert(args[1], t)))
	}
	elem := t.Underlying().(*types.Slice).Elem()
	added := args[1:]
	if inner := s.rep.Elem(); inner.Kind() == reflect.Slice && inner.Elem() == inner {
		// For a type T []T, yaegi would spread the element.
		return f.compute(t, s.rep, "append(%s, %s...)", f.simple(s), f.listOf(added, t, s.rep))
	}
	for i, v := range added {
		added[i] = f.simple(f.represent(v, elem, s.rep.Elem()))
	}
	return f.compute(t, s.rep, "append(%s, %s)", f.simple(s), list(added))
}

// largestAllocation is the most bytes that Go's runtime tries to allocate.
const largestAllocation = min(1<<48, math.MaxInt)

func (f *function) makeCall(t types.Type, sizes []value) value {
	rep := f.rep(t)
	if rep.Kind() == reflect.Chan && rep.ChanDir() != reflect.BothDir {
		both := types.NewChan(types.SendRecv, t.Underlying().(*types.Chan).Elem())
		return f.convert(f.makeCall(both, sizes), t)
	}
	if rep.Kind() == reflect.Map || len(sizes) == 0 {
		return f.compute(t, rep, "make(%s)", f.spell(rep))
	}
	for i, v := range sizes {
		sizes[i] = f.simple(f.convert(v, intType))
	}
	most := f.integer(largestAllocation / max(1, int(rep.Elem().Size())))
	if rep.Elem().Size() == 0 {
		most = f.integer(math.MaxInt)
	}
	chain := append(append([]value{f.integer(0)}, sizes...), most)
	for i, lesser := range chain[:len(chain)-1] {
		if inOrder(lesser, chain[i+1]) {
			continue
		}
		if wrong := f.compare(lesser, token.GTR, chain[i+1]).code; rep.Kind() == reflect.Chan {
			f.check(wrong, "FailError", f.text("makechan: size out of range"))
		} else {
			f.check(wrong, "FailMake", sizes[0], most)
		}
	}
	return f.compute(t, rep, "make(%s, %s)", f.spell(rep), list(sizes))
}

// extreme is min or max.
func (f *function) extreme(least bool, t types.Type, args []value) value {
	op, host := token.GTR, "Max"
	if least {
		op, host = token.LSS, "Min"
	}
	if is(t, types.IsFloat) { // Compiled code minds NaN and -0.
		wide := types.Typ[types.Float64]
		best := f.convert(args[0], wide)
		for _, v := range args[1:] {
			best = f.compute(wide, best.rep, "%s(%s, %s)", f.host(host), best, f.convert(v, wide))
		}
		return f.convert(best, t)
	}
	best := f.copied(f.convert(args[0], t))
	best.disposable, best.natural = false, false
	for _, v := range args[1:] {
		v, keep := f.simple(f.convert(v, t)), f.newLabel()
		f.branchCompare(v, op, best, false, keep)
		f.set(best, v.code)
		f.place(keep)
	}
	return best
}
