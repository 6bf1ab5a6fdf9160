package flat

import (
	"go/token"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// An Expr is an expression. A *Var, a *Deref, and a *Field or an *Index of one of
// those or of a slice, are also places that can be assigned to.
type Expr interface {
	Type() reflect.Type
}

// Values.
type (
	// A Const is a compiled value: a number, a string, a function of the library,
	// or a pointer to something that the host holds. It is never nil.
	Const struct {
		Value reflect.Value
		// Name is the full name of a library's function, such as "math.Sqrt", or
		// else any name that helps a reader.
		Name string
	}

	// Zero is the zero value of a type.
	Zero struct{ Rep reflect.Type }

	// A Routine is the function that a slot holds now.
	Routine struct {
		Slot *Slot
		// Func is that function, if it is of this unit and a call may rely on that.
		Func *Func
	}

	// A Method is a function that calls a method of its first argument, which is
	// an interface and is not nil.
	Method struct {
		Requirement dyn.Requirement
		Rep         reflect.Type
	}
)

// Places, and operations on values.
type (
	// Deref is *X.
	Deref struct {
		X Expr
		// Check says that X may be nil.
		Check bool
		Site  *rt.Site
	}

	// Field is X.Name, for a struct X. In a library's struct it may be promoted.
	Field struct {
		X     Expr
		Field reflect.StructField
	}

	// Index is X[I], for an array, a slice or a string, and an I of any integer type.
	Index struct {
		X, I Expr
		// Check says that I may be out of range.
		Check bool
		Site  *rt.Site
	}

	// Lookup is Map[Key].
	Lookup struct{ Map, Key Expr }

	// Len is len(X) or cap(X), for anything but an array.
	Len struct {
		X   Expr
		Cap bool
	}

	// Unary is -X, ^X or !X.
	Unary struct {
		Op token.Token
		X  Expr
	}

	// Binary is X Op Y, but for && and ||. The operands have one type, unless it is
	// a shift. Nothing that holds an interface is compared, other than with a Zero.
	Binary struct {
		Op   token.Token
		X, Y Expr
		Site *rt.Site // of a division or a shift
	}

	// A Builtin is a call of min or max, with two operands, or of real, imag or complex.
	Builtin struct {
		Name string
		Args []Expr
		Rep  reflect.Type
	}

	// Convert converts X to a type that is no interface. A slice that becomes an
	// array, or a pointer to one, is long enough.
	Convert struct {
		X   Expr
		Rep reflect.Type
	}

	// ToInterface puts a copy of X in an interface of type Rep. If X is an
	// interface, it is its content that goes in.
	ToInterface struct {
		X Expr
		// Box is the type to box X with, or nil if it goes in as it is.
		Box *dyn.Type
		Rep reflect.Type
		// Site is blamed if X is an interface whose content Rep cannot hold.
		Site *rt.Site
	}

	// Address is &X.
	Address struct{ X Expr }

	// Slice is X[Low:High:Max], for a slice, a string, or an array that is a place.
	// The indexes are of any integer types, or nil.
	Slice struct {
		X, Low, High, Max Expr
		Rep               reflect.Type
		Site              *rt.Site
	}
)

// Expressions that make something new.
type (
	// A Composite is a struct, an array, or a slice of length Len. The parts that
	// it does not list are zero. An array or a slice lists its first ones, in order.
	Composite struct {
		Rep   reflect.Type
		Len   int
		Parts []Part
		// Transient says that a slice is dead by the time that this call of the function builds it
		// again, or returns. A back end may then reuse its memory.
		Transient bool
	}

	// New is a pointer to a new variable of type Elem.
	New struct {
		Elem reflect.Type
		// Transient is as for a Composite.
		Transient bool
	}

	// Make makes a slice, a map or a channel. The sizes are ints, and are in range.
	Make struct {
		Rep   reflect.Type
		Sizes []Expr
	}

	// Append appends elements to the slice X. With Spread there is one, a slice of
	// the same type or a string.
	Append struct {
		X      Expr
		Elems  []Expr
		Spread bool
	}

	// A Literal is a function literal.
	Literal struct{ Func *Func }

	// Bind is the function Fn with its first argument bound to a copy of Receiver.
	Bind struct {
		Fn, Receiver Expr
		Rep          reflect.Type
	}
)

// A Part is one field or element of a Composite.
type Part struct {
	Index int
	Value Expr
}

// Type implements Expr.
func (e *Var) Type() reflect.Type { return e.Rep }

// Type implements Expr.
func (e *Const) Type() reflect.Type { return e.Value.Type() }

// Type implements Expr.
func (e *Zero) Type() reflect.Type { return e.Rep }

// Type implements Expr.
func (e *Routine) Type() reflect.Type { return e.Slot.Pointer.Type().Elem() }

// Type implements Expr.
func (e *Method) Type() reflect.Type { return e.Rep }

// Type implements Expr.
func (e *Deref) Type() reflect.Type { return e.X.Type().Elem() }

// Type implements Expr.
func (e *Field) Type() reflect.Type { return e.Field.Type }

// Type implements Expr.
func (e *Index) Type() reflect.Type {
	if t := e.X.Type(); t.Kind() != reflect.String {
		return t.Elem()
	}
	return Byte
}

// Type implements Expr.
func (e *Lookup) Type() reflect.Type { return e.Map.Type().Elem() }

// Type implements Expr.
func (e *Len) Type() reflect.Type { return Int }

// Type implements Expr.
func (e *Unary) Type() reflect.Type { return e.X.Type() }

// Type implements Expr.
func (e *Binary) Type() reflect.Type {
	if IsComparison(e.Op) {
		return Bool
	}
	return e.X.Type()
}

// Type implements Expr.
func (e *Builtin) Type() reflect.Type { return e.Rep }

// Type implements Expr.
func (e *Convert) Type() reflect.Type { return e.Rep }

// Type implements Expr.
func (e *ToInterface) Type() reflect.Type { return e.Rep }

// Type implements Expr.
func (e *Address) Type() reflect.Type { return reflect.PointerTo(e.X.Type()) }

// Type implements Expr.
func (e *Slice) Type() reflect.Type { return e.Rep }

// Type implements Expr.
func (e *Composite) Type() reflect.Type { return e.Rep }

// Type implements Expr.
func (e *New) Type() reflect.Type { return reflect.PointerTo(e.Elem) }

// Type implements Expr.
func (e *Make) Type() reflect.Type { return e.Rep }

// Type implements Expr.
func (e *Append) Type() reflect.Type { return e.X.Type() }

// Type implements Expr.
func (e *Literal) Type() reflect.Type { return e.Func.Type }

// Type implements Expr.
func (e *Bind) Type() reflect.Type { return e.Rep }
