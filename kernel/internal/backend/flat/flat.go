// Package flat defines the typed, flat form that a checked cell is lowered to,
// and that the back ends run.
//
// The form is a small language with the meaning of Go:
//
//   - Every expression has a compiled type, its representation (see package dyn).
//     No type is declared, so there are no methods, generics or untyped values,
//     and every conversion is spelt out.
//   - A function is a list of statements. Control flow is labels and jumps.
//   - An expression makes no call and changes no variable. Its operands are
//     evaluated left to right. One that can panic has the site to blame.
//
// The form says nothing of how it is run. Package yaegi prints it as Go for that
// interpreter, and package closure compiles it to closures.
package flat

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// A Unit is one cell.
type Unit struct {
	// Funcs are the functions that no other contains. Each has at least one slot.
	Funcs []*Func
	// Body is the one of them that runs the cell's statements.
	Body *Func
	// Forwarders are made when the unit is linked.
	Forwarders []Forwarder
}

// Run returns the function that runs the statements of a unit that has been linked.
func (u *Unit) Run() func() { return *u.Body.Slots[0].Pointer.Interface().(*func()) }

// A Slot is a variable that holds a function. It is how functions reach each
// other across cells and across back ends.
type Slot struct {
	Pointer reflect.Value // to the variable
	// Cache is where a back end may keep a quicker way to call the function.
	Cache any
}

// NewSlot returns an empty slot for a function of type t.
func NewSlot(t reflect.Type) *Slot { return &Slot{Pointer: reflect.New(t)} }

// A Forwarder is a function that calls whatever a slot holds at the time.
type Forwarder struct {
	Into reflect.Value // points to the variable that receives the forwarder
	To   *Slot
	ID   string // as for a Func
}

// A Func is a declared function or method, an instance of a generic one, a
// function literal, or some of a cell's statements.
type Func struct {
	Name string // as a stack shows it; "" for a cell's statements
	// ID is the same in any process that has compiled the same cells. Those of literals are
	// left to the back end.
	ID string
	// Site is where the function starts. It is nil in the library's source.
	Site *rt.Site
	// Type has a method's receiver as its first parameter.
	Type   reflect.Type
	Params []*Var
	Body   []Stmt
	// Guard is what the function's Poll statements test, unless they name another.
	Guard *rt.Guard
	// Slots hold the function once its unit is linked. A literal has none. The first
	// is for this version of the function, and a redefinition leaves it alone.
	Slots []*Slot
	// Shown holds the variables that a panic's stack shows at each site.
	Shown map[*rt.Site][]Shown

	// Once says that the function is called only once, as a cell's statements are.
	Once bool
	// Gotos says that jumps may enter loops, and repeat any statement.
	Gotos bool

	// Free lists the variables of enclosing functions that a literal uses, itself
	// or in a literal inside it. Analyze sets it.
	Free []*Var
}

// NewFunc returns a function of type t, with its parameters.
func NewFunc(t reflect.Type) *Func {
	fn := &Func{Type: t}
	for in := range t.Ins() {
		fn.Params = append(fn.Params, &Var{Name: "p", Rep: in, Owner: fn})
	}
	return fn
}

// Show adds a variable to those of a site.
func (fn *Func) Show(site *rt.Site, v Shown) {
	if fn.Shown == nil {
		fn.Shown = map[*rt.Site][]Shown{}
	}
	fn.Shown[site] = append(fn.Shown[site], v)
}

// A Shown variable has a Value, or else a Var. A back end leaves out a Var that the function
// has no other use for.
type Shown struct {
	rt.Variable
	Var *Var
}

// Fits reports whether the variable is held as its Type says. A library may have dictated otherwise.
func (v Shown) Fits() bool {
	if v.Var != nil {
		return v.Var.Rep == v.Type.Rep
	}
	return v.Value.Type() == v.Type.Rep
}

// A Var is a parameter, a local variable or a temporary.
type Var struct {
	Name  string // need not be unique
	Rep   reflect.Type
	Owner *Func

	// Temporary says that the variable has no Declare statement, and holds
	// nothing in particular until it is assigned.
	Temporary bool
	// Fixed says that the variable does not change while a function literal that
	// uses it can be called, so that the literal may keep a copy.
	Fixed bool
	// NonNegative says that an integer is never below zero.
	NonNegative bool

	// Addressed says that something may point to the variable, and Captured that
	// a function literal uses it. Analyze sets them.
	Addressed, Captured bool
}

// Escapes reports whether anything but its own function can reach the variable.
func (v *Var) Escapes() bool { return v.Addressed || v.Captured }
