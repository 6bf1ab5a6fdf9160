package lower

// yaegi reads the arguments of a deferred call when it makes the call, and a
// panic in one of its goroutines kills the process. Package rt keeps deferred
// calls and starts goroutines, with copies of their arguments.

import (
	"go/ast"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/rt"
)

// withDefers writes the body of a function that has defer statements.
func (f *function) withDefers(write func()) {
	entry := f.entry
	body := f.nested(reflect.TypeFor[func(*rt.Defers)](), func(params []value) {
		f.defers, f.entry = params[0].code, entry
		write()
		f.leaveFrame()
	})
	f.emit("%s(%s)", f.host("WithDefers"), body)
}

func (f *function) recoverCall() value {
	frames := 1
	if f.defers != "" {
		frames++
	}
	return f.compute(anyType, anyRep, "%s(%s)", f.host("Recover"), f.integer(frames))
}

func (f *function) deferStmt(s *ast.DeferStmt) {
	call, mayRecover := f.laterCall(s.Call)
	f.visit(s)
	f.emit("%s(%s, %s, %s, %s)", f.host("Defer"), f.site(), f.defers, f.boolean(mayRecover), call)
}

func (f *function) goStmt(s *ast.GoStmt) {
	call, _ := f.laterCall(s.Call)
	f.visit(s)
	f.emit("%s(%s, %s)", f.host("Go"), f.site(), call)
}

// laterCall evaluates a call that is made later. It returns the function and
// the pointers to its arguments, and whether the function might call recover.
func (f *function) laterCall(e *ast.CallExpr) (operands string, mayRecover bool) {
	if name := f.builtinName(e); name != "" {
		return f.laterBuiltin(name, e), false
	}
	c, args := f.prepare(e)
	codes := []string{f.simple(c.value(f)).code}
	for _, v := range args {
		codes = append(codes, f.byPointer(v))
	}
	if literal, ok := ast.Unparen(e.Fun).(*ast.FuncLit); ok {
		mayRecover = contains(literal.Body, func(n ast.Node) bool {
			call, ok := n.(*ast.CallExpr)
			return ok && f.builtinName(call) == "recover"
		})
	} else {
		mayRecover = c.library == nil
	}
	return strings.Join(codes, ", "), mayRecover
}

// laterBuiltin is laterCall for a built-in function, which it wraps in one of its own.
func (f *function) laterBuiltin(name string, e *ast.CallExpr) string {
	if name == "recover" {
		refuse("deferring recover itself", "call it in a deferred function: defer func() { recover() }()")
	}
	args := f.operands(e.Args)
	f.visit(e)
	var reps []reflect.Type
	codes := []string{""}
	for i, v := range args {
		if v.isNil() {
			args[i] = f.convert(v, anyType)
		}
		reps, codes = append(reps, args[i].rep), append(codes, f.byPointer(args[i]))
	}
	codes[0] = f.nested(reflect.FuncOf(reps, nil, false), func(params []value) {
		for i := range params {
			params[i].typ = args[i].typ
		}
		if !f.builtinStatement(name, params) {
			f.copyCall(params[0], params[1])
		}
		f.leaveFrame()
	}).code
	return strings.Join(codes, ", ")
}
