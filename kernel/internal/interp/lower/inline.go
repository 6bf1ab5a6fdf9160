package lower

// A call costs more than a few operations do. One to a small function is replaced by its body.

import (
	"go/ast"
	"go/types"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

func (f *function) mayInline(r *routine) bool {
	return f.probed == nil && r != nil && r.function != nil && r.function.Small && (!f.late || !f.lasts(r))
}

// canInline reports whether a call of r is inlined. That of an iterator is so only in a range clause.
func (f *function) canInline(r *routine) bool {
	return f.mayInline(r) && cell.IteratorOf(r.info, r.function.Syntax) == nil
}

// inlined returns the lowering of a routine's body within this function.
func (f *function) inlined(r *routine) *function {
	f.hold(r)
	inner := &function{unit: f.unit, frame: f.frame, ctx: f.contextOf(r), guard: f.guard, late: f.late, signature: r.signature}
	if f.guarded() {
		inner.relyOn(r.function.Syntax)
	}
	inner.ctx.caller, inner.ctx.params = f.here(), cell.Parameters(r.object.Signature())
	return inner
}

// enterInline is inlined, with the parameters bound.
func (f *function) enterInline(r *routine, args []value) *function {
	inner := f.inlined(r)
	for i, obj := range inner.ctx.params {
		arg := args[i].as(r.types.apply(obj.Type()))
		if inner.stabilityOf(obj) != fixed {
			inner.store(inner.declare(obj, false), arg)
			continue
		}
		// To the function a parameter is no constant: it may be a divisor of 0.
		if arg.known != nil {
			arg = f.copied(arg)
		}
		// The function cannot assign to a private variable of its caller.
		arg = f.atLeast(private, arg)
		arg.disposable, arg.stability = false, max(arg.stability, temporary)
		inner.ctx.vars[obj] = arg
	}
	return inner
}

func (f *function) inline(r *routine, args []value) []value {
	defer f.visitAt(f.pos)
	results := lists.Of(r.signature.Results().Len(), func(i int) value { return f.temp(r.signature.Results().At(i).Type()) })
	defer f.release(len(f.inUse))
	inner := f.enterInline(r, args)
	inner.results, inner.exit = results, f.newLabel()
	declared := r.object.Signature().Results()
	named := declared.Len() > 0 && declared.At(0).Name() != ""
	if named {
		inner.results = nil
		for obj := range declared.Variables() {
			inner.results = append(inner.results, inner.declare(obj, true))
		}
	}
	inner.statements(r.function.Syntax.Body.List)
	f.place(inner.exit)
	if named {
		f.storeAll(results, inner.results)
	}
	if len(results) == 1 && inner.exit.jumps == 0 {
		results[0].disposable = true
	}
	return results
}

// inlineBranch is branch for a call to a function that only returns a condition.
// It reports whether e is one.
func (f *function) inlineBranch(e *ast.CallExpr, when bool, to *label) bool {
	obj, ok := f.ctx.info.Uses[cell.CalleeName(e.Fun)].(*types.Func)
	if !ok || f.late || f.probed != nil {
		return false
	}
	function := f.cell.Function(obj)
	if function == nil || !function.Small || len(function.Syntax.Body.List) != 1 || obj.Signature().Results().At(0).Name() != "" {
		return false
	}
	only, ok := function.Syntax.Body.List[0].(*ast.ReturnStmt)
	if !ok {
		return false
	}
	c, args := f.prepare(e)
	if c.routine == nil { // a method expression
		f.jumpIf(f.invoke(c, args)[0], when, to)
		return true
	}
	defer f.visitAt(f.pos)
	f.enterInline(c.routine, args).branch(only.Results[0], when, to)
	return true
}
