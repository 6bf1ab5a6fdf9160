package closure

// Two operations on words, of which one is on their bits, as in mask | 1<<i or i & -i, take one step.

import (
	"go/token"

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
