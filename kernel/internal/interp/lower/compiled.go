package lower

// A worker may have been built with the cells under %%compile. Their types are then represented by
// the native ones, and their variables are the native ones. Their functions are lowered as
// calls of the native code, unless they are generic or are inlined.

import (
	"cmp"
	"go/types"
	"reflect"
	"strings"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// compiledCells is the native code of a worker, and what the linker knows of it.
type compiledCells struct {
	*library.Compiled
	// current holds, by a function's ID, whether its native code is right.
	current map[string]*bool
	places  sync.Map // from a function's ID to its nativePlace
}

// A nativePlace is where a function was last declared.
type nativePlace struct {
	origin
	title string
}

// UseCompiled gives a new linker the worker's native code.
func (l *Linker) UseCompiled(c *library.Compiled) {
	l.compiled = &compiledCells{Compiled: c, current: map[string]*bool{}}
	c.Native.Attach(l.runtime, l.compiled.locate)
	for _, m := range c.Methods {
		dyn.AddCompiledMethod(m.Name, m.SignatureKey, reflect.ValueOf(m.Func))
	}
	l.shims.AdoptProcessFiles()
	for _, s := range c.Shims {
		variable := reflect.ValueOf(s.Pointer).Elem()
		switch obj := l.shimmedBy(s).(type) {
		case *types.Func:
			variable.Set(l.shims.Func(obj, reflect.ValueOf(variable.Interface())))
		case *types.Var:
			variable.Set(l.shims.Var(obj, variable))
		}
	}
}

// shimmedBy returns what a shim stands for, or nil if cells cannot name that.
func (l *Linker) shimmedBy(s library.CompiledShim) types.Object {
	pkg, err := l.library.Import(l.library.ImportPath(s.Path))
	if err != nil {
		return nil
	}
	obj := pkg.Scope().Lookup(cmp.Or(s.Receiver, s.Name))
	if obj != nil && s.Receiver != "" {
		obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, pkg, s.Name)
	}
	return obj
}

// CompiledProgram returns the source of the native code, or "".
func (l *Linker) CompiledProgram() string {
	if l.compiled == nil {
		return ""
	}
	return l.compiled.Program
}

// ReviewCompiled is called before a cell runs. A function fails if its native code has a
// declaration that will not be in force.
func (l *Linker) ReviewCompiled(checked *cell.Unit) {
	if l.compiled != nil {
		ids := checked.NativeIDs(l.compiled.Program)
		for id, current := range l.compiled.current {
			*current = ids[id]
		}
	}
}

func (c *compiledCells) locate(id string, line int, function string) *rt.Site {
	found, _ := c.places.Load(id)
	place, ok := found.(nativePlace)
	if !ok {
		return nil
	}
	at := place.source.Position(place.pos)
	if at.Line += line - 1; strings.Contains(function, ".func") {
		place.title += ".func"
	}
	return &rt.Site{Func: place.title, Cell: place.source.Name, Line: at.Line, Text: at.Text()}
}

// compiledType returns the native type that the worker has for t, or nil.
func (u *unit) compiledType(t types.Type) reflect.Type {
	if u.compiled == nil {
		return nil
	}
	if pointer := u.compiled.Types[u.key(t)]; pointer != nil {
		return reflect.TypeOf(pointer).Elem()
	}
	return nil
}

// newStorage returns a pointer to the memory for one of the notebook's variables.
func (u *unit) newStorage(name string, t types.Type) reflect.Value {
	if u.compiled != nil {
		if pointer := u.compiled.Variables[u.cell.Keys.VariableKey(name, t)]; pointer != nil {
			return reflect.ValueOf(pointer)
		}
	}
	return reflect.New(u.rep(t))
}

// notePlaces tells the native code's stacks where the cell's functions are.
func (u *unit) notePlaces() {
	for function := range u.cell.Functions() {
		if id := u.cell.NativeID(function); id != "" && u.compiled != nil {
			r := &routine{object: function.Object}
			if receiver := function.Object.Signature().Recv(); receiver != nil {
				r.receiver = receiver.Type()
			}
			place := nativePlace{origin{function.Source, function.Syntax.Pos()}, r.title()}
			u.onCommit(func() { u.compiled.places.Store(id, place) })
		}
	}
}

// isCompiled reports whether cells call a routine's native code. That could not recover the panic of one that defers it.
func (u *unit) isCompiled(r *routine) bool {
	return u.compiled != nil && u.compiled.Funcs[u.cell.NativeID(r.function)] != nil && !contains(r.function.Syntax.Body, cell.MayBeRecover)
}

// callCompiled lowers a function as a call of its native code, and reports whether it has any.
func (f *function) callCompiled() bool {
	r := f.routine
	if r == nil || !f.isCompiled(r) {
		return false
	}
	id := f.cell.NativeID(r.function)
	if f.lasts(r) { // or else it is an init, and runs now
		if f.compiled.current[id] == nil {
			f.compiled.current[id] = new(bool)
		}
		message := r.title() + " is compiled, and something that it uses no longer is: rerun " + r.function.Source.Cell().Name
		f.check(not(deref(compiledValue("current", reflect.ValueOf(f.compiled.current[id])), boolType)), "FailError", f.text(message))
	}
	fn := reflect.ValueOf(f.compiled.Funcs[id])
	var args, results []value
	for i, obj := range cell.Parameters(r.object.Signature()) {
		args = append(args, f.represent(f.ctx.vars[obj], obj.Type(), fn.Type().In(i)))
	}
	call := callOf(&flat.Const{Value: fn, Name: r.title()}, args)
	for i := range fn.Type().NumOut() {
		results = append(results, f.scratch(fn.Type().Out(i)).as(r.signature.Results().At(i).Type()))
		call.Results = append(call.Results, results[i].asVar())
	}
	f.emit(call)
	for i, v := range results {
		results[i] = f.convert(v, v.typ)
	}
	f.leaveFrame(results...)
	f.fn.Body = f.body
	return true
}
