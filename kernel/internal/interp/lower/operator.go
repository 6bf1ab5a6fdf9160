package lower

import (
	"go/ast"
	exact "go/constant"
	"go/token"
	"go/types"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
)

func (f *function) unary(e *ast.UnaryExpr) value {
	if e.Op == token.AND {
		if literal, ok := ast.Unparen(e.X).(*ast.CompositeLit); ok {
			return f.allocate(f.expr(literal))
		}
		return f.address(f.expr(e.X))
	}
	x := f.expr(e.X)
	if e.Op == token.ADD {
		return x
	}
	return operation(x.typ, &flat.Unary{Op: e.Op, X: x.expr})
}

func (f *function) binary(e *ast.BinaryExpr) value {
	if e.Op == token.LAND || e.Op == token.LOR {
		result, no, end := f.temp(f.typeOf(e)), f.newLabel(), f.newLabel()
		f.branch(e, false, no)
		f.set(result, f.constant(result.typ, exact.MakeBool(true)))
		f.jump(end)
		f.place(no)
		f.set(result, f.constant(result.typ, exact.MakeBool(false)))
		f.place(end)
		return result
	}
	x, y := f.expr(e.X), f.rightOperand(e.Op, e.Y)
	f.visitAt(e.OpPos)
	if flat.IsComparison(e.Op) {
		return f.convert(f.compare(x, e.Op, y), f.typeOf(e))
	}
	result := &flat.Binary{Op: e.Op, X: x.expr, Y: y.expr}
	if checksOperand(e.Op) {
		result.Site = f.here()
	}
	return operation(x.typ, result)
}

// checksOperand reports whether op panics for some right operands.
func checksOperand(op token.Token) bool {
	return flat.IsShift(op) || op == token.QUO || op == token.REM
}

func (f *function) rightOperand(op token.Token, e ast.Expr) value {
	if known := f.ctx.info.Types[e].Value; known != nil && flat.IsShift(op) {
		return f.constant(types.Typ[types.Uint64], known)
	}
	return f.expr(e)
}

func (f *function) compare(x value, op token.Token, y value) value {
	if x.isNil() {
		x, y = y, x
	}
	switch {
	case y.isNil():
		return operation(boolType, &flat.Binary{Op: op, X: x.expr, Y: &flat.Zero{Rep: x.rep}})
	case types.IsInterface(x.typ) || types.IsInterface(y.typ):
		asInterface := func(v value) value {
			if types.IsInterface(v.typ) {
				return v
			}
			return f.convert(v, anyType)
		}
		return f.compareContents(asInterface(x), op, asInterface(y))
	case x.rep == y.rep:
	case types.AssignableTo(y.typ, x.typ):
		y = f.represent(y, x.typ, x.rep)
	default:
		x = f.represent(x, y.typ, y.rep)
	}
	if holdsInterface(x.typ) {
		return f.compareContents(x, op, y)
	}
	return operation(boolType, &flat.Binary{Op: op, X: x.expr, Y: y.expr})
}

// compareContents is == or != for operands that are interfaces, or hold some.
func (f *function) compareContents(x value, op token.Token, y value) value {
	equal := f.callHost(f.here(), "Equal", x, y)[0].as(boolType)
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
		return lists.Any(t.Fields(), func(field *types.Var) bool { return holdsInterface(field.Type()) })
	}
	return types.IsInterface(t)
}

func not(v value) value { return operation(v.typ, &flat.Unary{Op: token.NOT, X: v.expr}) }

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
	case *ast.BinaryExpr:
		f.branchBinary(e, when, to)
		return
	}
	f.jumpIf(f.evaluate(e), when, to)
}

func (f *function) branchBinary(e *ast.BinaryExpr, when bool, to *label) {
	if flat.IsComparison(e.Op) {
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
	f.jumpIf(f.compare(x, op, y), when, to)
}
