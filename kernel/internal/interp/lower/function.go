package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A context says what the syntax of one declaration means.
type context struct {
	info   *types.Info
	types  *substitution
	source *cell.Source // nil in a library's source
	title  string
	params []*types.Var

	vars        map[*types.Var]value
	evaluated   map[ast.Expr][]value
	boxedInTurn map[ast.Expr]bool
	labels      map[types.Object]*label
}

func newContext(info *types.Info, s *substitution, source *cell.Source, title string) *context {
	return &context{
		info: info, types: s, source: source, title: title,
		vars: map[*types.Var]value{}, evaluated: map[ast.Expr][]value{}, labels: map[types.Object]*label{},
		boxedInTurn: map[ast.Expr]bool{},
	}
}

// An origin is a place in a cell.
type origin struct {
	source *cell.Source
	pos    token.Pos
}

// A function is the lowering of one function's body.
type function struct {
	*unit
	*frame
	ctx   *context
	guard *Guard
	// routine is what the function declares, unless it is a literal or a template.
	routine *routine

	signature *types.Signature
	results   []value // nil while results can be returned without variables
	// own is the frame from which a return statement can return at once. From any
	// other it jumps to exit.
	own     *frame
	exit    *label
	defers  *flat.Var
	targets []target
	probed  *probedCall // nil but under %%watch
}

// newFunction starts to lower the node, which is nil for a cell's statements, into fn.
func (u *unit) newFunction(ctx *context, node ast.Node, fn *flat.Func) *function {
	f := &function{unit: u, frame: newFrame(fn), ctx: ctx, guard: u.newGuard()}
	if node != nil {
		f.visit(node)
		f.relyOn(node)
	}
	fn.Name, fn.Site, fn.Guard = ctx.title, f.here(), &f.guard.Guard
	return f
}

// relyOn makes the guard fail once what a function's syntax needs has changed.
func (f *function) relyOn(syntax ast.Node) {
	if source := f.ctx.source; source != nil {
		f.guard.Parts = append(f.guard.Parts, Part{f.ctx.title, source, f.cell.Needs(syntax)})
	}
}

// guarded reports whether the code can be outdated. A cell's statements cannot,
// as they run but once, and neither can the library.
func (f *function) guarded() bool { return len(f.guard.Parts) > 0 }

// hold records that the function's code depends on the routine's.
func (f *function) hold(r *routine) {
	if f.guarded() {
		f.cell.Hold(f.guard.Parts[0].Needs, r.object)
	}
}

// visit makes a node the place of sites and refusals.
func (f *function) visit(node ast.Node) { f.visitAt(node.Pos()) }

func (f *function) visitAt(pos token.Pos) {
	if f.ctx.source != nil && pos.IsValid() {
		f.source, f.pos = f.ctx.source, pos
	}
}

// here returns the current site. A library's source has none of its own.
func (f *function) here() *rt.Site { return f.siteHere(false) }

func (f *function) siteHere(recursive bool) *rt.Site {
	if f.ctx.source == nil {
		return nil
	}
	p := f.position()
	return f.intern(rt.Site{Func: f.ctx.title, Cell: p.Source.Name, Line: p.Line, Text: p.Text(), Recursive: recursive}, p)
}

// poll lets the host stop the code here.
func (f *function) poll() { f.emit(&flat.Poll{Site: f.here()}) }

// typeOf returns the type of an expression. Only nil stays untyped.
func (f *function) typeOf(e ast.Expr) types.Type {
	return types.Default(f.ctx.types.apply(f.ctx.info.TypeOf(e)))
}

// define lowers a function of the source.
func (f *function) define(syntax ast.Node, sig *types.Signature, body *ast.BlockStmt) {
	f.ctx.params = cell.Parameters(sig)
	for i, obj := range f.ctx.params {
		f.bind(obj, f.fn.Params[i])
	}
	if f.poll(); f.callCompiled() {
		return
	}
	f.probeEntry(syntax, sig)
	f.enter(sig, body, func() {
		f.probeBody(syntax)
		f.statements(body.List)
	})
}

// enter lowers a function's body, which write does given the means to return.
func (f *function) enter(sig *types.Signature, body ast.Node, write func()) {
	f.signature = f.ctx.types.apply(sig).(*types.Signature)
	hasDefers := contains(body, isNode[*ast.DeferStmt])
	if sig.Results().Len() > 0 && (sig.Results().At(0).Name() != "" || hasDefers || contains(body, f.isRangeOverFunc)) {
		for obj := range sig.Results().Variables() {
			f.results = append(f.results, f.declare(obj, true))
		}
	}
	f.fn.Gotos, f.own = contains(body, isGoto), f.frame
	run := func() {
		f.exit = f.newLabel()
		write()
		f.place(f.exit)
	}
	if hasDefers {
		f.withDefers(run)
	} else {
		run()
	}
	if f.results != nil || sig.Results().Len() == 0 {
		f.leaveFrame(f.probeReturn(token.NoPos, f.results)...)
	}
	f.fn.Body = f.body
}

// leaveFrame returns from the output's function.
func (f *function) leaveFrame(results ...value) { f.emit(&flat.Return{Values: exprs(results)}) }

func (f *function) returnStmt(s *ast.ReturnStmt) {
	values := f.operands(s.Results)
	for i, v := range values {
		values[i] = f.convert(v, f.signature.Results().At(i).Type())
	}
	if f.results == nil && f.frame == f.own {
		f.leaveFrame(f.probeReturn(s.Pos(), values)...)
		return
	}
	f.storeAll(f.results[:len(values)], values)
	if f.frame == f.own {
		f.leaveFrame(f.probeReturn(s.Pos(), f.results)...)
	} else {
		f.jump(f.exit)
	}
}

// nested returns a function of the output that is part of this one of the source,
// with what write emits as its body.
func (f *function) nested(rep reflect.Type, write func(params []value)) *flat.Func {
	outer, fn := f.frame, flat.NewFunc(rep)
	fn.Name, fn.Site, fn.Guard, fn.Gotos = outer.fn.Name, f.here(), outer.fn.Guard, outer.fn.Gotos
	f.frame = newFrame(fn)
	params := make([]value, len(fn.Params))
	for i, p := range fn.Params {
		p.Fixed = true
		params[i] = value{expr: p, rep: p.Rep, stability: fixed}
	}
	write(params)
	fn.Body, f.frame = f.body, outer
	return fn
}

func (f *function) literal(e *ast.FuncLit) value {
	ctx := *f.ctx
	ctx.params = nil
	ctx.title = strings.TrimPrefix(strings.TrimSuffix(ctx.title, ".func")+".func", ".")
	t := f.typeOf(e)
	inner := f.newFunction(&ctx, e, flat.NewFunc(f.rep(t)))
	inner.guard.late, inner.probed = !f.cell.Program, f.probed
	inner.define(e, f.ctx.info.TypeOf(e).(*types.Signature), e.Body)
	f.reportCaptures(e)
	return f.compute(t, &flat.Literal{Func: inner.fn})
}
