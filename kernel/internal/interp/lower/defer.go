package lower

import (
	"go/ast"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// withDefers lowers the body of a function that has defer statements.
func (f *function) withDefers(write func()) {
	outer := f.frame
	f.frame = newFrame(f.fn)
	f.defers = &flat.Var{Name: "defers", Rep: reflect.TypeFor[*rt.Defers](), Owner: f.fn, Fixed: true}
	write()
	f.leaveFrame()
	outer.emit(&flat.Protect{Defers: f.defers, Body: f.body})
	f.frame = outer
}

func (f *function) recoverCall() value {
	result := f.temp(anyType)
	f.emit(&flat.Recover{Value: result.asVar()})
	return result
}

func (f *function) deferStmt(s *ast.DeferStmt) {
	call, mayRecover := f.laterCall(s.Call)
	f.visit(s)
	call.Site = f.here()
	f.emit(&flat.Defer{Call: call, Defers: f.defers, MayRecover: mayRecover})
}

func (f *function) goStmt(s *ast.GoStmt) {
	call, _ := f.laterCall(s.Call)
	f.visit(s)
	call.Site = f.here()
	f.emit(&flat.Go{Call: call})
}

// laterCall returns a call that is made later, and whether its function might
// call recover.
func (f *function) laterCall(e *ast.CallExpr) (call *flat.Call, mayRecover bool) {
	if name := f.builtinName(e); name != "" {
		return f.laterBuiltin(name, e), false
	}
	c, args := f.prepare(e)
	if literal, ok := ast.Unparen(e.Fun).(*ast.FuncLit); ok {
		mayRecover = contains(literal.Body, cell.MayBeRecover)
	} else {
		mayRecover = c.library == nil
	}
	return &flat.Call{Fn: c.value(f).expr, Args: exprs(args)}, mayRecover
}

// laterBuiltin is laterCall for a built-in function, which it wraps in one of its own.
func (f *function) laterBuiltin(name string, e *ast.CallExpr) *flat.Call {
	if name == "recover" {
		refuse("deferring recover itself", "call it in a deferred function: defer func() { recover() }()")
	}
	args := f.operands(e.Args)
	f.visit(e)
	var reps []reflect.Type
	for i, v := range args {
		if v.isNil() {
			args[i] = f.convert(v, anyType)
		}
		reps = append(reps, args[i].rep)
	}
	wrapper := f.nested(reflect.FuncOf(reps, nil, false), func(params []value) {
		for i := range params {
			params[i].typ = args[i].typ
		}
		if !f.builtinStatement(name, params) {
			f.copyCall(params[0], params[1])
		}
		f.leaveFrame()
	})
	return &flat.Call{Fn: f.compute(nil, &flat.Literal{Func: wrapper}).expr, Args: exprs(args)}
}
