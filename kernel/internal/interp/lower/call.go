package lower

// Each call is a statement of its own, which leaves its results in temporaries.

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// A callee is what a call calls. It is either a routine or a function value.
type callee struct {
	routine *routine
	fn      value
	// library is the native function or method, if that is what fn is.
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

// kept returns the function as a value that may outlast the cell. It is the latest
// function at the time when the expression is evaluated, and then keeps that code.
func (c callee) kept(f *function) value {
	r := c.routine
	if r == nil || !f.lasts(r) || f.cell.Program {
		return c.value(f)
	}
	f.slot(r)
	return deref(compiledValue(r.object.Name(), r.asValue), c.signature)
}

// value returns the function, for other than a direct call.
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
	return operation(c.signature, &flat.Routine{Slot: f.slot(c.routine)})
}

// isNamedFunc reports whether e names a function that is not a method.
func (f *function) isNamedFunc(e ast.Expr) bool {
	fn, ok := f.ctx.info.Uses[cell.CalleeName(e)].(*types.Func)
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
	r := f.declared(obj, lists.Map(slices.Collect(f.ctx.info.Instances[name].TypeArgs.Types()), f.ctx.types.apply))
	if fn, ok := nativeInstance(r); ok {
		return callee{fn: fn, signature: r.signature}
	}
	return callee{routine: r, signature: r.signature}
}

// resolve evaluates what a call calls.
func (f *function) resolve(e ast.Expr) callee {
	if f.isNamedFunc(e) {
		return f.named(cell.CalleeName(e))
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

// prepare evaluates a call's function and arguments, the receiver first.
func (f *function) prepare(e *ast.CallExpr) (callee, []value) {
	f.noteTransient(e)
	f.orderArguments(e)
	f.hoist(append([]ast.Expr{e.Fun}, e.Args...)...)
	c := f.forOwnHeap(f.resolve(e.Fun), e.Args)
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
	f.checkRowNumber(e, c, args)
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
	if c.signature.Variadic() && !e.Ellipsis.IsValid() && f.callsDirectly(c.routine) {
		f.lendArguments(c.routine, args[len(args)-1])
	}
	return f.invoke(c, args)
}

// callsDirectly reports whether a call of r, which may be nil, always runs the code that r has now.
func (f *function) callsDirectly(r *routine) bool {
	return f.probed == nil && r != nil && r.here && (!f.guard.late || !f.lasts(r))
}

// lendArguments marks the slice just packed for a variadic function as transient, if the
// function cannot keep it.
func (f *function) lendArguments(r *routine, packed value) {
	if r.function == nil || len(f.body) == 0 {
		return
	}
	s, ok := f.body[len(f.body)-1].(*flat.Assign)
	if !ok || s.Dst != packed.expr {
		return
	}
	params := r.object.Signature().Params()
	reads := readFinder{cell: f.cell, info: r.info, body: r.function.Syntax.Body, lent: true}
	if list, ok := s.Src.(*flat.Composite); ok && reads.onlyReads(params.At(params.Len()-1)) {
		list.Transient = true
	}
}

// invoke makes a call.
func (f *function) invoke(c callee, args []value) []value {
	call := &flat.Call{Fn: c.value(f).expr, Args: exprs(args), Site: f.here()}
	if r := c.routine; f.callsDirectly(r) {
		f.hold(r)
		call.Fn = &flat.Routine{Slot: r.fn.Slots[0], Func: r.fn}
	}
	if c.routine != nil && c.routine == f.routine {
		call.Site = f.siteHere(true)
	}
	results := make([]value, c.rep().NumOut())
	for i := range results {
		temporary := f.scratch
		if c.rep().Out(i).Kind() == reflect.Func || len(f.targets) > 0 {
			temporary = f.dedicated
		}
		results[i] = temporary(c.rep().Out(i)).as(c.signature.Results().At(i).Type())
		call.Results = append(call.Results, results[i].asVar())
	}
	f.emit(call)
	f.probeCall(c, args)
	for i, v := range results {
		v.disposable = len(results) == 1
		results[i] = f.convert(v, v.typ)
	}
	return results
}
