package closure

import (
	"cmp"
	"go/token"
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

func (c *compiler) label(l *flat.Label) *vm.Label {
	if c.labels[l] == nil {
		c.labels[l] = &vm.Label{}
	}
	return c.labels[l]
}

// after returns the label of what follows a conditional jump.
func (c *compiler) after(s *flat.Jump) *vm.Label {
	if c.afterJumps[s] == nil {
		c.afterJumps[s] = &vm.Label{}
	}
	return c.afterJumps[s]
}

// outcomes returns where a jump goes if its condition is true, and if it is false.
func (c *compiler) outcomes(s *flat.Jump) (yes, no *vm.Label) {
	if s.When {
		return c.label(s.To), c.after(s)
	}
	return c.after(s), c.label(s.To)
}

func (c *compiler) jump(s *flat.Jump) {
	if s.If == nil {
		c.Jump(c.label(s.To))
		return
	}
	yes, no := c.outcomes(s)
	c.branch(s.If, yes, no)
	c.Place(c.after(s))
}

// truth returns the value of a comparison.
func (c *compiler) truth(e *flat.Binary, wanted *place) place {
	yes, no, end := &vm.Label{}, &vm.Label{}, &vm.Label{}
	c.branch(e, yes, no)
	dst := c.anyPlace(wanted, flat.Bool)
	c.Place(yes)
	c.move(dst, c.literalValue(true))
	c.Jump(end)
	c.Place(no)
	c.move(dst, c.zero(flat.Bool))
	c.Place(end)
	return dst
}

// settle follows a step that has gone to yes or to no, and sets ok to say which. If the next statement is
// all that reads ok, it is compiled instead, and settle returns 1. otherwise compiles the start of the way
// from no, given the statement that it leads to, or nil.
func (c *compiler) settle(ok *flat.Var, yes, no *vm.Label, rest []flat.Stmt, otherwise func(flat.Stmt)) int {
	if len(rest) > 1 && c.deliveries == nil && c.live.IsDead(ok, rest[1]) {
		switch s := rest[0].(type) {
		case *flat.Check:
			if not, _ := s.If.(*flat.Unary); not != nil && not.X == flat.Expr(ok) {
				c.fail(s, no, yes)
				return 1
			}
		case *flat.Jump:
			if s.If == flat.Expr(ok) && c.live.IsDead(ok, s.To) {
				ifTrue, ifFalse := c.outcomes(s)
				c.Place(no)
				otherwise(map[bool]flat.Stmt{true: rest[1], false: s.To}[s.When])
				c.Jump(ifFalse)
				c.Place(yes)
				c.Jump(ifTrue)
				c.Place(c.after(s))
				return 1
			}
		}
	}
	dst, end := c.output(ok), &vm.Label{}
	c.Place(no)
	otherwise(nil)
	c.move(dst, c.zero(flat.Bool))
	c.Jump(end)
	c.Place(yes)
	c.move(dst, c.literalValue(true))
	c.Place(end)
	return 0
}

// branch goes to yes if a condition is true, and otherwise to no.
func (c *compiler) branch(e flat.Expr, yes, no *vm.Label) {
	switch e := e.(type) {
	case *flat.Unary:
		c.branch(e.X, no, yes)
	case *flat.Binary:
		c.compare(normalize(e, yes, no))
	default:
		c.compare(comparison{vm.Equal, e, &flat.Zero{Rep: e.Type()}, false, no, yes})
	}
}

// A comparison goes to yes if x and y are in a relation, and otherwise to no.
type comparison struct {
	relation vm.Relation
	x, y     flat.Expr // in the order of the source
	swapped  bool      // The relation is that of y to x.
	yes, no  *vm.Label
}

func normalize(e *flat.Binary, yes, no *vm.Label) comparison {
	op := e.Op
	if opposite, ok := e.Opposite(); ok && (op == token.NEQ || op == token.LEQ || op == token.GEQ) {
		op, yes, no = opposite, no, yes
	}
	relation := vm.LessOrEqual
	switch op {
	case token.EQL:
		relation = vm.Equal
	case token.LSS, token.GTR:
		relation = vm.Less
	}
	return comparison{relation, e.X, e.Y, op == token.GTR || op == token.GEQ, yes, no}
}

func (c *compiler) compare(k comparison) {
	t := k.x.Type()
	if c.testBits(k) {
		return
	}
	if c.comparePair(k) {
		return
	}
	if k.relation == vm.Equal && isPlainMemory(t) && (t.Size() == 1 || t.Size() == flat.Int.Size()) {
		if other, element, ok := c.withElement(k.x, k.y); ok {
			c.Emit(c.access(element).IfEqual(t.Size(), other, k.yes, k.no), element.site)
			return
		}
	} else if k.relation == vm.Less && isInt(t) {
		if other, element, ok := c.withElement(k.x, k.y); ok {
			if isElement(k.y) == k.swapped {
				c.Emit(c.access(element).IfLess(other, k.yes, k.no), element.site)
			} else {
				c.Emit(c.access(element).IfGreater(other, k.yes, k.no), element.site)
			}
			return
		}
	}
	x, y := c.comparands(k)
	if k.relation == vm.Equal {
		c.equal(x, y, k.yes, k.no)
	} else {
		c.Emit(k.branch(x, y).Step, cmp.Or(x.site, y.site))
	}
}

// comparePair compiles a comparison of two elements in one step, if it can.
func (c *compiler) comparePair(k comparison) bool {
	t := k.x.Type()
	if !isInt(t) && t.Kind() != reflect.Uint8 && t.Kind() != reflect.Float64 || k.relation == vm.LessOrEqual ||
		!c.isSimpleElement(k.x) || !c.isSimpleElement(k.y) || !isAllAt(nil, k.x, k.y) {
		return false
	}
	x, y := c.path(k.x), c.path(k.y)
	p := vm.Pair{Relation: k.relation, Swapped: k.swapped, Kind: t.Kind(), X: c.access(x), Y: c.access(y), Yes: k.yes, No: k.no}
	c.Emit(p.Step, cmp.Or(x.site, y.site))
	return true
}

// comparands evaluates the operands, and returns them in the order of the relation.
func (c *compiler) comparands(k comparison) (x, y place) {
	x = c.checkedBefore(c.operand(k.x), k.y)
	if _, isNil := k.y.(*flat.Zero); isNil && flat.CanBeNil(x.typ) {
		return x.as(flat.Int), c.zero(flat.Int) // The first word tells.
	}
	if y = c.operand(k.y); k.swapped {
		return y, x
	}
	return x, y
}

func (k comparison) branch(x, y place) vm.Branch {
	return vm.Branch{Relation: k.relation, Kind: x.typ.Kind(), X: x.Operand, Y: y.Operand, Yes: k.yes, No: k.no}
}

// fewFields is the most fields that are compared by a step each.
const fewFields = 8

func (c *compiler) equal(x, y place, yes, no *vm.Label) {
	t, site := x.typ, cmp.Or(x.site, y.site)
	b := comparison{relation: vm.Equal, yes: yes, no: no}.branch(x, y)
	sized := map[uintptr]reflect.Kind{1: reflect.Uint8, 2: reflect.Int16, 4: reflect.Int32, 8: reflect.Int64}
	switch kind, isSized := sized[t.Size()]; {
	case isSized && isPlainMemory(t):
		b.Kind = kind
		c.Emit(b.Step, site)
	case isPlainMemory(t):
		c.Emit(vm.SameBytes(vm.LayoutOf(t), x.Operand, y.Operand, yes, no), site)
	case flat.IsFloat(t) || t.Kind() == reflect.String:
		c.Emit(b.Step, site)
	case t.Kind() == reflect.Struct && t.NumField() <= fewFields:
		for field := range t.Fields() {
			if next := (&vm.Label{}); field.Name != "_" {
				c.equal(x.part(field.Offset, field.Type), y.part(field.Offset, field.Type), next, no)
				c.Place(next)
			}
		}
		c.Jump(yes)
	default:
		a, b := c.viewOf(x), c.viewOf(y)
		c.Emit(vm.If(func(f *vm.Frame) bool { return a.In(f).Equal(b.In(f)) }, yes, no), nil)
	}
}

// isPlainMemory reports whether values of type t are equal just where their bytes are.
func isPlainMemory(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Bool, reflect.Pointer, reflect.Chan:
		return true
	case reflect.Array:
		return isPlainMemory(t.Elem())
	case reflect.Struct:
		var used uintptr
		for field := range t.Fields() {
			if field.Name == "_" || !isPlainMemory(field.Type) {
				return false
			}
			used += field.Type.Size()
		}
		return used == t.Size()
	}
	return flat.IsInteger(t)
}
