package cell

// This file says what a call does to its arguments, and where its results come from.

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/record"
)

// An argument is one of a call, or its receiver.
type argument struct {
	node record.Node
	typ  types.Type
}

// function returns the function or the method that an expression names, or nil.
func (r *flowReader) function(e ast.Expr) *types.Func {
	fn, _ := r.Info.Uses[CalleeName(e)].(*types.Func)
	return fn
}

func (r *flowReader) callsLibrary(e ast.Expr) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	return ok && r.function(call.Fun) != nil && !IsOwn(r.function(call.Fun))
}

// call reads a call, and returns its results.
func (r *flowReader) call(call *ast.CallExpr) record.Node {
	var args []argument
	for _, e := range call.Args {
		args = append(args, argument{r.value(e), r.Info.TypeOf(e)})
		if constant := r.Info.Types[e].Value; constant != nil && constant.ExactString() == `"/dev/stdin"` {
			args[len(args)-1].node = record.Stdin
		}
	}
	switch fun, fn := r.Info.Types[call.Fun], r.function(call.Fun); {
	case fun.IsType() && len(args) == 1:
		return args[0].node
	case fun.IsBuiltin() && len(args) > 0:
		return r.builtin(CalleeName(call.Fun).Name, call, args)
	case fun.IsBuiltin(): // recover
		return record.Dynamic
	case fn != nil:
		if receiver, ok := r.receiver(call.Fun); ok {
			args = slices.Insert(args, 0, receiver)
		}
		return r.callFunction(fn, args, r.Info.TypeOf(call), call.Ellipsis.IsValid())
	}
	for _, arg := range args {
		r.flow(record.Hold, record.Dynamic, arg.node)
	}
	callee := r.value(call.Fun)
	if _, isLiteral := ast.Unparen(call.Fun).(*ast.FuncLit); isLiteral {
		if i := slices.IndexFunc(r.code.Values, func(c *record.Code) bool { return c.Self == callee }); i >= 0 {
			r.code.Calls, r.code.Values[i].Called = true, true
			return r.derive(record.Load, record.Dynamic)
		}
	}
	return r.callValue()
}

// callValue notes the call of a function that is not known beforehand, and returns its results.
func (r *flowReader) callValue() record.Node {
	r.code.Calls, r.code.CallsValues = true, true
	return r.derive(record.Load, record.Dynamic)
}

func (r *flowReader) builtin(name string, call *ast.CallExpr, args []argument) record.Node {
	first, last := args[0].node, args[len(args)-1]
	elements := nothing
	if elementsCarry(last.typ) {
		elements = r.derive(record.Load, last.node)
	}
	switch name {
	case "append": // which may write to the spare capacity
		var added []record.Node
		for _, arg := range args[1:] {
			added = append(added, arg.node)
		}
		if call.Ellipsis.IsValid() {
			added = []record.Node{elements}
		}
		for _, value := range added {
			r.write(first, value)
		}
		return r.derive(record.Copy, first, r.derive(record.Hold, added...))
	case "copy":
		r.write(first, elements)
	case "clear", "close", "delete":
		r.write(first, nothing)
	case "new":
		return r.derive(record.Hold, first)
	case "panic":
		r.flow(record.Hold, record.Dynamic, first)
		r.code.Methods.Add(printMethods...)
	}
	return nothing
}

// receiver returns the x of a method x.m, with the & that Go adds for a pointer method.
func (r *flowReader) receiver(fun ast.Expr) (argument, bool) {
	selector, _ := ast.Unparen(fun).(*ast.SelectorExpr)
	s := r.Info.Selections[selector]
	if s == nil || s.Kind() != types.MethodVal {
		return argument{}, false
	}
	x := argument{r.value(selector.X), s.Recv()}
	if method, _, _ := types.LookupFieldOrMethod(s.Recv(), false, s.Obj().Pkg(), s.Obj().Name()); method == nil {
		x = argument{r.address(selector.X), types.NewPointer(s.Recv())}
	}
	if _, isPointer := s.Recv().Underlying().(*types.Pointer); len(s.Index()) > 1 || isPointer && !hasPointerReceiver(s.Obj()) {
		x.node = r.derive(record.Load, x.node)
	}
	return x, true
}

func hasPointerReceiver(method types.Object) bool {
	sig, _ := method.Type().(*types.Signature)
	_, isPointer := sig.Recv().Type().Underlying().(*types.Pointer)
	return isPointer
}

// functionValue returns the value of a function that e names without calling it. That is as
// a literal which calls it would be.
func (r *flowReader) functionValue(e ast.Expr, fn *types.Func) record.Node {
	sig, ok := r.underlying(e).(*types.Signature)
	if !ok {
		return nothing
	}
	inner := r.newValue()
	var args []argument
	if receiver, ok := r.receiver(e); ok {
		bound := r.newNode()
		r.flow(record.Copy, bound, receiver.node)
		args, inner.code.Captured = []argument{{bound, receiver.typ}}, []record.Node{bound}
	}
	for p := range sig.Params().Variables() {
		args = append(args, argument{inner.derive(record.Load, record.Dynamic), p.Type()})
	}
	inner.flow(record.Copy, record.Dynamic, inner.callFunction(fn, args, sig.Results(), true))
	if d := r.Decl(fn); d != nil {
		inner.code.Function, inner.code.Names[d.Name] = d.Name, true
	}
	return inner.code.Self
}

// callFunction reads the call of a function or a method that is named. spread says that a
// variadic one is given a slice.
func (r *flowReader) callFunction(fn *types.Func, args []argument, results types.Type, spread bool) record.Node {
	sig, ok := fn.Type().(*types.Signature)
	if !ok {
		return nothing
	}
	r.code.Calls = true
	if d := r.Decl(fn); d != nil {
		count := len(Parameters(sig))
		for i, arg := range args {
			kind := record.Copy
			if _, isTuple := arg.typ.(*types.Tuple); isTuple { // f(g())
				for j := i + 1; j <= count; j++ {
					r.flow(record.Copy, record.Node{Name: d.Name, Index: j}, arg.node)
				}
			} else if sig.Variadic() && !spread && i >= count-1 {
				kind = record.Hold
			}
			r.flow(kind, record.Node{Name: d.Name, Index: min(i+1, count)}, arg.node)
		}
		return record.Node{Name: d.Name, Index: record.Results}
	}
	if sig.Recv() == nil || !types.IsInterface(sig.Recv().Type()) {
		return r.callLibrary(fn, args, results)
	}
	r.code.Methods[fn.Name()] = true
	for _, arg := range args {
		r.flow(record.Hold, record.Dynamic, arg.node)
	}
	result := r.derive(record.Load, record.Dynamic)
	if fn.Exported() && !slices.Contains(printMethods, fn.Name()) { // It may be a library's.
		result = r.derive(record.Copy, result, r.callLibrary(fn, args, results))
	}
	return result
}

// callLibrary reads a call of native code.
func (r *flowReader) callLibrary(fn *types.Func, args []argument, results types.Type) record.Node {
	does := r.conductOf(fn)
	r.code.Acts |= does.acts
	var all, written []record.Node
	for i, arg := range args {
		all = append(all, arg.node)
		if _, isFunc := arg.typ.(*types.Signature); !isFunc && isWritable(arg.typ) && does.writes(fn, i) {
			written = append(written, arg.node)
		}
		r.offer(arg, does.methods, does.callsValues)
	}
	if does.scans {
		r.flow(record.Load, r.newNode(), record.Stdin)
	}
	if does.state != "" {
		state := record.Node{Name: does.state}
		r.code.Names[does.state], all, written = true, append(all, state), append(written, state)
	}
	reached := r.derive(record.Load, all...)
	for _, n := range written {
		if !does.shallow && (!does.ours || n != all[0]) {
			n = r.derive(record.Load, n)
		}
		if n != nothing {
			r.code.Changes = append(r.code.Changes, n)
		}
		if does.keeps {
			r.flow(record.Store, n, reached)
		}
	}
	result := r.newNode()
	if r.code.CallsValues {
		r.flow(record.Hold, result, r.derive(record.Load, record.Dynamic))
	}
	switch {
	case does.ours && does.changed > 0: // A chart's method returns the chart.
		r.flow(record.Copy, result, all[0])
		fallthrough
	case does.ours, does.copies && elementsCarry(results):
		r.flow(record.Hold, result, reached)
	case !does.copies:
		r.flow(record.Copy, result, reached)
	}
	if !does.ours && results != nil && holds[*types.Signature](results, func(*types.Var) bool { return false }) {
		stateful := r.newValue() // such as the next of iter.Pull
		state := r.newNode()
		stateful.code.Captured, stateful.code.Sets = []record.Node{state}, []record.Node{state}
		r.flow(record.Hold, result, stateful.code.Self)
	}
	return result
}

// offer notes that native code may call some methods of a value, and perhaps its functions.
func (r *flowReader) offer(arg argument, methods []string, callsValues bool) {
	if arg.typ == nil {
		return
	}
	hasCode := holdsCode(arg.typ)
	if hasCode || holdsOwnType(arg.typ) {
		r.flow(record.Hold, record.Dynamic, arg.node)
		r.code.Methods.Add(methods...)
	}
	r.code.CallsValues = r.code.CallsValues || hasCode && callsValues
}

// show notes that the value of a cell's final expression is shown.
func (r *flowReader) show(e ast.Expr) {
	if _, isFunc := r.underlying(e).(*types.Signature); !isFunc {
		r.offer(argument{r.value(e), r.Info.TypeOf(e)}, showMethods, true)
	}
}

// libraryVariable returns the value of a library's variable.
func (r *flowReader) libraryVariable(v *types.Var) record.Node {
	builtIn := r.scope.library.IsBuiltIn(v.Pkg().Path())
	switch {
	case v.Pkg().Path() == "os" && v.Name() == "Stdin":
		return record.Stdin
	case builtIn && (types.IsInterface(v.Type()) || v.Type().String() == "*os.File"):
		return nothing
	}
	return r.derive(record.Load, r.outside(v))
}

// outside returns the state that a library's variable is a part of.
func (r *flowReader) outside(obj types.Object) record.Node {
	name := record.Process
	if !r.scope.library.IsBuiltIn(obj.Pkg().Path()) {
		name = record.Packages
	}
	r.code.Names[name] = true
	return record.Node{Name: name}
}

// hasAnyPrefix reports whether a text starts with one of some words, which white space parts.
func hasAnyPrefix(text, words string) bool {
	for word := range strings.FieldsSeq(words) {
		if strings.HasPrefix(text, word) {
			return true
		}
	}
	return false
}

// CallsFunction reports whether a call is neither a conversion nor one of a built-in.
func CallsFunction(info *types.Info, call *ast.CallExpr) bool {
	callee := info.Types[call.Fun]
	return !callee.IsType() && !callee.IsBuiltin()
}

// hasCall reports whether evaluating e again could do more than give its value.
func hasCall(info *types.Info, e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if CallsFunction(info, n) {
				return true
			}
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return true
			}
		}
	}
	return false
}

// Parameters returns a signature's receiver and parameters.
func Parameters(sig *types.Signature) []*types.Var {
	params := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		return append([]*types.Var{sig.Recv()}, params...)
	}
	return params
}
