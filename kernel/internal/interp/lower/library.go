package lower

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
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

// withSource holds the functions that have a source of ours, as generic ones do, so that they can be inlined with their callbacks.
var withSource = []string{"sort.Search", "strings.Lines", "strings.SplitSeq", "strings.SplitAfterSeq", "strings.FieldsSeq", "strings.FieldsFuncSeq"}

// libraryFunc returns what a cell calls for a native function.
func (u *unit) libraryFunc(obj *types.Func) (value, bool) {
	if cell.IsOwn(obj) || obj.Signature().TypeParams().Len() > 0 {
		return value{}, false
	}
	switch path := obj.Pkg().Path(); {
	case path == genericPrefix+"slices" && obj.Name() == "sortOrdered":
		return compiledValue(obj.Name(), reflect.ValueOf(shim.SortOrdered)), true
	case path == genericPrefix+"container/heap" && obj.Name() == "sinkAtOnce":
		return constantValue(u.support["Sink"]), true
	case strings.HasPrefix(path, genericPrefix), slices.Contains(withSource, obj.FullName()):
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
	if !types.IsInterface(t) && (compiled(pointee(t)) != nil || types.NewMethodSet(t).Len() == 0) { // Untyped nil and a call's several results have no methods.
		return c
	}
	if general := c.signature.Params().At(0).Type(); !f.holdMethods(t, general.Underlying().(*types.Interface)) {
		t = general
	}
	r := f.declared(c.library, []types.Type{t})
	return callee{routine: r, signature: r.signature}
}

// holdMethods records that the code depends on that of t's methods for an interface. It reports whether it
// could: a later cell can neither compile late code again, nor tell that it hides a promoted method.
func (f *function) holdMethods(t types.Type, required *types.Interface) bool {
	if f.guard.late || types.IsInterface(t) {
		return false
	}
	var methods []*types.Func
	for m := range required.Methods() {
		method, path, _ := types.LookupFieldOrMethod(t, false, m.Pkg(), m.Name())
		if len(path) != 1 {
			return false
		}
		methods = append(methods, method.(*types.Func).Origin())
	}
	for _, method := range methods {
		if f.guarded() {
			f.cell.Hold(f.guard.Parts[0].Needs, method)
		}
	}
	return true
}

// nativeInstances holds the functions of package slices that loop over elements of the commonest types.
var nativeInstances = slices.Concat(instancesFor[int](), instancesFor[byte](), instancesFor[rune](), instancesFor[float64](), instancesFor[string]())

func instancesFor[E cmp.Ordered]() (instances []*flat.Const) {
	for name, fn := range map[string]any{
		"Index": slices.Index[[]E], "Contains": slices.Contains[[]E], "BinarySearch": slices.BinarySearch[[]E], "Equal": slices.Equal[[]E],
		"Compare": slices.Compare[[]E], "Min": slices.Min[[]E], "Max": slices.Max[[]E], "Reverse": slices.Reverse[[]E], "Sort": slices.Sort[[]E],
	} {
		instances = append(instances, &flat.Const{Value: reflect.ValueOf(fn), Name: genericPrefix + "slices." + name})
	}
	return instances
}

// nativeInstance returns the one of those that does what a routine does.
func nativeInstance(r *routine) (value, bool) {
	for _, fn := range nativeInstances {
		if fn.Type() == r.rep && fn.Name == r.object.FullName() {
			return constantValue(fn), true
		}
	}
	return value{}, false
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
