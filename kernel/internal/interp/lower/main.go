package lower

// Each run of main starts from the variables as its first did. The host sees to that, and
// the code written here tells it what it cannot see for itself.

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/snapshot"
)

// MainHooks are how code reports what bears on the runs of main.
type MainHooks interface {
	// Run is given main's body, in place of each call of it.
	Run(body func())
	// Assigned gets a pointer to a place of [cell.Unit.Assigned], AssignedEntry such a place
	// that is in a map, and Changed the variables of [cell.Unit.Changes].
	Assigned(pointer any)
	AssignedEntry(m, key any)
	Changed([]*cell.Variable)
	// Held gets what a new function value can change: a pointer to a variable that it
	// captures, or a value that it shares memory through. It is called only while the flag
	// that Watching points to is set.
	Held(value any)
	Watching() *bool
}

// callHook calls a function of the host, with the representations of some values.
func (f *function) callHook(name string, hook any, args ...value) {
	f.emit(callOf(&flat.Const{Value: reflect.ValueOf(hook), Name: name}, args))
}

// enterMain makes f, which is main, hand its body to the host. It returns the lowering of that body.
func (f *function) enterMain(syntax *ast.FuncDecl) *function {
	inner := f.newFunction(f.ctx, syntax, flat.NewFunc(f.fn.Type))
	f.callHook("main", f.hooks.Main.Run, f.compute(nil, &flat.Literal{Func: inner.fn}))
	f.leaveFrame()
	f.fn.Body = f.body
	return inner
}

// reportChanges follows one of the cell's own statements.
func (f *function) reportChanges(s ast.Stmt) {
	hooks := f.hooks.Main
	for _, place := range f.cell.Assigned[s] {
		if m, key, ok := f.mapOperands(place); ok {
			f.callHook("assignedEntry", hooks.AssignedEntry, m, key)
		} else {
			f.callHook("assigned", hooks.Assigned, f.address(f.expr(place)))
		}
	}
	if variables := f.cell.Changes[s]; variables != nil {
		f.callHook("changed", func() { hooks.Changed(variables) })
	}
}

// noteTransient notes the literals that a call is done with when it returns: one that is
// called, or given to a library's function that returns none.
func (f *function) noteTransient(e *ast.CallExpr) {
	f.transient[ast.Unparen(e.Fun)] = true
	fn, ok := f.ctx.info.Uses[cell.CalleeName(e.Fun)].(*types.Func)
	if !ok || cell.IsOwn(fn) || fn.Signature().Recv() != nil || cell.KeepsFunction(fn) {
		return
	}
	if lists.Any(fn.Signature().Results().Variables(), func(v *types.Var) bool { return !isType[*types.Basic](v.Type()) }) {
		return
	}
	for _, arg := range e.Args {
		f.transient[arg] = true
	}
}

// reportCaptures goes before the making of a function from a literal.
func (f *function) reportCaptures(e *ast.FuncLit) {
	if f.transient[e] {
		return
	}
	var captured []*types.Var
	var held []value
	for n := range ast.Preorder(e.Body) {
		id, _ := n.(*ast.Ident)
		obj, _ := f.ctx.info.Uses[id].(*types.Var)
		v, isLocal := f.ctx.vars[obj]
		if !isLocal || within(e, obj) || slices.Contains(captured, obj) {
			continue
		}
		if captured = append(captured, obj); v.stability == variable && v.rep.Kind() != reflect.Func {
			held = append(held, f.address(v))
		} else if snapshot.HasReferences(v.rep) {
			held = append(held, v)
		}
	}
	f.reportHeld(flat.HostPrefix+"captured", held)
}

func (f *function) reportHeld(name string, values []value) {
	if len(values) == 0 {
		return
	}
	skip := f.newLabel()
	f.jumpIf(deref(compiledValue("watching", reflect.ValueOf(f.hooks.Main.Watching())), boolType), false, skip)
	for _, v := range values {
		f.callHook(name, f.hooks.Main.Held, v)
	}
	f.place(skip)
}

// withoutNeedlessReports drops what reportCaptures has written of the variables that, since
// the inlining of literals, nothing captures.
func withoutNeedlessReports(body []flat.Stmt) (kept []flat.Stmt) {
	isCaptured := func(e flat.Expr) bool {
		v, ok := e.(*flat.Var)
		return ok && v.Captured
	}
	for i, s := range body {
		if !isReport(s) || lists.Any(flat.Walk(flat.Operands(s)...), isCaptured) {
			kept = append(kept, s)
		} else if _, isFirst := kept[len(kept)-1].(*flat.Jump); isFirst && !isReport(body[i+1]) {
			kept = kept[:len(kept)-1]
		}
	}
	return kept
}

func isReport(s flat.Stmt) bool {
	call, ok := s.(*flat.Call)
	return ok && flat.HostName(call) == "captured"
}
