package closure

// The end of a loop's turn and the start of the next take one step.

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

// A turn is the v = x[i] that a range loop starts with.
type turn struct {
	v       *flat.Var
	element *flat.Index
	// loaded follows the assignment.
	loaded *vm.Label
}

// fuseLoopStart compiles a loop's label with its poll, which the first turn then goes without.
func (c *compiler) fuseLoopStart(l *flat.Label, rest []flat.Stmt) int {
	poll := statementAt[*flat.Poll](rest, 0)
	if _, isLoop := c.loopEnds[l]; !isLoop || poll == nil || c.fn.Gotos {
		return 0
	}
	c.PlaceLoop(c.label(l), poll.Site, cmp.Or(poll.Guard, c.fn.Guard))
	first := statementAt[*flat.Assign](rest, 1)
	if first == nil {
		return 2
	}
	v, _ := first.Dst.(*flat.Var)
	element, _ := first.Src.(*flat.Index)
	if v == nil || element == nil || element.Check || isBoxed(v) || v.Rep.Kind() == reflect.Func || !c.isInFrame(element.X) {
		return 2
	}
	c.assign(first)
	c.turns[l] = &turn{v, element, &vm.Label{}}
	c.PlaceLoop(c.turns[l].loaded, poll.Site, cmp.Or(poll.Guard, c.fn.Guard))
	return 3
}

// fuseCount compiles i += n with the test that follows it at the end of a loop. The
// test is compiled again in its turn, for the jumps to the labels between the two.
func (c *compiler) fuseCount(s *flat.Update, rest []flat.Stmt) bool {
	counter, isVar := s.Dst.(*flat.Var)
	step, known := constantInt(s.Y)
	next := slices.IndexFunc(rest, func(s flat.Stmt) bool {
		_, isLabel := s.(*flat.Label)
		return !isLabel
	})
	isCount := s.Op == token.ADD || s.Op == token.SUB && known
	if !isCount || !isVar || !isWord(counter.Rep) || isBoxed(counter) || next < 0 {
		return false
	}
	k, ok := c.integerTest(rest[next])
	if !ok || k.relation != vm.Less || !isInt(k.x.Type()) {
		return false
	}
	if jump := statementAt[*flat.Jump](rest, next); s.Op == token.ADD && step == 1 && c.fuseTurn(counter, jump, k) {
		c.counted[jump] = true
		return true
	}
	var count vm.Count
	k.x, count.XBias = splitBias(k.x)
	k.y, count.YBias = splitBias(k.y)
	if !c.isAtHand(k.x) || !c.isAtHand(k.y) || !isAllAt(nil, k.x, k.y) {
		return false
	}
	if k.swapped {
		count.XBias, count.YBias = count.YBias, count.XBias
	}
	if count.Counter = c.variable(counter).Slot; s.Op == token.SUB {
		count.By = c.literalValue(-step).Slot
	} else {
		count.By = c.slot(s.Y)
	}
	x, y := c.comparands(k)
	count.Branch = k.branch(x, y)
	c.Emit(count.Step, cmp.Or(x.site, y.site))
	c.counted[rest[next]] = true
	return true
}

// fuseTurn compiles i++ with the jump on k that follows it, and the turn that it leads to, if k is i < len(x).
func (c *compiler) fuseTurn(i *flat.Var, jump *flat.Jump, k comparison) bool {
	t := c.turns[jump.To]
	if t == nil || t.element.I != flat.Expr(i) || k.x != flat.Expr(i) || k.swapped || k.yes != c.label(jump.To) {
		return false
	}
	x := t.element.X
	if length, ok := k.y.(*flat.Len); ok && (length.Cap || !flat.Same(length.X, x)) {
		return false
	} else if n, known := constantInt(k.y); !ok && (!known || x.Type().Kind() != reflect.Array || n != x.Type().Len()) {
		return false
	}
	c.Emit(c.access(c.path(t.element)).NextTurn(vm.LayoutOf(t.v.Rep), c.variable(t.v).Slot, t.loaded, k.no), nil)
	return true
}
