package closure

// Going from one step to the next costs more than most operations do. So the
// commonest runs of statements become one step.

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

// fuse compiles the first statements of body together if it can, and returns how many.
func (c *compiler) fuse(body []flat.Stmt) int {
	switch s := body[0].(type) {
	case *flat.Label:
		return c.fuseLoopStart(s, body[1:])
	case *flat.Assign:
		return c.fuseSwap(body)
	case *flat.Update:
		if c.fuseCount(s, body[1:]) {
			return 1
		}
	case *flat.Assert:
		return 1 + c.assert(s, body[1:])
	case *flat.Call:
		return c.fuseCall(s, body[1:])
	case *flat.Jump:
		if n := c.fuseSwitch(body); n > 0 {
			return n
		}
		return c.fuseTests(body)
	}
	return 0
}

// statementAt returns a statement of body if there is one at the index, and it is an S.
func statementAt[S flat.Stmt](body []flat.Stmt, i int) (s S) {
	if i < len(body) {
		s, _ = body[i].(S)
	}
	return s
}

// fuseCall compiles a call with the jump on its result that follows it.
func (c *compiler) fuseCall(s *flat.Call, rest []flat.Stmt) int {
	if flat.HostName(s) == "Equal" {
		return 1 + c.sameContent(s, rest)
	}
	jump := statementAt[*flat.Jump](rest, 0)
	_, isGo := s.Fn.(*flat.Const)
	if isGo || jump == nil || len(s.Results) != 1 || jump.If != flat.Expr(s.Results[0]) || isBoxed(s.Results[0]) {
		return 0
	}
	yes, no := c.outcomes(jump)
	c.callClosure(s, &vm.Call{Yes: yes, No: no})
	c.Place(c.after(jump))
	return 2
}

// A swap is slice[i], slice[j] = slice[j], slice[i], which takes so many statements.
type swap struct {
	slice, i, j flat.Expr
	site        *rt.Site
	statements  int
}

func (c *compiler) fuseSwap(body []flat.Stmt) int {
	s, ok := c.swapAt(body)
	if ok {
		c.Emit(vm.SliceOf(s.slice.Type().Elem()).Swap(c.operand(s.slice).Operand, c.simpleIndex(s.i), c.simpleIndex(s.j)), s.site)
	}
	return s.statements
}

// swapAt returns the swap that body starts with, if one step can make it. Lowering may have copied the slice first, for the second store.
func (c *compiler) swapAt(body []flat.Stmt) (swap, bool) {
	var pinned *flat.Assign
	if first := statementAt[*flat.Assign](body, 0); first != nil && !isElement(first.Src) {
		pinned, body = first, body[1:]
	}
	if len(body) < 5 {
		return swap{}, false
	}
	var held [4]*flat.Var
	var elements [4]*flat.Index
	for k := range held {
		s := statementAt[*flat.Assign](body, k)
		if s == nil {
			return swap{}, false
		}
		variable, element := s.Dst, s.Src
		if k >= 2 {
			variable, element = element, variable
		}
		held[k], _ = variable.(*flat.Var)
		if elements[k], _ = element.(*flat.Index); held[k] == nil || elements[k] == nil || elements[k].Site != elements[0].Site {
			return swap{}, false
		}
	}
	slice, j, i, site := elements[0].X, elements[0].I, elements[1].I, elements[0].Site
	temporaries, last := []*flat.Var{held[0], held[1]}, elements[3].X
	if pinned != nil {
		copied, ok := pinned.Dst.(*flat.Var)
		if !ok || last != pinned.Dst {
			return swap{}, false
		}
		temporaries, last = append(temporaries, copied), pinned.Src
	}
	isNeeded := func(v *flat.Var) bool {
		return !c.live.IsDead(v, body[4]) || flat.Mentions(slice, v) || flat.Mentions(i, v) || flat.Mentions(j, v)
	}
	// What finds the second place must not be in memory that the first store could change.
	if slice.Type().Kind() != reflect.Slice || !vm.CanSwap(slice.Type().Elem()) || !c.isAtHand(slice) || !isAllAt(site, elements[0]) ||
		pinned == nil && !c.isInFrame(slice) && vm.LayoutOf(slice.Type().Elem()).HasPointers() || !c.isSimpleIndex(i) || !c.isSimpleIndex(j) ||
		held[0] == held[1] || held[2] != held[0] || held[3] != held[1] || slices.ContainsFunc(temporaries, isNeeded) ||
		!flat.Same(elements[1].X, slice) || !flat.Same(elements[2], elements[1]) || !flat.Same(last, slice) || !flat.Same(elements[3].I, j) {
		return swap{}, false
	}
	return swap{slice, i, j, site, len(temporaries) + 2}, true
}

// integerTest returns the comparison of integers that a statement jumps on, if it is such a jump.
func (c *compiler) integerTest(s flat.Stmt) (k comparison, ok bool) {
	jump, ok := s.(*flat.Jump)
	if !ok {
		return k, false
	}
	e, ok := jump.If.(*flat.Binary)
	if !ok || !flat.IsInteger(e.X.Type()) {
		return k, false
	}
	yes, no := c.outcomes(jump)
	return normalize(e, yes, no), true
}

// fuseTests compiles two to four jumps on integers, such as those of r < 0 || r >= n.
func (c *compiler) fuseTests(body []flat.Stmt) int {
	if c.counted[body[0]] { // The end of a loop goes straight to what follows it.
		return 0
	}
	var tests []comparison
	var operands []flat.Expr
	for _, s := range body[:min(4, len(body))] {
		k, ok := c.integerTest(s)
		if operands = append(operands, k.x, k.y); !ok || !c.isAtHand(k.x) || !c.isAtHand(k.y) || !isAllAt(nil, operands...) {
			break
		}
		tests = append(tests, k)
	}
	n := slices.IndexFunc(tests, func(k comparison) bool { return k.relation != vm.Less || !isInt(k.x.Type()) })
	if n >= 0 {
		tests = tests[:min(max(n, 2), len(tests))]
	}
	if len(tests) < 2 {
		return 0
	}
	if t, other := tests[0].x.Type(), tests[1].x.Type(); (!isInt(t) || !isInt(other)) && (t != other || t.Kind() != reflect.Uint8 && t.Kind() != reflect.Int32) {
		return 0
	}
	var site *rt.Site
	exits := make([]vm.Exit, len(tests))
	for i, k := range tests {
		x, y := c.comparands(k)
		site = cmp.Or(site, x.site, y.site)
		exits[i] = vm.Exit{Branch: k.branch(x, y), When: k.yes == c.label(statementAt[*flat.Jump](body, i).To)}
	}
	if last := len(exits) - 1; last == 1 {
		c.Emit(vm.TwoBranches(exits[0], exits[1].Branch), site)
	} else {
		c.Emit(vm.FourBranches([3]vm.Exit{exits[0], exits[1], exits[last-1]}, exits[last].Branch), site)
	}
	c.Place(c.after(statementAt[*flat.Jump](body, len(tests)-1)))
	return len(tests)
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
		if jump == nil || !jump.When || c.counted[s] {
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
