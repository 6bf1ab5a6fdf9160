package lower

import (
	"go/ast"
	"go/types"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/shim"
)

// A libraryKey names a native function, or a method of a compiled type.
type libraryKey struct {
	receiver reflect.Type
	fn       *types.Func
}

// libraryFunc returns what a cell calls for a native function.
func (u *unit) libraryFunc(obj *types.Func) (value, bool) {
	if cell.IsOwn(obj) || obj.Signature().TypeParams().Len() > 0 {
		return value{}, false
	}
	switch path := obj.Pkg().Path(); {
	case path == genericPrefix+"slices" && obj.Name() == "sortOrdered":
		return compiledValue(obj.Name(), reflect.ValueOf(shim.SortOrdered)), true
	case strings.HasPrefix(path, genericPrefix):
		return value{}, false
	}
	key := libraryKey{fn: obj}
	if u.libraryFuncs[key] == nil {
		u.libraryFuncs[key] = &flat.Const{Value: u.shims.Func(obj, u.librarySymbol(obj)), Name: obj.FullName()}
	}
	return constantValue(u.libraryFuncs[key]), true
}

// forOwnHeap returns our generic source in place of a function of package heap, unless the heap is native.
func (f *function) forOwnHeap(c callee, args []ast.Expr) callee {
	if c.library == nil || c.receiver != nil || c.library.Pkg().Path() != "container/heap" {
		return c
	}
	t := f.typeOf(args[0])
	if !types.IsInterface(t) && (compiled(pointee(t)) != nil || types.NewMethodSet(t).Len() == 0) { // That is nil, or the results of a call.
		return c
	}
	r := f.declared(c.library, []types.Type{t})
	return callee{routine: r, signature: r.signature}
}

func (u *unit) librarySymbol(obj types.Object) reflect.Value {
	v, ok := u.library.Value(obj.Pkg().Path(), obj.Name())
	if !ok {
		refuse(obj.Pkg().Name()+"."+obj.Name(), "it is not on every system; do without it")
	}
	return v
}

// genericAdvice chooses the way round something generic that has no compiled form.
func (u *unit) genericAdvice(pkg *types.Package, ifBuiltIn, ifAdded string) string {
	switch {
	case u.library.IsBuiltIn(pkg.Path()):
		return ifBuiltIn
	case strings.HasPrefix(u.library.ImportPath(pkg.Path()), "."):
		return ifAdded + ", or %include its file"
	}
	return ifAdded
}

func (u *unit) libraryVariable(obj *types.Var) value {
	return deref(compiledValue(obj.Name(), u.shims.Var(obj, u.librarySymbol(obj))), obj.Type())
}

// libraryMethod returns a method of a compiled type, or of its pointer, as a
// function that takes the receiver first.
func (u *unit) libraryMethod(t types.Type, m *types.Func) *flat.Const {
	key := libraryKey{u.rep(t), m}
	if u.libraryFuncs[key] == nil {
		u.libraryFuncs[key] = &flat.Const{Value: u.findMethod(t, m), Name: m.Name()}
	}
	return u.libraryFuncs[key]
}

func (u *unit) findMethod(t types.Type, m *types.Func) reflect.Value {
	rep := u.rep(t)
	method, ok := rep.MethodByName(m.Name())
	if !ok {
		method, ok = reflect.PointerTo(rep).MethodByName(m.Name())
	}
	if !ok {
		refuse("the method "+m.Name()+" of "+typeName(t, false), "build sharkbook with a newer Go")
	}
	if declaring := m.Signature().Recv(); declaring == nil || !types.Identical(pointee(declaring.Type()), t) {
		return u.shims.Promoted(m, method.Func)
	}
	return u.shims.Func(m, method.Func)
}

// vet refuses a call that a native function would get wrong. With no
// arguments, the function is being used as a value.
func (f *function) vet(fn *types.Func, args []value) {
	if fn == nil || f.ctx.source == nil {
		return
	}
	var argTypes []types.Type
	if args != nil {
		argTypes = lists.Map(args, func(v value) types.Type { return v.typ })
	}
	if what, wayRound := shim.Refusal(fn, argTypes, f.native); what != "" {
		refuse(what, wayRound)
	}
}
