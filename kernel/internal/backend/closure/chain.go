package closure

// Two arithmetic operations, as in a*b + c, take one step.

import (
	"cmp"
	"go/token"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

func canChain(op token.Token, t reflect.Type) bool {
	return (op == token.ADD || op == token.SUB || op == token.MUL) && (isWordOrFloat(t) || flat.IsInteger(t) && t.Size() == 4)
}

// chainable returns e if it can be either operation of a chain, and otherwise nil. A
// sum such as x + a[i] is left to vm.Access.Combine, which also loads the element.
func chainable(e flat.Expr) *flat.Binary {
	b, ok := e.(*flat.Binary)
	if !ok || !canChain(b.Op, b.Type()) || b.Op == token.ADD && isWordOrFloat(b.Type()) && (isElement(b.X) || isElement(b.Y)) {
		return nil
	}
	return b
}

// chain evaluates e in one step with one of its operands, if it can.
func (c *compiler) chain(e *flat.Binary, wanted *place) (result place, ok bool) {
	if d, ok := division(e.Op, e.Type(), e.Y); ok && chainable(e.X) != nil {
		first := chainable(e.X)
		d.First, d.X.Slot, d.Y = operators[first.Op], c.slot(first.X), c.slot(first.Y)
		dst := c.directPlace(wanted, e.Type())
		d.Dst = dst.Operand
		c.Emit(d.Step, nil)
		return dst, true
	}
	if chainable(e) == nil {
		return place{}, false
	}
	if isProducts(e) {
		return c.products(e, wanted), true
	}
	// If both operands could join the step, the right one does where that leaves the left one whole.
	if first, right := chainable(e.X), chainable(e.Y); first != nil && !isProducts(first) && (right == nil || !c.isAtHand(right.X) || !c.isAtHand(right.Y)) {
		x, y := c.pair(first)
		x, y = c.checkedBefore(x, e.Y), c.checkedBefore(y, e.Y)
		return c.emitChain(vm.Chain{First: operators[first.Op], Second: operators[e.Op]}, x, y, c.operand(e.Y), wanted), true
	}
	if first := chainable(e.Y); first != nil && !isProducts(first) {
		z := c.checkedBefore(c.operand(e.X), first)
		x, y := c.pair(first)
		return c.emitChain(vm.Chain{First: operators[first.Op], Second: operators[e.Op], Swapped: true}, x, y, z, wanted), true
	}
	return place{}, false
}

// isProducts reports whether e, which is chainable, is a*b + c*d or a*b - c*d, and can take one step.
func isProducts(e *flat.Binary) bool {
	x, y := chainable(e.X), chainable(e.Y)
	return x != nil && y != nil && e.Op != token.MUL && x.Op == token.MUL && y.Op == token.MUL && flat.IsFloat(e.Type()) && !mayPanic(e) && isAllAt(nil, e)
}

func (c *compiler) products(e *flat.Binary, wanted *place) place {
	x, y := chainable(e.X), chainable(e.Y)
	factors := [...]place{c.operand(x.X), c.operand(x.Y), c.operand(y.X), c.operand(y.Y)}
	dst := c.directPlace(wanted, e.Type())
	p := vm.Products{Subtract: e.Op == token.SUB, Dst: dst.Slot, A: factors[0].Operand, B: factors[1].Operand, C: factors[2].Operand, D: factors[3].Operand}
	c.Emit(p.Step, cmp.Or(factors[0].site, factors[1].site, factors[2].site, factors[3].site))
	return dst
}

// chainUpdate compiles a statement such as p.x += a*b in one step, if it can.
func (c *compiler) chainUpdate(s *flat.Update) bool {
	first := chainable(s.Y)
	if first == nil || isProducts(first) || !canChain(s.Op, s.Dst.Type()) || !c.isAtHand(s.Dst) {
		return false
	}
	x, y := c.pair(first)
	dst := c.operand(s.Dst)
	c.emitChain(vm.Chain{First: operators[first.Op], Second: operators[s.Op], Swapped: true}, x, y, dst, &dst)
	return true
}

// pair evaluates the operands of e.
func (c *compiler) pair(e *flat.Binary) (x, y place) {
	x = c.checkedBefore(c.operand(e.X), e.Y)
	return x, c.operand(e.Y)
}

func (c *compiler) emitChain(k vm.Chain, x, y, z place, wanted *place) place {
	inOrder := []*place{&x, &y, &z}
	if k.Swapped {
		inOrder = []*place{&z, &x, &y}
	}
	var site *rt.Site
	for _, p := range inOrder {
		site = cmp.Or(p.site, site)
	}
	for _, p := range inOrder {
		*p = c.loadedUnlessAt(site, *p)
	}
	dst := c.anyPlace(wanted, x.typ)
	k.Kind, k.Dst, k.X, k.Y, k.Z = x.typ.Kind(), dst.Operand, x.Operand, y.Operand, z.Operand
	c.Emit(k.Step, cmp.Or(site, dst.site))
	return dst
}
