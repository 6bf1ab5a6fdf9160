package yaegi

// yaegi mistypes untyped constants in shifts, conversions and mixed arithmetic.
// Each constant becomes a typed, compiled symbol.

import (
	"fmt"
	"reflect"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// A value is an expression of the output. It has no effects and cannot panic:
// whatever it needed was printed before.
type value struct {
	code string
	rep  reflect.Type
	form form

	// known is the value of a constant.
	known reflect.Value
	// nonNegative says that a signed integer is not below zero.
	nonNegative bool
	// disposable says that a temporary was assigned once, for one use.
	disposable bool
	// pointer is p where the value is *p.
	pointer *value
	// located returns the value as a *p, where yaegi could not take its address.
	located func() value
}

// A form says how tightly a value binds. The forms of binary expressions are
// their precedences, 1 to 5.
type form int

const (
	unary   form = iota + 6
	postfix      // an index, a selector or a conversion
	variable
	constant
)

func (v value) String() string { return v.code }

// operand returns the code, in parentheses if it binds less tightly than least.
func (v value) operand(least form) string {
	if v.form < least {
		return "(" + v.code + ")"
	}
	return v.code
}

func list(values []value) string {
	return lists.Join(values, ", ", value.String)
}

// constant returns a compiled value, which is not nil, as a symbol. Values with one id share it.
func (f *file) constant(id any, known reflect.Value) value {
	code := f.once([1]any{id}, func() string { return f.export("k", known) })
	return value{code: code, rep: known.Type(), form: constant, known: known, nonNegative: known.CanInt() && known.Int() >= 0}
}

// literal is constant for a comparable value, which is its own id.
func (f *file) literal(x any) value { return f.constant(x, reflect.ValueOf(x)) }

// zero returns a zero value, as a variable that is never assigned.
func (f *file) zero(rep reflect.Type) value {
	name := f.once([1]reflect.Type{rep}, func() string { return f.global("zero", rep) })
	return value{code: name, rep: rep, form: variable}
}

// zeroOf returns the constant 0 in a number's type.
func (f *file) zeroOf(v value) value { return f.literal(reflect.Zero(v.rep).Interface()) }

// compute assigns an expression to a new temporary.
func (fr *frame) compute(rep reflect.Type, format string, args ...any) value {
	v := fr.scratch(rep)
	fr.set(v, fmt.Sprintf(format, args...))
	v.disposable = true
	return v
}

// callHost calls a function of support that has one result.
func (fr *frame) callHost(name string, args ...value) value {
	return fr.compute(fr.support[name].Type().Out(0), "%s(%s)", fr.host(name), list(args))
}

// copied returns v's present value in a temporary.
func (fr *frame) copied(v value) value {
	c := fr.compute(v.rep, "%s", v)
	c.nonNegative = v.nonNegative
	return c
}

// simple returns v as a name, so that it can be used twice.
func (fr *frame) simple(v value) value {
	if v.form >= variable {
		return v
	}
	return fr.copied(v)
}

// economical returns v in the form that costs least. yaegi allocates a place for
// each operation on every call, while a temporary is shared, but takes a step more.
func (fr *frame) economical(v value) value {
	if fr.loops > 0 {
		return v
	}
	return fr.simple(v)
}

// varying returns v as anything but a constant, which yaegi would fold or check.
func (fr *frame) varying(v value) value {
	if v.form == constant {
		return fr.copied(v)
	}
	return v
}

// pointerTo returns the address of a variable, for a native function to store through.
func pointerTo(v value) value { return value{code: "&" + v.code, form: unary} }

// byPointer returns the address of a copy of v, for a native function to read.
// A pointer keeps the types of nil and of interfaces.
func (fr *frame) byPointer(v value) value {
	if !v.disposable {
		v = fr.copied(v)
	}
	return pointerTo(v)
}
