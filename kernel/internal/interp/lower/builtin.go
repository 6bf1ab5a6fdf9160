package lower

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
	"math"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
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
	given := e.Args
	if len(given) > 0 && f.ctx.info.Types[given[0]].IsType() {
		given = given[1:]
	}
	args := f.operands(given)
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
		f.callHost(nil, "Panic", f.site(), f.convert(args[0], anyType))
	case "print", "println":
		f.callHost(nil, "Print", f.boolean(name == "println"), f.pack(args, types.NewSlice(anyType), reflect.TypeFor[[]any]()))
	case "clear":
		f.callHost(nil, "Clear", args[0])
	case "close":
		f.callHost(f.here(), "Close", args[0])
	case "delete":
		f.emit(&flat.MapDelete{Map: args[0].expr, Key: f.mapKey(args[0], args[1]).expr})
	default:
		return false
	}
	return true
}

func (f *function) builtinValue(name string, e *ast.CallExpr, args []value) value {
	t := f.typeOf(e)
	switch name {
	case "len", "cap":
		if array, ok := pointee(args[0].typ).Underlying().(*types.Array); ok {
			f.discard(args[0])
			return f.copied(f.integer(int(array.Len())))
		}
		return operation(intType, &flat.Len{X: args[0].expr, Cap: name == "cap"})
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
		best := f.convert(args[0], t)
		for _, v := range args[1:] {
			best = operation(t, &flat.Builtin{Name: name, Args: []flat.Expr{best.expr, f.convert(v, t).expr}, Rep: best.rep})
		}
		return best
	case "recover":
		return f.recoverCall()
	case "complex", "real", "imag":
		return operation(t, &flat.Builtin{Name: name, Args: exprs(args), Rep: f.rep(t)})
	}
	refuse("the built-in function "+name, "do without it")
	return value{}
}

func (f *function) copyCall(to, from value) value {
	count := f.temp(intType)
	f.emit(&flat.Copy{Count: count.asVar(), To: to.expr, From: from.expr})
	return count
}

func (f *function) appendCall(t types.Type, args []value, spread bool) value {
	s, added := f.convert(args[0], t), args[1:]
	if len(added) == 0 {
		return s
	}
	for i, v := range added {
		switch {
		case !spread:
			added[i] = f.represent(v, t.Underlying().(*types.Slice).Elem(), s.rep.Elem())
		case v.isNil() || v.rep.Kind() != reflect.String:
			added[i] = f.convert(v, t)
		}
	}
	return f.compute(t, &flat.Append{X: s.expr, Elems: exprs(added), Spread: spread})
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
		for _, v := range sizes {
			f.discard(v)
		}
		return f.compute(t, &flat.Make{Rep: rep})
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
		if greater := chain[i+1]; lesser.known != nil && greater.known != nil && exact.Compare(lesser.known, token.LEQ, greater.known) {
			continue
		}
		if wrong := f.compare(lesser, token.GTR, chain[i+1]); rep.Kind() == reflect.Chan {
			f.check(wrong, "FailError", f.text("makechan: size out of range"))
		} else {
			f.check(wrong, "FailMake", sizes[0], most)
		}
	}
	return f.compute(t, &flat.Make{Rep: rep, Sizes: exprs(sizes)})
}
