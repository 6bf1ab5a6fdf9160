package lower

// yaegi does not zero named results, and lets them alias the caller's variables;
// it shares one loop variable among all turns. Here results are plain locals,
// and a variable that may outlive its turn of a loop is made anew in each.

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/rt"
)

// A context says what the syntax of one declaration means.
type context struct {
	info   *types.Info
	types  *substitution
	source *cell.Source // nil in a library's source
	title  string
	// caller is the site that the declaration is being inlined at, if it is.
	caller *rt.Site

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

// A function is the rewriting of one function's body.
type function struct {
	*unit
	*frame
	ctx   *context
	guard *Guard
	// routine is what the function declares, unless it is a literal or inlined.
	routine *routine

	// late is set in code that cannot be compiled again, and so must find its
	// callees through their variables.
	late bool
	// jumps is set if there is a goto, so that any code may be in a loop.
	jumps bool

	signature *types.Signature
	results   []value // nil while results can be returned without variables
	exit      *label
	defers    string
	targets   []target
}

// newFunction starts a function whose guard needs what the node does.
func (u *unit) newFunction(ctx *context, node ast.Node) *function {
	f := &function{unit: u, frame: u.newFrame(), ctx: ctx, guard: u.newGuard()}
	if node != nil {
		f.visit(node)
		f.relyOn(node)
	}
	return f
}

// relyOn makes the guard fail once what a function's syntax needs has changed.
func (f *function) relyOn(syntax ast.Node) {
	if source := f.ctx.source; source != nil {
		f.guard.Parts = append(f.guard.Parts, Part{f.ctx.title, source.Name, f.cell.Needs(syntax)})
	}
}

// guarded reports whether the code can be outdated. A cell's statements cannot,
// as they run but once, and neither can the library.
func (f *function) guarded() bool { return len(f.guard.Parts) > 0 }

// visit makes a node the place of sites and refusals.
func (f *function) visit(node ast.Node) { f.visitAt(node.Pos()) }

func (f *function) visitAt(pos token.Pos) {
	if f.ctx.source != nil && pos.IsValid() {
		f.source, f.pos = f.ctx.source, pos
	}
}

// here returns the current site. A library's source has none of its own.
func (f *function) here() (name string, site *rt.Site) {
	switch {
	case f.ctx.source != nil:
		p := f.position()
		return f.exportSite(rt.Site{Func: f.ctx.title, Cell: p.Source.Name, Line: p.Line, Text: p.Text(), Caller: f.ctx.caller})
	case f.ctx.caller != nil:
		return f.exportSite(*f.ctx.caller)
	}
	return f.noSite(), nil
}

func (f *function) site() string {
	name, _ := f.here()
	return name
}

// mayPanic comes before a statement in which compiled code may panic or call back.
func (f *function) mayPanic() {
	if _, site := f.here(); site != nil {
		f.calls = true
		f.trace(site)
	}
}

// check fails, by the named function of support, if a condition holds.
func (f *function) check(condition, failure string, args ...value) {
	f.failIf(condition, fmt.Sprintf("%s(%s)", f.host(failure), list(append([]value{{code: f.site()}}, args...))))
}

// poll lets the host stop the code here.
func (f *function) poll() {
	f.failIf(f.guard.flag, fmt.Sprintf("%s(%s, %s)", f.host("Poll"), f.guard.symbol, f.site()))
}

// hold records that the function's code depends on the routine's.
func (f *function) hold(r *routine) {
	if f.guarded() {
		f.cell.Hold(f.guard.Parts[0].Needs, r.object)
	}
}

// typeOf returns the type of an expression. Only nil stays untyped.
func (f *function) typeOf(e ast.Expr) types.Type {
	return types.Default(f.ctx.types.apply(f.ctx.info.TypeOf(e)))
}

// declare makes a variable, and reports whether it is sure to start at zero.
func (f *function) declare(obj *types.Var) (v value, zeroed bool) {
	t := f.ctx.types.apply(obj.Type())
	if d := f.cell.Decl(obj); d != nil {
		return f.variable(d, t), false
	}
	v = value{typ: t, rep: f.rep(t), form: f.formOf(obj)}
	repeats := f.loops > 0 || f.jumps
	if repeats && f.escapes(obj) {
		v.code, zeroed = f.name(obj.Name()), true
		f.emit("var %s %s", v, f.spell(v.rep))
	} else {
		v.code, zeroed = f.local(obj.Name(), v.rep), !repeats
	}
	f.ctx.vars[obj] = v
	return v, zeroed
}

func (f *function) escapes(obj *types.Var) bool { return f.usage[obj]&(addressed|captured) != 0 }

func (f *function) formOf(obj *types.Var) form {
	if f.usage[obj]&(assigned|addressed) != 0 || obj.Kind() == types.ResultVar {
		return variable
	}
	return fixed
}

// declareZero makes a variable with no initial value.
func (f *function) declareZero(obj *types.Var) value {
	v, zeroed := f.declare(obj)
	if !zeroed {
		f.store(v, f.zero(v.typ, v.rep))
	}
	return v
}

// parameters returns a signature's receiver and parameters.
func parameters(sig *types.Signature) []*types.Var {
	params := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		return append([]*types.Var{sig.Recv()}, params...)
	}
	return params
}

// header returns a function's signature in the output, and its parameters.
func (f *function) header(rep reflect.Type) (code string, params []value) {
	var in, out []string
	for t := range rep.Ins() {
		param := value{code: f.name("p"), rep: t, form: variable}
		if len(in) == rep.NumIn()-1 && rep.IsVariadic() {
			in = append(in, param.code+" ..."+f.spell(t.Elem()))
			slice := f.local("p", t) // yaegi mistakes a variadic parameter for an element
			f.emit("%s = %s", slice, param)
			param.code = slice
		} else {
			in = append(in, param.code+" "+f.spell(t))
		}
		params = append(params, param)
	}
	for t := range rep.Outs() {
		out = append(out, f.spell(t))
	}
	code = "(" + strings.Join(in, ", ") + ") "
	if len(out) > 0 {
		code += "(" + strings.Join(out, ", ") + ") "
	}
	return code, params
}

// definition returns the signature and the body of a function of the source.
func (f *function) definition(sig *types.Signature, rep reflect.Type, body *ast.BlockStmt) string {
	header, params := f.header(rep)
	for i, obj := range parameters(sig) {
		params[i].typ, params[i].form = f.ctx.types.apply(obj.Type()), f.formOf(obj)
		f.ctx.vars[obj] = params[i]
	}
	f.poll()
	f.enter(sig, body, func() {
		f.findLabels(body.List)
		for _, s := range body.List {
			if !f.calls && !f.jumps {
				f.tracedFrom = len(f.lines)
			}
			f.statement(s)
		}
	})
	return header + f.body()
}

// enter writes a function's body, which write does given the means to return.
func (f *function) enter(sig *types.Signature, body ast.Node, write func()) {
	f.signature = f.ctx.types.apply(sig).(*types.Signature)
	hasDefers := contains(body, isDefer)
	if sig.Results().Len() > 0 && (sig.Results().At(0).Name() != "" || hasDefers || contains(body, f.isRangeOverFunc)) {
		for obj := range sig.Results().Variables() {
			f.results = append(f.results, f.declareZero(obj))
		}
	}
	f.jumps = contains(body, isGoto)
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
		f.leaveFrame(f.results...)
	}
}

// leaveFrame returns from the output's function.
func (f *function) leaveFrame(results ...value) {
	names := slices.Clone(results)
	for i, v := range results {
		if len(results) > 1 || v.form >= unary { // yaegi computes some results in the place of others
			names[i] = f.simple(v)
		}
	}
	f.trace(nil)
	f.emit("return %s", list(names))
	f.known = facts{}
}

func (f *function) returnStmt(s *ast.ReturnStmt) {
	var values []value
	if len(s.Results) > 0 {
		values = f.operands(s.Results)
	}
	for i, v := range values {
		values[i] = f.convert(v, f.signature.Results().At(i).Type())
	}
	if f.results == nil && len(values) > 0 {
		f.leaveFrame(values...)
		return
	}
	f.storeAll(f.results[:len(values)], values)
	f.jump(f.exit)
}

// closure returns a function of the output that shares this one's variables.
func (f *function) closure(t types.Type, rep reflect.Type, definition string) value {
	if f.loops == 0 && !f.jumps {
		return f.compute(t, rep, "func%s", definition)
	}
	// When a closure returns, yaegi puts back what its literal's place held
	// before. In a loop that can be the place of the next, so each gets its own.
	return f.compute(t, rep, "func() %[1]s {\nvar made %[1]s\nmade = func%[2]s\nreturn made\n}()", f.spell(rep), definition)
}

// nested returns a closure that is part of this function, with write as its body.
func (f *function) nested(rep reflect.Type, write func(params []value)) value {
	outer := f.frame
	f.frame = f.newFrame()
	f.known = outer.known
	header, params := f.header(rep)
	write(params)
	definition := header + f.body()
	f.frame = outer
	return f.closure(nil, rep, definition)
}

func (f *function) literal(e *ast.FuncLit) value {
	ctx := *f.ctx
	ctx.title = strings.TrimPrefix(strings.TrimSuffix(ctx.title, ".func")+".func", ".")
	inner := f.newFunction(&ctx, e)
	inner.late = !f.cell.Program
	t := f.typeOf(e)
	return f.closure(t, f.rep(t), inner.definition(f.ctx.info.TypeOf(e).(*types.Signature), f.rep(t), e.Body))
}
