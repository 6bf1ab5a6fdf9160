package closure

// Going from one step to the next costs more than most operations do. So the
// commonest runs of statements become one step.

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

// fuse compiles the first statements of body together if it can, and returns how many.
func (c *compiler) fuse(body []flat.Stmt) int {
	switch s := body[0].(type) {
	case *flat.Update:
		if c.fuseCount(s, body[1:]) {
			return 1
		}
	case *flat.Jump:
		if n := c.fuseSwitch(body); n > 0 {
			return n
		}
		return c.fuseTests(body)
	}
	return 0
}

// intTest returns the comparison of ints that a statement jumps on, if it is such a jump.
func (c *compiler) intTest(s flat.Stmt) (k comparison, ok bool) {
	jump, ok := s.(*flat.Jump)
	if !ok {
		return k, false
	}
	e, ok := jump.If.(*flat.Binary)
	if !ok || !isInt(e.X.Type()) {
		return k, false
	}
	yes, no := c.outcomes(jump)
	return normalize(e, yes, no), true
}

// fuseCount compiles i += n with the test that follows it at the end of a loop. The
// test is compiled again in its turn, for the jumps to the labels between the two.
func (c *compiler) fuseCount(s *flat.Update, rest []flat.Stmt) bool {
	counter, isVar := s.Dst.(*flat.Var)
	step, known := constantInt(s.Y)
	by, byVar := s.Y.(*flat.Var)
	next := slices.IndexFunc(rest, func(s flat.Stmt) bool {
		_, isLabel := s.(*flat.Label)
		return !isLabel
	})
	isCount := s.Op == token.ADD && (known || byVar && !isBoxed(by)) || s.Op == token.SUB && known
	if !isCount || !isVar || !isWord(counter.Rep) || isBoxed(counter) || next < 0 {
		return false
	}
	k, ok := c.intTest(rest[next])
	if !ok || k.relation != vm.Less {
		return false
	}
	var count vm.Count
	k.x, count.XBias = splitBias(k.x)
	k.y, count.YBias = splitBias(k.y)
	if !c.isAtHand(k.x) || !c.isAtHand(k.y) {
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
	return true
}

// fuseTests compiles two jumps on ints, such as those of r < 0 || r >= n.
func (c *compiler) fuseTests(body []flat.Stmt) int {
	if len(body) < 2 {
		return 0
	}
	var tests [2]comparison
	for i := range tests {
		k, ok := c.intTest(body[i])
		if !ok || !c.isAtHand(k.x) || !c.isAtHand(k.y) {
			return 0
		}
		tests[i] = k
	}
	if !isAllAt(nil, tests[0].x, tests[0].y, tests[1].x, tests[1].y) {
		return 0
	}
	x1, y1 := c.comparands(tests[0])
	x2, y2 := c.comparands(tests[1])
	site := cmp.Or(x1.site, y1.site, x2.site, y2.site)
	first, _ := body[0].(*flat.Jump)
	second, _ := body[1].(*flat.Jump)
	c.Emit(vm.TwoBranches(tests[0].branch(x1, y1), tests[0].yes == c.label(first.To), tests[1].branch(x2, y2)), site)
	// The end of a loop may go straight to either.
	c.Place(c.after(first))
	c.jump(second)
	return 2
}

// A switch gets a table if it has fewestCases, whose values are at most widestTable apart.
const fewestCases, widestTable = 3, 256

// fuseSwitch compiles jumps that compare one integer with constants.
func (c *compiler) fuseSwitch(body []flat.Stmt) int {
	var tag flat.Expr
	var jumps []*flat.Jump
	var values []int
	for _, s := range body {
		jump, _ := s.(*flat.Jump)
		if jump == nil || !jump.When || c.afterJumps[jump] != nil {
			break
		}
		e, _ := jump.If.(*flat.Binary)
		if e == nil || e.Op != token.EQL || tag != nil && !flat.Same(tag, e.X) {
			break
		}
		k, known := constantInt(e.Y)
		if !known || values != nil && uint(max(k, slices.Max(values))-min(k, slices.Min(values))) >= widestTable {
			break
		}
		tag, jumps, values = e.X, append(jumps, jump), append(values, k)
	}
	if len(jumps) < fewestCases {
		return 0
	}
	first, otherwise := slices.Min(values), &vm.Label{}
	table := slices.Repeat([]*vm.Label{otherwise}, slices.Max(values)-first+1)
	for i, jump := range slices.Backward(jumps) {
		table[values[i]-first] = c.label(jump.To)
	}
	c.Emit(vm.Switch(c.loaded(c.widened(c.operand(tag), nil)).Slot, first, table, otherwise), nil)
	c.Place(otherwise)
	return len(jumps)
}
