package lower

import (
	exact "go/constant"
	"go/types"
	"reflect"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
)

// A value is an expression of the output, with its Go type. The calls in it have
// been made. The rest is evaluated where the value is used.
type value struct {
	expr      flat.Expr // nil for the untyped nil
	typ       types.Type
	rep       reflect.Type
	stability stability

	// known is the value of a constant.
	known exact.Value
	// notNil says that a pointer is not nil.
	notNil bool
	// disposable says that a temporary was assigned once, for one use.
	disposable bool
	// root is the notebook's variable that the value is a part of, if any.
	root *cell.Variable
}

// A stability says for how long a value stays the same.
type stability int

const (
	computed  stability = iota // an operation, to evaluate only once
	variable                   // a name, of something that a call may change
	private                    // a name, of something that only an assignment to it changes
	temporary                  // holds until the statement ends
	fixed                      // holds wherever it is in scope
	constant
)

func (v value) as(t types.Type) value {
	v.typ = t
	return v
}

func (v value) isNil() bool { return v.expr == nil }

// asVar returns the variable that v is known to be.
func (v value) asVar() *flat.Var { return v.expr.(*flat.Var) }

// operation returns an expression of type t that is yet to be evaluated.
func operation(t types.Type, e flat.Expr) value { return value{expr: e, typ: t, rep: e.Type()} }

func exprs(values []value) []flat.Expr {
	return lists.Map(values, func(v value) flat.Expr { return v.expr })
}

// compiledValue returns something of the host's, which is not nil, as a constant.
func compiledValue(name string, v reflect.Value) value {
	return constantValue(&flat.Const{Value: v, Name: name})
}

func constantValue(c *flat.Const) value {
	return value{expr: c, rep: c.Type(), stability: constant, notNil: true}
}

// deref returns *p, for a pointer that is not nil.
func deref(p value, elem types.Type) value {
	if address, ok := p.expr.(*flat.Address); ok && flat.Same(address.X, flat.Root(address.X)) {
		return value{expr: address.X, typ: elem, rep: address.X.Type(), stability: variable}
	}
	return operation(elem, &flat.Deref{X: p.expr})
}

// constant returns a constant of a basic type.
func (u *unit) constant(t types.Type, known exact.Value) value {
	compiled := reflect.New(u.rep(t)).Elem()
	float := func(x exact.Value) float64 {
		if kind := compiled.Kind(); kind == reflect.Float32 || kind == reflect.Complex64 {
			f, _ := exact.Float32Val(exact.ToFloat(x))
			return float64(f)
		}
		f, _ := exact.Float64Val(exact.ToFloat(x))
		return f
	}
	switch {
	case compiled.CanInt():
		known = exact.ToInt(known)
		i, _ := exact.Int64Val(known)
		compiled.SetInt(i)
	case compiled.CanUint():
		known = exact.ToInt(known)
		i, _ := exact.Uint64Val(known)
		compiled.SetUint(i)
	case compiled.CanFloat():
		compiled.SetFloat(float(known) + 0) // a constant is never -0
	case compiled.CanComplex():
		compiled.SetComplex(complex(float(exact.Real(known))+0, float(exact.Imag(known))+0))
	case compiled.Kind() == reflect.String:
		compiled.SetString(exact.StringVal(known))
	default:
		compiled.SetBool(exact.BoolVal(known))
	}
	v := compiledValue("k", reflect.ValueOf(compiled.Interface()))
	v.typ, v.known = t, known
	return v
}

func (u *unit) integer(i int) value { return u.constant(intType, exact.MakeInt64(int64(i))) }

func (u *unit) boolean(b bool) value { return u.constant(boolType, exact.MakeBool(b)) }

func (u *unit) text(s string) value { return u.constant(types.Typ[types.String], exact.MakeString(s)) }

func zero(t types.Type, rep reflect.Type) value {
	return value{expr: &flat.Zero{Rep: rep}, typ: t, rep: rep, stability: fixed}
}

// temp returns a temporary of type t, whose content is arbitrary.
func (f *function) temp(t types.Type) value { return f.scratch(f.rep(t)).as(t) }

// compute assigns an expression to a new temporary.
func (f *function) compute(t types.Type, e flat.Expr) value {
	temporary := f.dedicated
	switch e.(type) {
	case *flat.Make, *flat.Append:
		temporary = f.scratch
	}
	v := temporary(e.Type()).as(t)
	f.emit(&flat.Assign{Dst: v.expr, Src: e})
	v.disposable = true
	return v
}

// copied returns v's present value in a temporary.
func (f *function) copied(v value) value {
	if v.isNil() {
		return v
	}
	c := f.compute(v.typ, v.expr)
	c.notNil = v.notNil
	return c
}

// atLeast returns v, or a copy of it if it is less stable than least.
func (f *function) atLeast(least stability, v value) value {
	if v.stability >= least {
		return v
	}
	return f.copied(v)
}

// simple returns v so that it can be used twice.
func (f *function) simple(v value) value { return f.atLeast(variable, v) }

// pinned returns v so that later assignments do not change it.
func (f *function) pinned(v value) value { return f.atLeast(temporary, v) }

// discard evaluates v only for the panic that it may raise.
func (f *function) discard(v value) {
	if !v.isNil() && !isLocal(v.expr, nil) {
		f.copied(v)
	}
}

// isLocal reports whether e cannot panic, and reads nothing but constants and the
// variables that allowed accepts. A nil allowed accepts any.
func isLocal(e flat.Expr, allowed func(*flat.Var) bool) bool {
	for part := range flat.Walk(e) {
		switch part := part.(type) {
		case *flat.Const, *flat.Zero, *flat.Unary:
		case *flat.Var:
			if allowed != nil && !allowed(part) {
				return false
			}
		case *flat.Field:
			if len(part.Field.Index) > 1 {
				return false
			}
		case *flat.Binary:
			if _, byConstant := part.Y.(*flat.Const); !byConstant && checksOperand(part.Op) {
				return false
			}
		default:
			return false
		}
	}
	return true
}
