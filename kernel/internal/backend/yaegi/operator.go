package yaegi

// yaegi gives the operands of an operator the type of what it is assigned to,
// which is wrong for a shift's count, and it folds constants in its own way. It
// lacks min and max.

import (
	"go/token"
	"reflect"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

func prefix(op token.Token, x value) value {
	return value{code: op.String() + x.operand(postfix), rep: x.rep, form: unary}
}

// binary returns e with op in place of its operator.
func (fr *frame) binary(e *flat.Binary, op token.Token) value {
	x := fr.expr(e.X)
	if _, isZero := e.Y.(*flat.Zero); isZero && flat.CanBeNil(x.rep) {
		return fr.operate(fr.varying(x), op, value{code: "nil", form: variable})
	}
	return fr.operate(x, op, fr.checkOperand(op, fr.expr(e.Y), e.Site))
}

// checkOperand returns an operator's right operand, checked for what would panic.
func (fr *frame) checkOperand(op token.Token, y value, site *rt.Site) value {
	switch {
	case y.form == constant:
	case flat.IsShift(op):
		if y = fr.simple(y); !y.nonNegative && !flat.IsUnsigned(y.rep) {
			fr.check(fr.operate(y, token.LSS, fr.zeroOf(y)).code, site, "FailShift")
		}
	case (op == token.QUO || op == token.REM) && flat.IsInteger(y.rep):
		y = fr.simple(y)
		fr.check(fr.operate(y, token.EQL, fr.zeroOf(y)).code, site, "FailDivide")
	}
	return y
}

// operate applies an operator that cannot panic.
func (fr *frame) operate(x value, op token.Token, y value) value {
	if y.form == constant {
		x = fr.varying(x)
	}
	binds := form(op.Precedence())
	v := value{code: x.operand(binds) + " " + op.String() + " " + y.operand(binds+1), rep: x.rep, form: binds}
	if flat.IsComparison(op) {
		v.rep = flat.Bool
	}
	return v
}

// condition returns code that is true where e has the given value, or "" for no e.
func (fr *frame) condition(e flat.Expr, when bool) string {
	if e == nil {
		return ""
	}
	if comparison, ok := e.(*flat.Binary); ok && !when {
		if op, ok := comparison.Opposite(); ok {
			return fr.binary(comparison, op).code
		}
	}
	v := fr.varying(fr.expr(e))
	if !when {
		v = prefix(token.NOT, v)
	}
	return v.code
}

func (fr *frame) builtin(e *flat.Builtin) value {
	args := lists.Map(e.Args, fr.expr)
	if e.Name != "min" && e.Name != "max" || flat.IsFloat(e.Rep) { // Native code minds NaN and -0.
		host := map[string]string{"min": "Min", "max": "Max", "complex": "Complex", "real": "Real", "imag": "Imag"}[e.Name]
		for i, v := range args {
			args[i] = fr.convert(v, fr.support[host].Type().In(i))
		}
		return fr.convert(fr.callHost(host, args...), e.Rep)
	}
	keeps := token.GEQ
	if e.Name == "max" {
		keeps = token.LEQ
	}
	best, other, end := fr.copied(args[0]), fr.simple(args[1]), fr.newLabel()
	fr.jump(fr.operate(other, keeps, best).code, end)
	fr.set(best, other.code)
	fr.place(end)
	return value{code: best.code, rep: best.rep, form: variable}
}

// convert converts v to a type that is no interface.
func (fr *frame) convert(v value, rep reflect.Type) value {
	switch {
	case rep.Kind() == reflect.Float32 && flat.IsInteger(v.rep):
		v = fr.callHost("Float32", v)
	case rep.Kind() == reflect.Int32 && flat.IsFloat(v.rep):
		v = fr.callHost("Int32", fr.convert(v, reflect.TypeFor[float64]()))
	}
	if v.rep == rep {
		return v
	}
	name := fr.spell(rep)
	if name[0] == '*' {
		name = "(" + name + ")"
	}
	return value{code: name + "(" + fr.varying(v).code + ")", rep: rep, form: postfix}
}
