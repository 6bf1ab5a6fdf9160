package lower

// In yaegi a function keeps calling the callee that it was compiled with. Here
// each declared function also has a compiled variable, which a later cell can set.
// Calls within a cell are direct, as that is twice as quick, and package cell has
// their callers compiled again when a callee changes.

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
)

// A routine is a declared function or method, or an instance of a generic one.
type routine struct {
	name   string // in the output
	object *types.Func
	// function is the source, or nil if this cell has only the signature.
	function  *cell.Function
	info      *types.Info
	types     *substitution
	receiver  types.Type // or nil
	signature *types.Signature
	rep       reflect.Type

	// here says that the cell compiles it, and queued that it has been asked to.
	here, queued bool
	pointer      reflect.Value // to its variable, once it has one
	asValue      reflect.Value // slot.asValue, if it lasts
	// origin is the place that first called it, for a refusal in a library's source.
	origin origin
}

// instanceKeyLimit catches a generic function that calls itself with ever
// larger types.
const instanceKeyLimit = 1 << 13

// declared returns the routine of a function with the given type arguments.
func (u *unit) declared(obj *types.Func, arguments []types.Type) *routine {
	obj = obj.Origin()
	function, info := u.cell.Function(obj), u.cell.Info
	if !cell.IsOwn(obj) {
		if function, info = u.generic(obj); function == nil {
			refuse("the generic function "+obj.Pkg().Name()+"."+obj.Name(), "write the few lines that it stands for")
		}
		obj = function.Object
	}
	key := fmt.Sprintf("%p%s", obj, u.keys(arguments))
	if r := u.routines[key]; r != nil {
		return r
	}
	if len(key) > instanceKeyLimit {
		refuse("instantiating "+obj.Name()+" with ever larger types", "give the recursion one list of type arguments")
	}
	r := &routine{name: u.name(obj.Name()), object: obj, function: function, info: info, origin: origin{u.source, u.pos}}
	u.routines[key] = r
	r.types = u.newSubstitution(function, arguments)
	r.signature = r.types.apply(obj.Type()).(*types.Signature)
	var receiver reflect.Type
	if v := obj.Signature().Recv(); v != nil {
		r.receiver = r.types.apply(v.Type())
		receiver = u.rep(r.receiver)
	}
	r.rep = u.funcRep(receiver, r.signature)
	r.here = !u.lasts(r) || slices.Contains(u.cell.Funcs, function)
	return r
}

// lasts reports whether later cells can call the routine, and replace it.
func (u *unit) lasts(r *routine) bool { return r.types == nil && u.cell.Decl(r.object) != nil }

// require has the routine compiled, if that is this cell's job.
func (u *unit) require(r *routine) {
	if r.here && !r.queued {
		r.queued, u.queue = true, append(u.queue, r)
	}
}

// reference returns a pointer to the variable that holds the routine.
func (u *unit) reference(r *routine) reflect.Value {
	if r.pointer.IsValid() {
		return r.pointer
	}
	r.pointer = reflect.New(r.rep)
	if u.lasts(r) {
		u.share(r)
	}
	if u.require(r); r.here {
		u.link("%s(%s, %s)", u.host("Publish"), u.pointer(r.object.Name(), r.pointer.Interface()), r.name)
	}
	return r.pointer
}

// A slot holds pointers to the variables of a function that cells declare.
type slot struct {
	// latest is what calls use, and follows redefinitions. version is what a stored
	// value such as slow := solve uses: a redefinition makes a new variable, so the
	// value keeps the old code.
	latest, version reflect.Value
	// asValue is what the function's name evaluates to: a function that calls the
	// current version.
	asValue reflect.Value
	code    string
}

// share gives a routine that lasts the variables that it has in other cells.
func (u *unit) share(r *routine) {
	key := r.object.Name() + " " + u.key(r.signature)
	if r.receiver != nil {
		key += " of " + u.key(r.receiver)
	}
	s := u.funcs[key]
	if !s.latest.IsValid() {
		s.latest, s.asValue = r.pointer, reflect.New(r.rep)
	}
	if code := u.cell.Decl(r.object).Code(); code != s.code {
		s.version, s.code = reflect.New(r.rep), code
	}
	r.pointer, r.asValue = s.latest, s.asValue
	if r.here {
		u.onLink = append(u.onLink, func() {
			version := s.version.Elem()
			version.Set(s.latest.Elem())
			s.asValue.Elem().Set(reflect.MakeFunc(r.rep, func(args []reflect.Value) []reflect.Value {
				return dyn.Apply(version, args)
			}))
			u.funcs[key] = s
		})
	}
}

// wrapper returns a variable of the file that holds the routine. A call through
// it is slower than a direct one, but gets its arguments intact.
func (u *unit) wrapper(r *routine) string {
	return u.once(r, func() string {
		name := u.global(r.object.Name(), r.rep)
		u.link("%s(&%s, %s)", u.host("Publish"), name, r.name)
		return name
	})
}

// directly reports whether yaegi can call the routine by name. It then misplaces
// variadic arguments, and takes -0 for 0, which a call can only check for in a float.
func (r *routine) directly() bool {
	for in := range r.rep.Ins() {
		if holdsFloat(in) && in.Kind() != reflect.Float32 && in.Kind() != reflect.Float64 {
			return false
		}
	}
	return r.here && !r.rep.IsVariadic()
}

func holdsFloat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Float32, reflect.Float64, reflect.Complex64, reflect.Complex128:
		return true
	case reflect.Array:
		return holdsFloat(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if holdsFloat(f.Type) {
				return true
			}
		}
	}
	return false
}

// title is the routine's name in a stack.
func (r *routine) title() string {
	if r.receiver == nil {
		return r.object.Name()
	}
	name := types.Unalias(pointee(r.object.Signature().Recv().Type())).(*types.Named).Obj().Name()
	if isPointer(r.receiver) {
		name = "(*" + name + ")"
	}
	return name + "." + r.object.Name()
}

// compile writes the routine's declaration.
func (u *unit) compile(r *routine) {
	u.source, u.pos = r.origin.source, r.origin.pos
	syntax := r.function.Syntax
	f := u.newFunction(u.contextOf(r), syntax)
	f.routine, f.entry = r, r.function == u.cell.Main
	if r.types != nil {
		f.hold(r) // An instance is outdated with its generic function.
	}
	fmt.Fprintf(&u.functions, "func %s%s\n\n", r.name, f.definition(r.object.Signature(), r.rep, syntax.Body))
}

func (u *unit) contextOf(r *routine) *context {
	u.usage.scan(r.info, r.function.Syntax)
	return newContext(r.info, r.types, r.function.Source, r.title())
}
