package lower

// yaegi binds a method's receiver late, and mixes up the results of calls that
// are arguments of others. A method here is a function that takes its receiver
// first, and each call is a statement of its own.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
)

// A callee is what a call calls. It is either a routine or a function value.
type callee struct {
	routine *routine
	fn      value
	// library is the compiled function or method, if that is what fn is.
	library   *types.Func
	vetted    bool
	signature *types.Signature
	receiver  []value // none or one
}

func (c callee) rep() reflect.Type {
	if c.routine != nil {
		return c.routine.rep
	}
	return c.fn.rep
}

// value returns the function, for other than an ordinary call.
func (c callee) value(f *function) value {
	if c.routine == nil {
		if !c.vetted {
			f.vet(c.library, nil)
		}
		return c.fn
	}
	if c.routine.types != nil {
		f.hold(c.routine)
	}
	pointer := f.reference(c.routine)
	return deref(value{code: f.pointer(c.routine.object.Name(), pointer.Interface()), rep: pointer.Type(), form: constant}, c.signature)
}

// calleeName returns the name in f, pkg.f, x.f or f[T], or else nil.
func calleeName(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return calleeName(e.X)
	case *ast.IndexListExpr:
		return calleeName(e.X)
	}
	return nil
}

// isNamedFunc reports whether e names a function that is not a method.
func (f *function) isNamedFunc(e ast.Expr) bool {
	fn, ok := f.ctx.info.Uses[calleeName(e)].(*types.Func)
	return ok && fn.Signature().Recv() == nil && !f.isSelection(e)
}

func (f *function) isSelection(e ast.Expr) bool {
	selector, _ := ast.Unparen(e).(*ast.SelectorExpr)
	return f.ctx.info.Selections[selector] != nil
}

// named returns the function of a name.
func (f *function) named(name *ast.Ident) callee {
	obj := f.ctx.info.Uses[name].(*types.Func)
	if fn, ok := f.libraryFunc(obj); ok {
		return callee{fn: fn, library: obj, signature: obj.Signature()}
	}
	if !cell.IsOwn(obj) {
		f.vet(obj, []value{})
	}
	r := f.declared(obj, f.ctx.types.all(slices.Collect(f.ctx.info.Instances[name].TypeArgs.Types())))
	return callee{routine: r, signature: r.signature}
}

// resolve evaluates what a call calls.
func (f *function) resolve(e ast.Expr) callee {
	if f.isNamedFunc(e) {
		return f.named(calleeName(e))
	}
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		if s := f.ctx.info.Selections[selector]; s != nil && s.Kind() == types.MethodVal {
			receiver := f.expr(selector.X)
			f.visit(selector.Sel)
			return f.method(receiver, s.Obj())
		}
	}
	fn := f.expr(e)
	return callee{fn: fn, signature: fn.typ.Underlying().(*types.Signature)}
}

// method finds a method of v, and the part of v that is its receiver.
func (f *function) method(v value, selected types.Object) callee {
	obj, index, _ := types.LookupFieldOrMethod(v.typ, true, selected.Pkg(), selected.Name())
	m := obj.(*types.Func)
	path, _ := receiverPath(v.typ, index)
	for _, i := range path {
		if isPointer(v.typ) {
			v = f.indirect(v)
		}
		s := v.typ.Underlying().(*types.Struct)
		v = f.field(v, fieldName(s, i), s.Field(i).Type())
	}
	c := callee{signature: m.Signature()}
	switch base := pointee(v.typ); {
	case types.IsInterface(v.typ):
		v = f.simple(v)
		f.checkNotNil(v, "FailNil")
		c.fn = f.dispatcher(v.rep, m)
	case compiled(base) != nil:
		fn := f.libraryMethod(base, m)
		c.library = m
		c.fn = value{code: f.once(methodOf{f.rep(base), m}, func() string { return f.export(m.Name(), fn) }), rep: fn.Type(), form: constant}
	default:
		c.routine = f.declared(m, typeArguments(base))
	}
	switch wantPointer := c.rep().In(0).Kind() == reflect.Pointer; {
	case wantPointer && !isPointer(v.typ):
		v = f.address(v)
	case !wantPointer && isPointer(v.typ):
		v = f.indirect(v)
	}
	c.receiver = []value{v}
	return c
}

type methodOf struct {
	receiver reflect.Type
	method   *types.Func
}

// dispatcher returns a function that calls a method of an interface's content.
func (f *function) dispatcher(iface reflect.Type, m *types.Func) value {
	rep, name := f.funcRep(iface, m.Signature()), m.Name()
	if declared, ok := iface.MethodByName(name); ok {
		in := append([]reflect.Type{iface}, slices.Collect(declared.Type.Ins())...)
		rep = reflect.FuncOf(in, slices.Collect(declared.Type.Outs()), declared.Type.IsVariadic())
	}
	code := f.once(methodOf{rep, m}, func() string {
		return f.export(name, reflect.MakeFunc(rep, func(args []reflect.Value) []reflect.Value {
			return dyn.Call(args[0].Interface(), name, args[1:])
		}))
	})
	return value{code: code, rep: rep, form: constant}
}

// prepare evaluates a call's function and arguments, the receiver first.
func (f *function) prepare(e *ast.CallExpr) (callee, []value) {
	f.orderArguments(e)
	f.hoist(append([]ast.Expr{e.Fun}, e.Args...)...)
	c := f.resolve(e.Fun)
	given := f.operands(e.Args)
	f.visitAt(e.Lparen)
	f.vet(c.library, append([]value{}, given...))
	params, rep := c.signature.Params(), c.rep()
	args := slices.Clone(c.receiver)
	for i := range params.Len() {
		t, in := params.At(i).Type(), rep.In(len(args))
		if c.signature.Variadic() && i == params.Len()-1 && !e.Ellipsis.IsValid() {
			args = append(args, f.pack(given[i:], t, in))
		} else {
			args = append(args, f.represent(given[i], t, in))
		}
	}
	c.vetted = true
	return c, args
}

func (f *function) call(e *ast.CallExpr) []value {
	if f.ctx.info.Types[e.Fun].IsType() {
		x := f.evaluate(e.Args[0])
		f.visit(e)
		return []value{f.convert(x, f.typeOf(e.Fun))}
	}
	if name := f.builtinName(e); name != "" {
		return f.builtin(name, e)
	}
	c, args := f.prepare(e)
	if f.canInline(c.routine) {
		return f.inline(c.routine, args)
	}
	return f.invoke(c, args)
}

// invoke makes a call.
func (f *function) invoke(c callee, args []value) []value {
	r := c.routine
	direct := r != nil && r.directly() && (!f.late || !f.lasts(r))
	mark := len(f.inUse)
	var floats []value
	for i, v := range args {
		if direct && holdsFloat(v.rep) && v.form != constant {
			args[i] = f.simple(v)
			floats = append(floats, args[i])
		} else if v.form < unary {
			args[i] = f.economical(v)
		}
	}
	f.release(mark) // A result can take an argument's place.
	results := make([]value, c.rep().NumOut())
	for i := range results {
		results[i] = f.scratch(c.rep().Out(i)).as(c.signature.Results().At(i).Type())
	}
	f.mayPanic()
	indirect, end := f.newLabel(), f.newLabel()
	if !direct {
		f.emitCall(results, c.value(f).operand(postfix), c.rep(), args)
	} else {
		f.require(r)
		f.hold(r)
		for _, v := range floats {
			f.branchCompare(v, token.EQL, f.zeroOf(v), true, indirect)
		}
		f.emitCall(results, r.name, c.rep(), args)
	}
	if floats != nil {
		f.jump(end)
		f.place(indirect)
		f.emitCall(results, f.wrapper(r), c.rep(), args)
		f.place(end)
	}
	for i, v := range results {
		v.disposable = len(results) == 1
		results[i] = f.convert(v, v.typ)
	}
	return results
}

func (f *function) emitCall(results []value, fn string, rep reflect.Type, args []value) {
	code := fn + "(" + list(args)
	if rep.IsVariadic() {
		code += "..."
	}
	switch code += ")"; {
	case len(results) == 0:
		f.emit("%s", code)
	case len(results) > 1:
		f.emit("%s = %s", list(results), code)
	case rep.Out(0).Kind() == reflect.Func:
		f.set(results[0], "("+code+")") // or yaegi puts the result in the variable's place
	default:
		f.set(results[0], code)
	}
}

// methodValue returns x.m, bound to x as it is now.
func (f *function) methodValue(e *ast.SelectorExpr) value {
	c := f.resolve(e)
	bound := f.temp(f.typeOf(e))
	f.emit("%s(&%s, %s, %s)", f.host("BindReceiver"), bound, c.value(f), f.byPointer(c.receiver[0]))
	return bound
}

// methodExpression returns T.m.
func (f *function) methodExpression(e *ast.SelectorExpr) value {
	t, selected := f.typeOf(e), f.ctx.info.Selections[e].Obj()
	receiver := f.typeOf(e.X)
	obj, index, _ := types.LookupFieldOrMethod(receiver, true, selected.Pkg(), selected.Name())
	m := obj.(*types.Func)
	if len(index) == 1 && cell.IsOwn(m) && !types.IsInterface(receiver) && isPointer(receiver) == isPointer(m.Signature().Recv().Type()) {
		return callee{routine: f.declared(m, typeArguments(pointee(receiver)))}.value(f).as(t)
	}
	late := f.late
	defer func() { f.late = late }()
	f.late = true
	return f.nested(f.rep(t), func(params []value) {
		c := f.method(params[0].as(receiver), selected)
		f.leaveFrame(f.invoke(c, append(c.receiver, params[1:]...))...)
	}).as(t)
}
