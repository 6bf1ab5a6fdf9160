package closure

import (
	"cmp"
	"go/token"
	"math"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

var operators = map[token.Token]vm.Operator{
	token.ADD: vm.Add, token.SUB: vm.Subtract, token.MUL: vm.Multiply, token.QUO: vm.Divide, token.REM: vm.Remainder,
	token.AND: vm.And, token.OR: vm.Or, token.XOR: vm.Xor, token.AND_NOT: vm.AndNot,
	token.SHL: vm.ShiftLeft, token.SHR: vm.ShiftRight,
}

var extremes = map[string]vm.Operator{"min": vm.Min, "max": vm.Max}

func (c *compiler) binary(e *flat.Binary, wanted *place) place {
	if flat.IsComparison(e.Op) {
		return c.truth(e, wanted)
	}
	if result, ok := c.chain(e, wanted); ok {
		return result
	}
	if result, ok := c.combineElement(operators[e.Op], e.X, e.Y, wanted); ok {
		return result
	}
	if result, ok := c.bitChain(e, wanted); ok {
		return result
	}
	x := c.checkedBefore(c.operand(e.X), e.Y)
	return c.operate(x, e.Op, c.rightOperand(e.Op, e.Y), e.Y, e.Site, wanted)
}

// combineElement evaluates x op y in the step that loads one of them, if it can.
func (c *compiler) combineElement(op vm.Operator, x, y flat.Expr, wanted *place) (result place, ok bool) {
	if !vm.CanCombine(op, x.Type().Kind()) {
		return place{}, false
	}
	other, element, ok := c.withElement(x, y)
	if ok {
		result = c.directPlace(wanted, x.Type())
		c.Emit(c.access(element).Combine(op, x.Type().Kind(), result.Slot, other), element.site)
	}
	return result, ok
}

// withElement evaluates two operands if one is an element, which the step that uses
// them can then load. It returns the other one in a slot.
func (c *compiler) withElement(x, y flat.Expr) (other vm.Slot, element path, ok bool) {
	switch {
	case isElement(y):
		other = c.slot(x)
		return other, c.path(y), true
	case isElement(x) && !mayPanic(y):
		element = c.path(x)
		return c.slot(y), element, true
	}
	return 0, path{}, false
}

// isElement reports whether the path to e has subscripts.
func isElement(e flat.Expr) bool {
	switch e := e.(type) {
	case *flat.Index:
		_, known := constantIndex(e)
		return !known || isElement(e.X)
	case *flat.Field:
		return len(e.Field.Index) == 1 && isElement(e.X)
	}
	return false
}

// rightOperand evaluates the right operand of op. The count of a shift gets 64 bits.
func (c *compiler) rightOperand(op token.Token, e flat.Expr) place {
	if flat.IsShift(op) {
		return c.widened(c.operand(e), nil)
	}
	return c.operand(e)
}

// division returns the start of a vm.Division, if that can do op to a value of type t.
func division(op token.Token, t reflect.Type, right flat.Expr) (d vm.Division, ok bool) {
	divisor, known := constantInt(right)
	return vm.Division{Divisor: int64(divisor), Remainder: op == token.REM}, known && divisor > 1 && isInt(t) && (op == token.QUO || op == token.REM)
}

// operate returns x op y. right is the expression that y is the value of.
func (c *compiler) operate(x place, op token.Token, y place, right flat.Expr, site *rt.Site, wanted *place) place {
	if d, ok := division(op, x.typ, right); ok {
		dst := c.anyPlace(wanted, x.typ)
		d.Dst, d.X = dst.Operand, x.Operand
		c.Emit(d.Step, cmp.Or(x.site, dst.site))
		return dst
	}
	operator := operators[op]
	if flat.IsShift(op) && flat.IsUnsigned(y.typ) {
		operator += vm.ShiftLeftUnsigned - vm.ShiftLeft
	}
	return c.apply(operator, x, y, site, wanted)
}

func (c *compiler) apply(op vm.Operator, x, y place, site *rt.Site, wanted *place) place {
	b := vm.Binary{Op: op, Kind: x.typ.Kind()}
	var dst place
	if b.TakesIndirect() {
		last := cmp.Or(site, y.site, x.site)
		x, y = c.loadedUnlessAt(last, x), c.loadedUnlessAt(last, y)
		dst = c.anyPlace(wanted, x.typ)
	} else {
		x, y, dst = c.loaded(x), c.loaded(y), c.directPlace(wanted, x.typ)
	}
	b.Dst, b.X, b.Y = dst.Operand, x.Operand, y.Operand
	c.Emit(b.Step, cmp.Or(x.site, y.site, site, dst.site))
	return dst
}

func (c *compiler) unary(e *flat.Unary, wanted *place) place {
	x := c.operand(e.X)
	flip := func(bits any) place {
		mask := c.literalValue(bits)
		return c.apply(vm.Xor, x.as(mask.typ), mask, nil, wanted).as(x.typ)
	}
	switch kind := x.typ.Kind(); {
	case e.Op == token.NOT:
		return flip(uint8(1))
	case e.Op == token.XOR:
		return c.apply(vm.Xor, x, c.literalValue(-1), nil, wanted)
	case kind == reflect.Float64:
		return flip(int64(math.MinInt64))
	case kind == reflect.Float32:
		return flip(int32(math.MinInt32))
	case kind == reflect.Complex64:
		return compute(c, x, x.typ, wanted, func(z complex64) complex64 { return -z })
	case kind == reflect.Complex128:
		return compute(c, x, x.typ, wanted, func(z complex128) complex128 { return -z })
	}
	return c.apply(vm.Subtract, c.zero(x.typ), x, nil, wanted)
}

// compute returns fn(x), as a value of type t.
func compute[X, R any](c *compiler, x place, t reflect.Type, wanted *place, fn func(X) R) place {
	src, dst := c.loaded(x), c.directPlace(wanted, t)
	c.Emit(vm.Apply(dst.Slot, src.Slot, fn), nil)
	return dst
}

func (c *compiler) builtin(e *flat.Builtin, wanted *place) place {
	switch e.Name {
	case "real":
		return c.operand(e.Args[0]).part(0, e.Rep)
	case "imag":
		return c.operand(e.Args[0]).part(e.Rep.Size(), e.Rep)
	case "complex":
		dst := c.scratch(e.Rep)
		for i, arg := range e.Args {
			c.into(dst.part(uintptr(i)*arg.Type().Size(), arg.Type()), arg)
		}
		return dst
	}
	op := extremes[e.Name]
	if result, ok := c.combineElement(op, e.Args[0], e.Args[1], wanted); ok {
		return result
	}
	x := c.checkedBefore(c.operand(e.Args[0]), e.Args[1])
	return c.apply(op, x, c.operand(e.Args[1]), nil, wanted)
}
