package lower

// Every conversion is spelt out. One to an interface copies the value, in a
// dyn.Box unless its representation is its exact type.

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

var boxRep = reflect.TypeFor[dyn.Box]()

// convert converts v to a type, implicitly or explicitly.
func (f *function) convert(v value, to types.Type) value { return f.represent(v, to, f.rep(to)) }

// represent is convert to a given representation, which a library may dictate.
func (f *function) represent(v value, to types.Type, rep reflect.Type) value {
	switch {
	case v.isNil():
		return zero(to, rep)
	case v.rep == rep:
		return v.as(to)
	case rep.Kind() == reflect.Interface:
		return f.toInterface(v, to, rep)
	case v.known != nil && is(to, types.IsFloat|types.IsComplex): // as T(1) is, for a type parameter
		return f.constant(to, v.known)
	case v.known != nil && rep.Kind() == reflect.Slice:
		// The compiler gives the bytes or the runes of a constant no spare capacity.
		whole := f.compute(to, &flat.Convert{X: v.expr, Rep: rep}).expr
		return f.compute(to, &flat.Slice{X: whole, High: &flat.Len{X: whole}, Max: &flat.Len{X: whole}, Rep: rep})
	case v.rep.Kind() == reflect.Slice && (rep.Kind() == reflect.Array || rep.Kind() == reflect.Pointer):
		v = f.simple(v)
		have, want := f.copied(length(v)), f.integer(int(pointee(to).Underlying().(*types.Array).Len()))
		f.check(f.compare(have, token.LSS, want), "FailConversion", have, want)
	}
	return operation(to, &flat.Convert{X: v.expr, Rep: rep})
}

func (f *function) toInterface(v value, to types.Type, rep reflect.Type) value {
	conversion := &flat.ToInterface{X: v.expr, Rep: rep}
	switch fromInterface := v.rep.Kind() == reflect.Interface; {
	case fromInterface && !v.rep.Implements(rep):
		f.requireBoxImplements(v.typ, to, rep)
		conversion.Site = f.here()
	case !fromInterface && !f.native(v.typ):
		f.requireBoxImplements(v.typ, to, rep)
		conversion.Box = f.describe(v.typ)
	}
	return f.compute(to, conversion)
}

func (f *function) requireBoxImplements(from, to types.Type, rep reflect.Type) {
	if !boxRep.Implements(rep) {
		wayRound := flat.ImplementInstead
		if rep.PkgPath() == "gonum.org/v1/gonum/mat" {
			wayRound = "copy the numbers to a mat.Dense, or declare the type and its methods in a local package"
		} else if named, _ := types.Unalias(to).(*types.Named); f.compiledType(to) != nil && (named == nil || cell.IsOwn(named.Obj())) {
			wayRound = "that is compiled, so put %%compile above this type and its methods too"
		} else if !f.library.IsBuiltIn(rep.PkgPath()) {
			wayRound = "declare the type and its methods in a local package"
		}
		refuse("using "+typeName(from, false)+" as "+typeName(to, false), wayRound)
	}
}

// assert is the type assertion x.(t). It yields the zero value if it fails.
func (f *function) assert(x value, t types.Type) (result, ok value) {
	result, ok = f.temp(t), f.temp(boolType)
	assertion := &flat.Assert{Value: result.asVar(), OK: ok.asVar(), X: x.expr, Type: f.describe(t)}
	if result.rep.Kind() != reflect.Interface || !boxRep.Implements(result.rep) {
		assertion.Site = f.here()
	}
	f.emit(assertion)
	return result, ok
}

func (f *function) assertion(e *ast.TypeAssertExpr, commaOK bool) []value {
	x, t := f.simple(f.evaluate(e.X)), f.typeOf(e.Type)
	f.visitAt(e.Lparen)
	result, ok := f.assert(x, t)
	if commaOK {
		return []value{result, ok}
	}
	f.check(not(ok), "FailAssert", compiledValue("type", reflect.ValueOf(f.describe(t))), x, f.text(typeName(x.typ, false)))
	return []value{result}
}
