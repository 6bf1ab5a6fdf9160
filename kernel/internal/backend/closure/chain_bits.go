package closure

// Two operations on words, of which one is on their bits, as in mask | 1<<i or x&1 == 0, take one step.

import (
	"go/token"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

func isBitwise(op token.Token) bool { return op == token.AND || op == token.OR || op == token.XOR }

// bitChain evaluates e in one step with one of its operands, if it can.
func (c *compiler) bitChain(e *flat.Binary, wanted *place) (result place, ok bool) {
	if !isWord(e.Type()) || !isBitwise(e.Op) && !canChain(e.Op, e.Type()) {
		return place{}, false
	}
	k := vm.BitChain{Second: operators[e.Op], Unsigned: flat.IsUnsigned(e.Type())}
	first := c.firstOfBitChain(e.Y, e.Op)
	if first != nil && c.endsInSlot(e.X) {
		k.Swapped, k.Z = true, c.slot(e.X)
		k.X, k.Y = c.slot(first.X), c.slot(first.Y)
	} else if first = c.firstOfBitChain(e.X, e.Op); first != nil && c.endsInSlot(e.Y) && (!flat.IsShift(first.Op) || c.isInSlot(e.Y)) {
		k.X, k.Y, k.Z = c.slot(first.X), c.slot(first.Y), c.slot(e.Y) // A shift may panic, and Z must not do so before it.
	} else {
		return place{}, false
	}
	dst := c.directPlace(wanted, e.Type())
	k.First, k.Dst = operators[first.Op], dst.Slot
	c.Emit(k.Step, first.Site)
	return dst, true
}

// firstOfBitChain returns e as the first operation of a chain with the given second, or else nil.
func (c *compiler) firstOfBitChain(e flat.Expr, second token.Token) *flat.Binary {
	b, _ := e.(*flat.Binary)
	if u, ok := e.(*flat.Unary); ok && u.Op == token.SUB {
		b = &flat.Binary{Op: token.SUB, X: &flat.Zero{Rep: u.Type()}, Y: u.X}
	}
	if b == nil || !c.endsInSlot(b.X) || !c.endsInSlot(b.Y) {
		return nil
	}
	count, known := constantInt(b.Y)
	if isBitwise(b.Op) || isBitwise(second) && canChain(b.Op, b.Type()) ||
		flat.IsShift(b.Op) && (isInt(b.Y.Type()) || known && count >= 0 && isWord(b.Y.Type())) {
		return b
	}
	return nil
}

// testBits compiles x&mask == 0, x&1 == 1, x%3 == 0 or the like, for words, in one step. It reports whether k is such.
func (c *compiler) testBits(k comparison) bool {
	e, _ := k.x.(*flat.Binary)
	want, known := constantInt(k.y)
	if e == nil || k.relation != vm.Equal || !known || !isWord(e.Type()) {
		return false
	}
	n, _ := constantInt(e.Y)
	mask, isOneBit := e.Y, n > 0 && n&(n-1) == 0
	switch {
	case e.Op == token.AND && want == 0:
	case e.Op == token.AND && want == n && isOneBit:
		k.yes, k.no = k.no, k.yes
	case e.Op == token.REM && want == 0 && isOneBit:
		mask = &flat.Const{Value: reflect.ValueOf(n - 1)}
	case e.Op == token.REM && want == 0 && n > 1 && isInt(e.Type()):
		c.Emit(vm.IfMultiple(c.slot(e.X), int64(n), k.yes, k.no), nil)
		return true
	default:
		return false
	}
	if shift, _ := mask.(*flat.Binary); shift != nil && shift.Op == token.SHL && isInt(shift.Y.Type()) {
		if one, _ := constantInt(shift.X); one == 1 {
			c.Emit(vm.IfBitClear(c.slot(e.X), c.slot(shift.Y), k.yes, k.no), shift.Site)
			return true
		}
	}
	c.Emit(vm.IfNoBits(c.slot(e.X), c.slot(mask), k.yes, k.no), nil)
	return true
}

// isInSlot reports whether e is a constant, or is in the frame.
func (c *compiler) isInSlot(e flat.Expr) bool {
	switch e.(type) {
	case *flat.Const, *flat.Zero:
		return true
	}
	return c.isInFrame(e)
}

// endsInSlot reports whether to have e in a slot takes no more steps than to use it in any other way.
func (c *compiler) endsInSlot(e flat.Expr) bool { return c.isInSlot(e) || !c.isAtHand(e) }
