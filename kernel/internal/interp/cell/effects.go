package cell

// This file works out which variables some code may write to: by assignment, through
// an alias such as a row of a grid, or in a function that it passes them to. It takes
// the result of a library's function to share no memory with the arguments.

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A root is where written memory is reached from: a variable of the notebook, or a
// parameter or the results of one of its functions.
type root struct {
	name      string // of the variable or the function
	parameter int    // from 1, with a receiver first; 0 for a variable; or results
}

// results is the parameter of the root that stands for all that a function returns.
const results = -1

// effects are the writes of one function or statement.
type effects struct {
	targets []root
	// passed holds the arguments of its calls, by parameter, and what it returns. They are
	// written to if that root is, which depends on the latest version of other code.
	passed map[root][]root
}

// union returns the effects of either piece of code.
func (e effects) union(other effects) effects {
	both := effects{distinct(slices.Concat(e.targets, other.targets)), map[root][]root{}}
	maps.Copy(both.passed, e.passed)
	for r, roots := range other.passed {
		both.passed[r] = distinct(slices.Concat(e.passed[r], roots))
	}
	return both
}

// Writes returns the variables that a statement may write to, once all that comes before it is in force.
func (u *Unit) Writes(stmt ast.Stmt) map[string]bool {
	return writtenVariables(append(u.namedEffects(stmt, view{scope: u.scope}), u.newEffectFinder().find(stmt)))
}

// writtenVariables returns the variables that some code and its callees may write to.
func writtenVariables(code []effects) map[string]bool {
	var pending []root
	for _, e := range code {
		pending = append(pending, e.targets...)
	}
	variables, seen := map[string]bool{}, map[root]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		switch r := pending[0]; {
		case r.parameter == 0:
			variables[r.name] = true
		case !seen[r]:
			seen[r] = true
			for _, e := range code {
				pending = append(pending, e.passed[r]...)
			}
		}
	}
	return variables
}

// An effectFinder finds the effects of one function or statement.
type effectFinder struct {
	*Unit
	effects
	parameters map[types.Object]root
	// values holds all that is assigned to each local variable, or that it ranges over.
	values map[types.Object][]ast.Expr
}

func (u *Unit) newEffectFinder() *effectFinder {
	return &effectFinder{u, effects{passed: map[root][]root{}}, map[types.Object]root{}, map[types.Object][]ast.Expr{}}
}

// functionEffects returns the effects of the body of the named function.
func (u *Unit) functionEffects(name string, sig *types.Signature, body *ast.BlockStmt) effects {
	f := u.newEffectFinder()
	for i, p := range Parameters(sig) {
		f.parameters[p] = root{name, i + 1}
	}
	found, returned := f.find(body), root{name, results}
	note := func(roots []root) { found.passed[returned] = append(found.passed[returned], roots...) }
	for n := range ast.Preorder(body) {
		if stmt, ok := n.(*ast.ReturnStmt); ok {
			for _, value := range stmt.Results {
				note(f.pointees(value, map[types.Object]bool{}))
			}
		}
	}
	for named := range sig.Results().Variables() {
		for _, value := range f.values[named] {
			note(f.pointees(value, map[types.Object]bool{}))
		}
	}
	return found
}

func (f *effectFinder) find(code ast.Node) effects {
	for n := range ast.Preorder(code) {
		f.noteValues(n)
	}
	forEffect := map[ast.Expr]bool{} // the calls whose results are neither used nor shown
	for n := range ast.Preorder(code) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			f.assign(n.Lhs...)
		case *ast.IncDecStmt:
			f.assign(n.X)
		case *ast.RangeStmt:
			f.assign(n.Key, n.Value)
		case *ast.SendStmt:
			f.writeThrough(n.Chan)
		case *ast.ExprStmt:
			forEffect[ast.Unparen(n.X)] = n != f.Result || f.Info.Types[n.X].IsVoid()
		case *ast.CallExpr:
			f.call(n, forEffect[n])
		}
	}
	return f.effects
}

// noteValues records what a node assigns to local variables.
func (f *effectFinder) noteValues(n ast.Node) {
	note := func(target, value ast.Expr) {
		if id, ok := target.(*ast.Ident); ok {
			obj := f.Info.ObjectOf(id)
			f.values[obj] = append(f.values[obj], value)
		}
	}
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, value := range n.Rhs[:min(len(n.Lhs), len(n.Rhs))] {
			note(n.Lhs[i], value)
		}
	case *ast.ValueSpec:
		for i, value := range n.Values[:min(len(n.Names), len(n.Values))] {
			note(n.Names[i], value)
		}
	case *ast.RangeStmt:
		note(n.Key, n.X)
		note(n.Value, n.X)
	}
}

func (f *effectFinder) assign(targets ...ast.Expr) {
	for _, target := range targets {
		f.targets = append(f.targets, f.holders(target, map[types.Object]bool{})...)
	}
}

func (f *effectFinder) writeThrough(e ast.Expr) {
	f.targets = append(f.targets, f.pointees(e, map[types.Object]bool{})...)
}

// call records what a call may write to. Of code that is not the notebook's, it assumes
// a write to whatever has its address taken, and, if the call is made for its effect,
// to the receiver or else the first argument: sort.Ints(a), but not fmt.Println(a).
func (f *effectFinder) call(call *ast.CallExpr, forEffect bool) {
	fun := f.Info.Types[call.Fun]
	if fun.Type == nil || fun.IsType() { // It has no type in code that does not compile.
		return
	}
	sig, ok := fun.Type.Underlying().(*types.Signature)
	if !ok {
		return
	}
	callee, receiver := f.Info.Uses[CalleeName(call.Fun)], f.receiver(call.Fun)
	args, fixed := call.Args, sig.Params().Len()
	if receiver != nil {
		args, fixed = append([]ast.Expr{receiver}, args...), fixed+1
	}
	if d := f.Decl(callee); d != nil && d.Kind == Func {
		for i, arg := range args {
			parameter := root{d.Name, min(i+1, fixed)}
			f.passed[parameter] = append(f.passed[parameter], f.pointees(arg, map[types.Object]bool{})...)
		}
		return
	}
	if sig.Variadic() {
		fixed--
	}
	for i, arg := range args {
		address, ok := ast.Unparen(arg).(*ast.UnaryExpr)
		if ok && address.Op == token.AND || i == 0 && fixed > 0 && changesFirst(callee, sig, forEffect) && !usesStream(callee, f.Info.TypeOf(arg)) {
			f.writeThrough(arg)
		}
	}
}

// usesStream reports whether a call only reads or writes text through a value of type t.
// Such a variable, as in fmt.Fprintln(out, N), is built from nothing that goes through it.
func usesStream(callee types.Object, t types.Type) bool {
	if callee != nil && (callee.Name() == "Split" || callee.Name() == "Buffer") {
		return false // These set a Scanner up.
	}
	return t != nil && slices.Contains([]string{"*bufio.Reader", "*bufio.Scanner", "*bufio.Writer", "*os.File"}, t.String())
}

// changesFirst reports whether a function that is not the notebook's is taken to write
// through its receiver or first argument.
func changesFirst(callee types.Object, sig *types.Signature, forEffect bool) bool {
	switch callee := callee.(type) {
	case *types.Builtin:
		return slices.Contains([]string{"copy", "clear", "delete"}, callee.Name())
	case *types.Func: // z.Add(x, y) sets z and returns it.
		if receiver := callee.Signature().Recv(); receiver != nil && callee.Pkg() != nil && callee.Pkg().Path() == "math/big" {
			return sig.Results().Len() > 0 && types.Identical(sig.Results().At(0).Type(), receiver.Type())
		}
	}
	return forEffect
}

// receiver returns the x of a method x.m, with the & that Go adds for a pointer method.
// It returns nil for any other function.
func (f *effectFinder) receiver(fun ast.Expr) ast.Expr {
	selector, _ := ast.Unparen(fun).(*ast.SelectorExpr)
	s := f.Info.Selections[selector]
	if s == nil || s.Kind() != types.MethodVal {
		return nil
	}
	if method, _, _ := types.LookupFieldOrMethod(s.Recv(), false, s.Obj().Pkg(), s.Obj().Name()); method == nil {
		return &ast.UnaryExpr{Op: token.AND, X: selector.X}
	}
	return selector.X
}

// holders returns the roots whose memory a target such as a[i].x is in.
func (f *effectFinder) holders(target ast.Expr, seen map[types.Object]bool) []root {
	whole := wholeOf(target)
	if whole == nil {
		if id, ok := ast.Unparen(target).(*ast.Ident); ok {
			if d := f.Decl(f.Info.Uses[id]); d != nil && d.Kind == Var {
				return []root{{name: d.Name}}
			}
		}
		return nil
	}
	if t := f.Info.TypeOf(whole); t != nil {
		switch t.Underlying().(type) {
		case *types.Array, *types.Struct:
			return f.holders(whole, seen)
		}
	}
	return f.pointees(whole, seen)
}

// pointees returns the roots whose memory the value of e may point into.
func (f *effectFinder) pointees(e ast.Expr, seen map[types.Object]bool) (roots []root) {
	if t := f.Info.TypeOf(e); t != nil && !HasPointers(t) {
		return nil
	}
	var parts []ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		obj := f.Info.Uses[e]
		if d := f.Decl(obj); d != nil && d.Kind == Var {
			return distinct(append([]root{{name: d.Name}}, d.pointees...))
		}
		if parameter, ok := f.parameters[obj]; ok {
			roots = []root{parameter}
		}
		if !seen[obj] {
			seen[obj], parts = true, f.values[obj]
		}
	case *ast.UnaryExpr:
		roots, parts = f.holders(e.X, seen), []ast.Expr{e.X}
	case *ast.CompositeLit:
		parts = e.Elts
	case *ast.KeyValueExpr:
		parts = []ast.Expr{e.Value}
	case *ast.CallExpr:
		callee := f.Info.Uses[CalleeName(e.Fun)]
		if f.Info.Types[e.Fun].IsType() || callee == types.Universe.Lookup("append") {
			parts = e.Args[:min(1, len(e.Args))]
		} else if d := f.Decl(callee); d != nil && d.Kind == Func {
			roots = []root{{d.Name, results}}
		}
	case *ast.SliceExpr:
		return f.holders(e, seen)
	default:
		if whole := wholeOf(e); whole != nil {
			parts = []ast.Expr{whole}
		}
	}
	for _, part := range parts {
		roots = append(roots, f.pointees(part, seen)...)
	}
	return distinct(roots)
}

func distinct(roots []root) []root {
	set := map[root]bool{}
	for _, r := range roots {
		set[r] = true
	}
	return slices.Collect(maps.Keys(set))
}

// wholeOf returns the x of x[i], x[i:j], x.f, x.(T) or *x, and otherwise nil.
func wholeOf(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return e.X
	case *ast.SliceExpr:
		return e.X
	case *ast.SelectorExpr:
		return e.X
	case *ast.TypeAssertExpr:
		return e.X
	case *ast.StarExpr:
		return e.X
	}
	return nil
}

// HasPointers reports whether a copy of a value of type t can share memory that may be written to.
func HasPointers(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return false
	case *types.Array:
		return HasPointers(t.Elem())
	case *types.Struct:
		return lists.Any(t.Fields(), func(field *types.Var) bool { return HasPointers(field.Type()) })
	}
	return true
}

// CallsFunction reports whether a call is neither a conversion nor one of a built-in.
func CallsFunction(info *types.Info, call *ast.CallExpr) bool {
	callee := info.Types[call.Fun]
	return !callee.IsType() && !callee.IsBuiltin()
}

// Parameters returns a signature's receiver and parameters.
func Parameters(sig *types.Signature) []*types.Var {
	params := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		return append([]*types.Var{sig.Recv()}, params...)
	}
	return params
}
