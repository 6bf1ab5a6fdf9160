package lower

// Each declared function has a slot, which a later cell can fill with new code.
// Calls within a cell may be direct or inlined instead, so package cell has their
// callers compiled again when a callee changes.

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// A routine is a declared function or method, or an instance of a generic one.
type routine struct {
	object *types.Func
	// function is the source, or nil if this cell has only the signature.
	function  *cell.Function
	info      *types.Info
	types     *substitution
	receiver  types.Type // or nil
	signature *types.Signature
	rep       reflect.Type

	// here says that this cell compiles it, into fn.
	here bool
	fn   *flat.Func
	// slot and, if the routine lasts, asValue are set by unit.slot.
	slot    *flat.Slot
	asValue reflect.Value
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
			wayRound := u.genericAdvice(obj.Pkg(), "write the few lines that it stands for", "call it from a plain function in a local package")
			refuse("the generic function "+obj.Pkg().Name()+"."+obj.Name(), wayRound)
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
	r := &routine{object: obj, function: function, info: info, origin: origin{u.source, u.pos}}
	u.routines[key] = r
	r.types = u.newSubstitution(function, arguments)
	r.signature = r.types.apply(obj.Type()).(*types.Signature)
	var receiver reflect.Type
	if v := obj.Signature().Recv(); v != nil {
		r.receiver = r.types.apply(v.Type())
		receiver = u.rep(r.receiver)
	}
	r.rep = u.funcRep(receiver, r.signature)
	r.here = !u.lasts(r) || slices.Contains(u.funcsToLower, function)
	return r
}

// lasts reports whether later cells can call the routine, and replace it.
func (u *unit) lasts(r *routine) bool { return r.types == nil && u.cell.Decl(r.object) != nil }

// slot returns the slot that holds the routine, and has the routine compiled if
// that is this cell's job.
func (u *unit) slot(r *routine) *flat.Slot {
	if r.slot != nil {
		return r.slot
	}
	r.slot = flat.NewSlot(r.rep)
	if r.here {
		r.fn, u.queue = flat.NewFunc(r.rep), append(u.queue, r)
		u.program.Funcs = append(u.program.Funcs, r.fn)
	}
	if u.lasts(r) {
		u.share(r)
	}
	if u.bySlot[r.slot] = r; r.here {
		r.fn.Slots = append(r.fn.Slots, r.slot)
		u.bySlot[r.fn.Slots[0]] = r
	}
	return r.slot
}

// A sharedFunc is how cells reach a function that one of them declared.
type sharedFunc struct {
	// latest is what calls use, and follows redefinitions. version is what a stored
	// value such as slow := solve uses: a redefinition makes a new slot, so the
	// value keeps the old code.
	latest, version *flat.Slot
	// asValue points to what the function's name evaluates to: a forwarder to the
	// current version.
	asValue reflect.Value
	code    string
}

// share gives a routine that lasts the slots that it has in other cells.
func (u *unit) share(r *routine) {
	key := r.object.Name() + " " + u.key(r.signature)
	if r.receiver != nil {
		key += " of " + u.key(r.receiver)
	}
	s := u.funcs[key]
	if s.latest == nil {
		s.latest, s.asValue = r.slot, reflect.New(r.rep)
	}
	if code := u.cell.Decl(r.object).Code(); code != s.code {
		s.version, s.code = flat.NewSlot(r.rep), code
	}
	r.slot, r.asValue = s.latest, s.asValue
	if r.here && u.probing != nil {
		r.fn.Slots, u.program.Borrowed = append(r.fn.Slots, s.version), append(u.program.Borrowed, s.version, s.latest)
	} else if r.here {
		r.fn.Slots = append(r.fn.Slots, s.version)
		u.program.Forwarders = append(u.program.Forwarders, flat.Forwarder{Into: s.asValue, To: s.version})
		u.onCommit(func() { u.funcs[key] = s })
	}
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

// finishFuncs lowers the routines that wait, and inlines calls, which may add more. It drops
// a function of the library's source that has been inlined wherever it was called.
func (u *unit) finishFuncs() {
	finished, mentioned := map[*flat.Func]bool{}, map[*flat.Slot]bool{}
	for count := -1; count < len(finished); {
		count = len(finished)
		for i := 0; i < len(u.program.Funcs); i++ { //nolint:intrange // The list grows.
			for ; len(u.queue) > 0; u.queue = u.queue[1:] {
				u.compile(u.queue[0])
			}
			fn := u.program.Funcs[i]
			if r := u.bySlot[fn.Slots[0]]; finished[fn] || r != nil && !cell.IsOwn(r.object) && r.receiver == nil && !mentioned[r.slot] {
				continue
			}
			flat.Analyze(fn)
			u.inlineCalls(fn)
			noteRoutines(fn, mentioned)
			finished[fn] = true
		}
	}
	u.program.Funcs = slices.DeleteFunc(u.program.Funcs, func(fn *flat.Func) bool { return !finished[fn] })
}

// noteRoutines adds to a set the slots that a function and its literals mention.
func noteRoutines(fn *flat.Func, slots map[*flat.Slot]bool) {
	for _, inner := range flat.Functions(fn) {
		for s := range flat.Statements(inner.Body) {
			for e := range flat.Walk(flat.Operands(s)...) {
				if routine, ok := e.(*flat.Routine); ok {
					slots[routine.Slot] = true
				}
			}
		}
	}
}

// compile lowers the routine's declaration.
func (u *unit) compile(r *routine) {
	u.source, u.pos = r.origin.source, r.origin.pos
	syntax := r.function.Syntax
	f := u.newFunction(u.contextOf(r), syntax, r.fn)
	if r.receiver == nil && r.object.Name() == "main" {
		f = f.enterMain(syntax)
	}
	f.routine = r
	if r.types != nil {
		f.hold(r) // An instance is outdated with its generic function.
	}
	f.define(syntax, r.object.Signature(), syntax.Body)
}

func (u *unit) contextOf(r *routine) *context {
	u.usage.scan(r.info, r.function.Syntax)
	u.findReadOnly(r.info, r.function.Syntax)
	return newContext(r.info, r.types, r.function.Source, r.title())
}
