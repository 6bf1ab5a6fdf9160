package lower

// yaegi converts to an interface by aliasing the variable. Every conversion is
// spelt out here, and one to an interface copies the value, boxed if need be.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/dyn"
)

var boxRep = reflect.TypeFor[dyn.Box]()

const implementInstead = "declare an interface of your own with the same methods, or use a library type that implements it"

// convert converts v to a type, implicitly or explicitly.
func (f *function) convert(v value, to types.Type) value { return f.represent(v, to, f.rep(to)) }

// represent is convert to a given representation, which a library may dictate.
func (f *function) represent(v value, to types.Type, rep reflect.Type) value {
	switch {
	case v.isNil():
		return f.zero(to, rep)
	case rep.Kind() == reflect.Interface:
		return f.toInterface(v, to, rep)
	case v.rep == rep:
		return v.as(to)
	case v.known != nil && is(to, types.IsFloat|types.IsComplex): // as T(1) is, for a type parameter
		return f.constant(to, v.known)
	case v.known != nil && rep.Kind() == reflect.Slice:
		// The compiler gives the bytes or the runes of a constant no spare capacity.
		whole := f.compute(to, rep, "%s(%s)", f.spell(rep), f.varying(v))
		n := f.copied(f.length(whole))
		return f.compute(to, rep, "%s[:%s:%s]", whole, n, n)
	case v.rep.Kind() == reflect.Slice && (rep.Kind() == reflect.Array || rep.Kind() == reflect.Pointer):
		v = f.simple(v)
		have, want := f.length(v), f.integer(int(pointee(to).Underlying().(*types.Array).Len()))
		f.check(f.compare(have, token.LSS, want).code, "FailConversion", have, want)
	case rep.Kind() == reflect.Float32 && is(v.typ, types.IsInteger):
		v = f.compute(types.Typ[types.Float32], reflect.TypeFor[float32](), "%s(%s)", f.host("Float32"), v)
	case rep.Kind() == reflect.Int32 && is(v.typ, types.IsFloat):
		v = f.compute(types.Typ[types.Int32], reflect.TypeFor[int32](), "%s(%s)", f.host("Int32"), f.convert(v, types.Typ[types.Float64]))
	}
	if v.rep == rep {
		return v.as(to)
	}
	name := f.spell(rep)
	if name[0] == '*' {
		name = "(" + name + ")"
	}
	return value{code: name + "(" + f.varying(v).code + ")", typ: to, rep: rep, form: postfix}
}

func (f *function) toInterface(v value, to types.Type, rep reflect.Type) value {
	fromInterface := v.rep.Kind() == reflect.Interface
	switch {
	case v.rep == rep:
		return v.as(to)
	case fromInterface && !v.rep.Implements(rep):
		f.requireBoxImplements(v.typ, to, rep)
		result := f.scratch(rep).as(to)
		f.emit("%s(%s, &%s)", f.host("Store"), v, result)
		return result
	case fromInterface || native(v.typ):
		return f.compute(to, rep, "%s", f.simple(v))
	}
	f.requireBoxImplements(v.typ, to, rep)
	return f.compute(to, rep, "(%s{%s, %s})", f.spell(boxRep), f.descriptor(v.typ), f.simple(v))
}

func (f *function) requireBoxImplements(from, to types.Type, rep reflect.Type) {
	if !boxRep.Implements(rep) {
		refuse("using "+typeName(from, false)+" as "+typeName(to, false), implementInstead)
	}
}

func (f *function) descriptor(t types.Type) string { return f.pointer("type", f.describe(t)) }

// assert is the type assertion x.(t). It yields the zero value if it fails.
func (f *function) assert(x value, t types.Type) (result, ok value) {
	result = f.temp(t)
	if result.rep.Kind() == reflect.Interface && !boxRep.Implements(result.rep) {
		f.mayPanic()
	}
	return result, f.compute(boolType, boolRep, "%s(%s, %s, &%s)", f.host("Assert"), f.descriptor(t), x, result)
}

func (f *function) assertion(e *ast.TypeAssertExpr, commaOK bool) []value {
	x, t := f.simple(f.evaluate(e.X)), f.typeOf(e.Type)
	f.visitAt(e.Lparen)
	result, ok := f.assert(x, t)
	if commaOK {
		return []value{result, ok}
	}
	f.check(not(ok).code, "FailAssert", value{code: f.descriptor(t)}, x, f.text(typeName(x.typ, false)))
	return []value{result}
}
