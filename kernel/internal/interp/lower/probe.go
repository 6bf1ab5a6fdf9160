package lower

// A cell under %%watch is lowered a second time, with the functions that it can reach, and with
// calls of a probe.Recorder. That code fills the functions' slots only while the cell runs. It
// inlines none of them, and calls each through its slot.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/probe"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A probing is the part of a unit that knows what is watched.
type probing struct {
	*probe.Recorder
	hooks map[string]*flat.Const
	// own is the source of the watched cell.
	own *probe.Source
	// names holds what each function literal is assigned to.
	names map[*ast.FuncLit]string
}

// A probedCall is the part of a function that knows its call.
type probedCall struct {
	call value // a *probe.Call
	fn   *probe.Func
	end  token.Pos
	// variables holds the watched ones that it has declared or uses, in that order.
	variables []*types.Var
	// declares says that one has been declared since the last step.
	declares bool
	// place is what the present statement assigns to, and stored its address, if it is flat.
	place  ast.Expr
	stored value
}

// LowerWatched is [Linker.Lower] for a cell that has been lowered and linked. The program takes
// the place of the first for one run, which the recorder records.
func (l *Linker) LowerWatched(checked *cell.Unit, hooks Hooks, spec probe.Spec) (*Program, *probe.Recorder, error) {
	source := checked.Source
	own := excerpt(source, source.Line, source.Line+strings.Count(strings.TrimRight(source.Text, " \t\r\n"), "\n"))
	r := probe.NewRecorder(spec, l.runtime, own)
	hooks.Main = probedMain{hooks.Main, r}
	u := newUnit(l, checked, hooks)
	u.probing = &probing{Recorder: r, own: own, names: literalNames(checked.Info, checked.Syntax()), hooks: constantsOf(map[string]any{
		"Start": r.Start, "Enter": r.Enter, "Note": r.Note, "Leave": r.Leave, "Declare": r.Declare, "Use": r.Use,
		"Step": r.Step, "Declared": r.Declared, "Stored": r.Stored,
	})}
	for obj := range variablesOf(checked.Info) {
		if u.isWatched(obj) {
			u.usage[obj] |= addressed
		}
	}
	program, err := u.lower(checked.Reached())
	return program, r, err
}

// A probedMain lets the recorder follow main to its own goroutine.
type probedMain struct {
	MainHooks
	recorder *probe.Recorder
}

func (m probedMain) Run(body func()) { m.recorder.Delegate(m.MainHooks.Run, body) }

func excerpt(source *cell.Source, first, last int) *probe.Source {
	s := &probe.Source{Cell: source.Name, FirstLine: first}
	for line := first; line <= last; line++ {
		s.Lines = append(s.Lines, cell.Position{Source: source, Line: line}.Text())
	}
	return s
}

func (u *unit) isWatched(obj *types.Var) bool { return u.watchedBits(obj) != 0 }

// watchedBits has a bit for each of the names that stand for a variable, which may be nil, or for a field of it.
func (u *unit) watchedBits(obj *types.Var) (bits uint) {
	for i, name := range u.probing.Names {
		if _, ok := pathIn(obj, name); ok {
			bits |= 1 << i
		}
	}
	return bits
}

func (f *function) callProbe(hook string, args ...value) {
	f.emit(callOf(f.probing.hooks[hook], append([]value{f.probed.call}, args...)))
}

func pointerTo[T any](name string, v *T) value { return compiledValue(name, reflect.ValueOf(v)) }

// addressOf is [function.address] for a pointer that the program cannot get at.
func (f *function) addressOf(v value) value {
	v.root = nil
	return f.address(v)
}

// probeCell begins a cell's statements, with the watched variables of earlier cells, or of a program.
func (f *function) probeCell() {
	if f.probing == nil {
		return
	}
	f.probed = &probedCall{call: pointerTo("call", f.probing.Root), fn: &probe.Func{Source: f.probing.own}}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(f.probing.Variables()))) {
		if obj, ok := f.cell.Package.Scope().Lookup(name).(*types.Var); ok && (f.cell.Inherits(obj) || slices.Contains(f.cell.Globals, obj)) {
			f.probeVariable("Declare", obj)
		}
	}
	f.probed.declares = false
	f.emit(callOf(f.probing.hooks["Start"], nil))
}

// probeEntry begins a function: an *ast.FuncDecl, or an *ast.FuncLit, which has the probedCall around it so far.
func (f *function) probeEntry(syntax ast.Node, sig *types.Signature) {
	if f.probing == nil || f.ctx.source == nil {
		return
	}
	fn := &probe.Func{Name: f.ctx.title, Source: f.probing.own}
	if literal, ok := syntax.(*ast.FuncLit); ok {
		if fn.Source = f.probed.fn.Source; f.probing.names[literal] != "" {
			fn.Name = f.probing.names[literal]
		}
	} else if source := f.ctx.source; source != f.cell.Source {
		fn.Source = excerpt(source, source.Position(syntax.Pos()).Line, source.Position(syntax.End()).Line)
	}
	fn.Name = strings.NewReplacer("(*", "", ")", "").Replace(fn.Name)
	fn.IsTarget = isTarget(f.probing.At, fn.Name)
	call := f.local("call", reflect.TypeFor[*probe.Call](), false)
	f.probed = &probedCall{call: value{expr: call, rep: call.Rep, stability: variable}, fn: fn, end: syntax.End() - 1}
	enter := callOf(f.probing.hooks["Enter"], []value{pointerTo("function", fn)})
	enter.Results = []*flat.Var{call}
	f.emit(enter)
	for i, obj := range cell.Parameters(sig) {
		if f.probeVariable("Declare", obj); obj != sig.Recv() {
			fn.Params = append(fn.Params, f.note(obj, value{expr: f.fn.Params[i], rep: f.fn.Params[i].Rep}))
		}
	}
	for n := range ast.Preorder(syntax) {
		name, _ := n.(*ast.Ident)
		obj, _ := f.ctx.info.Uses[name].(*types.Var)
		if f.isWatched(obj) && !within(syntax, obj) && !slices.Contains(f.probed.variables, obj) {
			f.probeVariable("Use", obj)
		}
	}
}

// note gives the recorder a parameter or a result, if it is small.
func (f *function) note(obj *types.Var, v value) rt.Variable {
	noted := rt.Variable{Name: obj.Name()}
	if probe.IsBrief(v.rep) {
		noted.Type = f.outline(f.ctx.types.apply(obj.Type()))
		f.callProbe("Note", v)
	}
	return noted
}

// probeVariable gives the recorder a variable, if it is watched.
func (f *function) probeVariable(hook string, obj *types.Var) {
	if f.probed == nil || !f.isWatched(obj) {
		return
	}
	t := f.ctx.types.apply(obj.Type())
	v, isLocal := f.ctx.vars[obj]
	if d := f.cell.Decl(obj); d != nil {
		v = f.variable(d, t)
	} else if !isLocal {
		return
	}
	for i, name := range f.probing.Names {
		if path, ok := pathIn(obj, name); ok {
			f.callProbe(hook, pointerTo("variable", &probe.Variable{Name: i, Type: f.outline(t), Path: path}), f.addressOf(v))
		}
	}
	if f.probed.declares = f.probed.declares || hook == "Declare"; !slices.Contains(f.probed.variables, obj) {
		f.probed.variables = append(f.probed.variables, obj)
	}
}

func (f *function) lineAt(pos token.Pos) *probe.Line {
	source := f.probed.fn.Source
	return &probe.Line{Index: min(max(f.ctx.source.Position(pos).Line-source.FirstLine, 0), len(source.Lines)-1)}
}

// step has the recorder look, by the named hook. Under --at it needs only to hear of new variables.
func (f *function) step(hook string, at *probe.Line, args ...value) {
	if f.probed.declares || f.probing.At == "" && hook != "Declared" {
		f.callProbe(hook, append([]value{pointerTo("line", at)}, args...)...)
	}
	f.probed.declares = false
}

// probeDeclared follows what may have declared a variable, other than a statement of its own.
func (f *function) probeDeclared(at token.Pos) {
	if f.probed != nil {
		f.step("Declared", f.lineAt(at))
	}
}

// probeBody goes before a function's statements. Those of main follow the putting back of its variables.
func (f *function) probeBody(syntax ast.Node) {
	if f.probed != nil && f.ctx.title == "main" {
		f.step("Step", f.lineAt(syntax.Pos()))
	}
	f.probeDeclared(syntax.Pos())
}

// probeAssigned follows a range clause or a program's initializer, which assigns to some old places.
func (f *function) probeAssigned(at token.Pos, places int) {
	if f.probed != nil && places > 0 {
		f.step("Step", f.lineAt(at))
	}
	f.probeDeclared(at)
}

// probeCall follows a call of code that has no probes, if that could change anything.
func (f *function) probeCall(c callee, args []value) {
	if f.probed == nil || c.routine != nil && c.routine.function != nil && c.routine.function.Source != nil && !f.isCompiled(c.routine) {
		return
	}
	if c.library != nil && c.library.Pkg() != nil && strings.Contains(c.library.Pkg().Path(), ".") {
		f.probing.CallsPackages = true
	}
	mayChange := func(arg value) bool {
		return arg.rep == nil || !probe.IsFlat(arg.rep) && arg.rep.Kind() != reflect.String
	}
	if f.probing.At == "" && (c.library == nil || slices.ContainsFunc(args, mayChange)) {
		f.callProbe("Step", pointerTo("line", f.lineAt(f.pos)))
	}
}

// probeReturn ends a call, and returns its results, which it has evaluated.
func (f *function) probeReturn(at token.Pos, results []value) []value {
	if f.probed == nil {
		return results
	}
	results = slices.Clone(results)
	f.probed.fn.Results = nil
	for i, v := range results {
		if results[i] = f.simple(v); f.probed.fn.IsTarget {
			f.probed.fn.Results = append(f.probed.fn.Results, f.note(f.signature.Results().At(i), results[i]))
		}
	}
	if !at.IsValid() {
		at = f.probed.end
	}
	if slices.ContainsFunc(f.probed.variables, func(obj *types.Var) bool { return obj.Kind() == types.ResultVar }) {
		f.step("Step", f.lineAt(at))
	}
	if f.probed.fn.Name != "" {
		f.callProbe("Leave", pointerTo("line", f.lineAt(at)))
	}
	return results
}

// probeBefore goes before a statement. A name whose variable was hidden by another stands for it again.
func (f *function) probeBefore(s ast.Stmt) {
	if f.probed == nil {
		return
	}
	inScope := func(obj *types.Var) bool {
		return f.cell.Decl(obj) != nil || obj.Parent() != nil && obj.Parent().Contains(s.Pos())
	}
	variables := f.probed.variables
	for i, obj := range variables {
		sameName := func(other *types.Var) bool { return other.Name() == obj.Name() }
		hides := func(other *types.Var) bool { return sameName(other) && inScope(other) }
		if later := variables[i+1:]; inScope(obj) && slices.ContainsFunc(later, sameName) && !slices.ContainsFunc(later, hides) {
			f.probeVariable("Use", obj)
		}
	}
	if f.probed.place = nil; len(assignedBy(s)) == 1 && f.probing.At == "" && !f.isUnseen(assignedBy(s)[0]) {
		f.probed.place = assignedBy(s)[0]
	}
}

func assignedBy(s ast.Stmt) []ast.Expr {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return s.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{s.X}
	}
	return nil
}

// isUnseen reports whether a place is a new local variable, or in one that nothing can point to.
func (f *function) isUnseen(place ast.Expr) bool {
	if obj := f.defined(place); obj != nil || isBlank(place) {
		return obj == nil || f.cell.Decl(obj) == nil
	}
	obj := rootVariable(f.ctx.info, place)
	if obj == nil || !cell.IsOwn(obj) || f.cell.Decl(obj) != nil || f.usage[obj]&addressed != 0 {
		return false
	}
	return isNode[*ast.Ident](place) || probe.IsFlat(f.rep(f.ctx.types.apply(obj.Type())))
}

// target evaluates a place, and the value to store there, which it does first. The address of
// a flat place is kept for the recorder, which then need not compare all of a large array.
func (f *function) target(e ast.Expr, v value) (place, stored value) {
	if place = f.expr(e); f.probed == nil || f.probed.place != e || !probe.IsFlat(place.rep) {
		return place, v
	}
	v = f.pinned(v)
	f.probed.stored = f.pinned(f.addressOf(place))
	if isLocal(place.expr, nil) {
		return place, v
	}
	return deref(f.probed.stored, place.typ), v
}

// probeAfter follows a statement.
func (f *function) probeAfter(s ast.Stmt) {
	if f.probed == nil {
		return
	}
	stored, places := f.probed.stored, assignedBy(s)
	f.probed.place, f.probed.stored = nil, value{}
	at := f.lineAt(s.Pos())
	for _, place := range places {
		at.Assigns |= f.watchedBits(f.outermostVariable(place))
		if entry, ok := place.(*ast.IndexExpr); ok && len(places) == 1 && isNode[*ast.Ident](entry.X) {
			at.AssignsEntry = true
		}
	}
	switch s.(type) {
	case *ast.AssignStmt, *ast.IncDecStmt, *ast.DeclStmt, *ast.ExprStmt:
	case *ast.SelectStmt:
		f.step("Step", at)
		return
	default:
		return
	}
	switch {
	case contains(s, f.writesMemory):
		f.step("Step", at)
	case !stored.isNil():
		f.step("Stored", at, stored)
	case slices.ContainsFunc(places, func(place ast.Expr) bool { return !f.isUnseen(place) }):
		f.step("Step", at)
	default:
		f.step("Declared", at)
	}
}

// writesMemory reports whether a node calls a built-in function that may.
func (f *function) writesMemory(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && slices.Contains([]string{"append", "copy", "clear", "delete"}, f.builtinName(call))
}

// outermostVariable returns the variable that a place is reached from, or nil.
func (f *function) outermostVariable(place ast.Expr) *types.Var {
	switch e := ast.Unparen(place).(type) {
	case *ast.Ident:
		obj, _ := f.ctx.info.ObjectOf(e).(*types.Var)
		return obj
	case *ast.IndexExpr:
		return f.outermostVariable(e.X)
	case *ast.SelectorExpr:
		return f.outermostVariable(e.X)
	case *ast.StarExpr:
		return f.outermostVariable(e.X)
	}
	return nil
}
