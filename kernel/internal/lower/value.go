package lower

// yaegi mistypes untyped constants in shifts, conversions and mixed arithmetic.
// go/types folds every constant here, and each becomes a typed, compiled symbol.

import (
	"fmt"
	exact "go/constant"
	"go/types"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/rt"
)

// A value is an expression of the output. It has no effects and cannot panic:
// whatever it needed was emitted before.
type value struct {
	code string
	typ  types.Type
	rep  reflect.Type
	form form

	// known is the value of a constant.
	known exact.Value
	// natural says that an integer is not negative.
	natural bool
	// notNil says that a pointer is not nil.
	notNil bool
	// disposable says that a temporary was assigned once, for one use.
	disposable bool
	// lengthOf is x where the value is len(x).
	lengthOf *value
	// pointer is p where the value is *p.
	pointer *value
	// located returns the value as a *p, where yaegi could not take its address.
	located func() value
	// root is the notebook's variable that the value is a part of, if any.
	root *cell.Variable
}

// A form says how tightly a value binds, and beyond that how stable it is. The
// forms of binary expressions are their precedences, 1 to 5.
type form int

const (
	unary     form = iota + 6
	postfix        // an index, a selector or a conversion
	variable       // a name, of something that may change
	temporary      // a name, of something that holds until the statement ends
	fixed          // a name, of something that holds wherever it is in scope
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

func (v value) as(t types.Type) value {
	v.typ = t
	return v
}

func (v value) isNil() bool { return v.rep == nil }

func list(values []value) string {
	codes := make([]string, len(values))
	for i, v := range values {
		codes[i] = v.code
	}
	return strings.Join(codes, ", ")
}

// deref returns *p, for a pointer that is not nil.
func deref(p value, elem types.Type) value {
	return value{code: "*" + p.operand(unary), typ: elem, rep: p.rep.Elem(), form: unary, pointer: &p}
}

// constant returns a constant of a basic type.
func (u *unit) constant(t types.Type, known exact.Value) value {
	v := value{typ: t, rep: u.rep(t), form: constant, known: known}
	compiled := reflect.New(v.rep).Elem()
	float := func(x exact.Value) float64 {
		if kind := v.rep.Kind(); kind == reflect.Float32 || kind == reflect.Complex64 {
			f, _ := exact.Float32Val(exact.ToFloat(x))
			return float64(f)
		}
		f, _ := exact.Float64Val(exact.ToFloat(x))
		return f
	}
	switch {
	case compiled.CanInt():
		i, _ := exact.Int64Val(exact.ToInt(known))
		compiled.SetInt(i)
		v.known, v.natural = exact.ToInt(known), i >= 0
	case compiled.CanUint():
		i, _ := exact.Uint64Val(exact.ToInt(known))
		compiled.SetUint(i)
		v.known, v.natural = exact.ToInt(known), true
	case compiled.CanFloat():
		compiled.SetFloat(float(known) + 0) // a constant is never -0
	case compiled.CanComplex():
		compiled.SetComplex(complex(float(exact.Real(known))+0, float(exact.Imag(known))+0))
	case compiled.Kind() == reflect.String:
		compiled.SetString(exact.StringVal(known))
	default:
		compiled.SetBool(exact.BoolVal(known))
	}
	plain := compiled.Interface()
	v.code = u.once([1]any{plain}, func() string { return u.export("k", reflect.ValueOf(plain)) })
	return v
}

func (u *unit) integer(i int) value { return u.constant(intType, exact.MakeInt64(int64(i))) }

func (u *unit) boolean(b bool) value { return u.constant(boolType, exact.MakeBool(b)) }

func (u *unit) text(s string) value { return u.constant(types.Typ[types.String], exact.MakeString(s)) }

// zero returns a zero value, as a variable that is never assigned.
func (u *unit) zero(t types.Type, rep reflect.Type) value {
	name := u.once([1]reflect.Type{rep}, func() string { return u.global("zero", rep) })
	return value{code: name, typ: t, rep: rep, form: fixed}
}

var siteRep = reflect.TypeFor[*rt.Site]()

func (u *unit) noSite() string { return u.zero(nil, siteRep).code }

// temp returns a temporary of type t, whose content is arbitrary.
func (f *function) temp(t types.Type) value { return f.scratch(f.rep(t)).as(t) }

// compute assigns an expression to a new temporary.
func (f *function) compute(t types.Type, rep reflect.Type, format string, args ...any) value {
	v := f.scratch(rep).as(t)
	f.set(v, fmt.Sprintf(format, args...))
	v.disposable = true
	return v
}

// copied returns v's present value in a temporary.
func (f *function) copied(v value) value {
	if v.isNil() {
		return v
	}
	c := f.compute(v.typ, v.rep, "%s", v)
	c.natural, c.notNil = v.natural, v.notNil
	return c
}

// atLeast returns v in a form at least as stable as least.
func (f *function) atLeast(least form, v value) value {
	if v.form >= least {
		return v
	}
	return f.copied(v)
}

// simple returns v as a name, so that it can be used twice.
func (f *function) simple(v value) value { return f.atLeast(variable, v) }

// pinned returns v so that later assignments do not change it.
func (f *function) pinned(v value) value { return f.atLeast(temporary, v) }

// economical returns v in the form that costs least. yaegi allocates a place for
// each operation on every call, while a temporary is shared, but takes a step more.
func (f *function) economical(v value) value {
	if f.loops > 0 {
		return v
	}
	return f.simple(v)
}

// varying returns v as anything but a constant, which yaegi would fold or check.
func (f *function) varying(v value) value {
	if v.form == constant {
		return f.copied(v)
	}
	return v
}

// byPointer returns the address of a copy of v, for a compiled function to read.
func (f *function) byPointer(v value) string {
	if v.form != temporary {
		v = f.copied(v)
	}
	return "&" + v.code
}
