package lower

// yaegi gives the operands of an operator the type of what it is assigned to,
// which is wrong for a shift's count, and it folds constants in its own way.

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"
)

func (f *function) unary(e *ast.UnaryExpr) value {
	if e.Op == token.AND {
		if literal, ok := ast.Unparen(e.X).(*ast.CompositeLit); ok {
			return f.allocate(f.expr(literal))
		}
		return f.address(f.expr(e.X))
	}
	x := f.varying(f.expr(e.X))
	if e.Op == token.ADD {
		return x
	}
	return value{code: e.Op.String() + x.operand(postfix), typ: x.typ, rep: x.rep, form: unary}
}

func (f *function) binary(e *ast.BinaryExpr) value {
	if e.Op == token.LAND || e.Op == token.LOR {
		result, no, end := f.temp(f.typeOf(e)), f.newLabel(), f.newLabel()
		f.branch(e, false, no)
		f.set(result, f.constant(result.typ, exact.MakeBool(true)).code)
		f.jump(end)
		f.place(no)
		f.set(result, f.constant(result.typ, exact.MakeBool(false)).code)
		f.place(end)
		return result
	}
	x, y := f.expr(e.X), f.rightOperand(e.Op, e.Y)
	f.visitAt(e.OpPos)
	if isComparison(e.Op) {
		return f.convert(f.compare(x, e.Op, y), f.typeOf(e))
	}
	return f.operate(x, e.Op, f.checkOperand(e.Op, y))
}

func isComparison(op token.Token) bool { return op.Precedence() == token.EQL.Precedence() }

func isShift(op token.Token) bool { return op == token.SHL || op == token.SHR }

func (f *function) rightOperand(op token.Token, e ast.Expr) value {
	if known := f.ctx.info.Types[e].Value; known != nil && isShift(op) {
		return f.constant(types.Typ[types.Uint64], known)
	}
	return f.expr(e)
}

// checkOperand returns an operator's right operand, checked for what would panic.
func (f *function) checkOperand(op token.Token, y value) value {
	switch {
	case y.form == constant:
	case isShift(op):
		if y = f.simple(y); !isNatural(y) && f.establish(f.notNegative(y)) {
			f.check(f.compare(y, token.LSS, f.zeroOf(y)).code, "FailShift")
		}
	case (op == token.QUO || op == token.REM) && is(y.typ, types.IsInteger):
		if y = f.simple(y); f.establish(f.about(y.code+" != 0", y)) {
			f.check(f.compare(y, token.EQL, f.zeroOf(y)).code, "FailDivide")
		}
	}
	return y
}

func isNatural(v value) bool { return v.natural || is(v.typ, types.IsUnsigned) }

// zeroOf returns the constant 0 in a number's type.
func (f *function) zeroOf(v value) value { return f.constant(v.typ, exact.MakeInt64(0)) }

// operate applies an operator that cannot panic.
func (f *function) operate(x value, op token.Token, y value) value {
	if y.form == constant {
		x = f.varying(x)
	}
	binds := form(op.Precedence())
	return value{code: x.operand(binds) + " " + op.String() + " " + y.operand(binds+1), typ: x.typ, rep: x.rep, form: binds}
}

func (f *function) compare(x value, op token.Token, y value) value {
	if x.isNil() {
		x, y = y, x
	}
	switch {
	case y.isNil():
		x, y.form = f.varying(x), variable
	case types.IsInterface(x.typ) || types.IsInterface(y.typ):
		return f.compareContents(f.convert(x, anyType), op, f.convert(y, anyType))
	case x.rep == y.rep:
	case types.AssignableTo(y.typ, x.typ):
		y = f.represent(y, x.typ, x.rep)
	default:
		x = f.represent(x, y.typ, y.rep)
	}
	if !y.isNil() && holdsInterface(x.typ) {
		return f.compareContents(x, op, y)
	}
	result := f.operate(x, op, y)
	result.typ, result.rep = boolType, boolRep
	return result
}

// compareContents is == or != for operands that are interfaces, or hold some.
func (f *function) compareContents(x value, op token.Token, y value) value {
	f.mayPanic()
	equal := f.compute(boolType, boolRep, "%s(%s, %s)", f.host("Equal"), x, y)
	if op == token.NEQ {
		return not(equal)
	}
	return equal
}

// holdsInterface reports whether comparing or hashing a t can panic.
func holdsInterface(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return holdsInterface(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if holdsInterface(field.Type()) {
				return true
			}
		}
	}
	return types.IsInterface(t)
}

func not(v value) value {
	return value{code: "!" + v.operand(postfix), typ: v.typ, rep: v.rep, form: unary}
}

// branch jumps to a label if a condition has the given value.
func (f *function) branch(e ast.Expr, when bool, to *label) {
	defer f.release(len(f.inUse))
	e = ast.Unparen(e)
	if known := f.ctx.info.Types[e].Value; known != nil {
		if exact.BoolVal(known) == when {
			f.jump(to)
		}
		return
	}
	switch e := e.(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			f.branch(e.X, !when, to)
			return
		}
	case *ast.CallExpr:
		if f.inlineBranch(e, when, to) {
			return
		}
	case *ast.BinaryExpr:
		f.branchBinary(e, when, to)
		return
	}
	f.branchOn(f.evaluate(e), when, to)
}

func (f *function) branchBinary(e *ast.BinaryExpr, when bool, to *label) {
	if isComparison(e.Op) {
		operands := f.operands([]ast.Expr{e.X, e.Y})
		f.visitAt(e.OpPos)
		f.branchCompare(operands[0], e.Op, operands[1], when, to)
		return
	}
	// The left operand decides the whole when it has this value.
	decides, skip := e.Op == token.LOR, f.newLabel()
	if decides == when {
		f.branch(e.X, decides, to)
	} else {
		f.branch(e.X, decides, skip)
	}
	f.branch(e.Y, when, to)
	f.place(skip)
}

func (f *function) branchCompare(x value, op token.Token, y value, when bool, to *label) {
	// With a NaN, a < b and a >= b are both false.
	if !when && (op == token.EQL || op == token.NEQ || !is(x.typ, types.IsFloat)) {
		op, when = opposite(op), true
	}
	if !when {
		f.branchOn(f.compare(x, op, y), when, to)
		return
	}
	f.jumpIf(f.compare(x, op, y).code, f.implied(x, op, y), to)
	f.establish(f.implied(x, opposite(op), y))
}

func opposite(op token.Token) token.Token {
	return map[token.Token]token.Token{
		token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ,
		token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
	}[op]
}

func (f *function) branchOn(v value, when bool, to *label) {
	if v = f.varying(v); !when {
		v = not(v)
	}
	f.jumpIf(v.code, "", to)
}
