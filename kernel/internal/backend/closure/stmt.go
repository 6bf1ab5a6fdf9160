package closure

import (
	"cmp"
	"fmt"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

func (c *compiler) statements(body []flat.Stmt) {
	for len(body) > 0 {
		done := c.fuse(body)
		if done == 0 {
			c.statement(body[0])
			done = 1
		}
		for _, d := range c.deliveries {
			c.move(d.to, d.from)
		}
		c.deliveries, body = nil, body[done:]
		c.release(0)
	}
}

func (c *compiler) statement(s flat.Stmt) {
	switch s := s.(type) {
	case *flat.Declare:
		c.declare(s)
	case *flat.Assign:
		c.assign(s)
	case *flat.Update:
		c.update(s)
	case *flat.Copy:
		c.Emit(vm.SliceOf(s.To.Type().Elem()).Copy(c.output(s.Count).Slot, c.slot(s.To), c.slot(s.From)), nil)
	case *flat.Label:
		c.Place(c.label(s))
	case *flat.Jump:
		c.jump(s)
	case *flat.Check:
		fails, passes := &vm.Label{}, &vm.Label{}
		c.branch(s.If, fails, passes)
		c.fail(s, fails, passes)
	case *flat.Poll:
		c.Poll(s.Site, cmp.Or(s.Guard, c.fn.Guard))
	case *flat.Call:
		c.call(s)
	case *flat.Return:
		c.returnStmt(s)
	case *flat.Protect:
		c.protect(s)
	case *flat.Defer:
		c.deferStmt(s)
	case *flat.Recover:
		c.recoverStmt(s)
	case *flat.Go:
		c.goStmt(s)
	case *flat.MapLoad:
		c.Emit(c.MapOf(s.Map.Type()).Load(c.output(s.Value).Slot, c.output(s.OK).Slot, c.slot(s.Map), c.slot(s.Key)), nil)
	case *flat.MapStore:
		c.mapStore(s)
	case *flat.MapDelete:
		c.Emit(c.MapOf(s.Map.Type()).Delete(c.slot(s.Map), c.slot(s.Key)), nil)
	case *flat.MapNext:
		c.mapNext(s)
	case *flat.Select:
		c.selectStmt(s)
	default:
		panic(fmt.Sprintf("unknown statement %T", s))
	}
}

// fail compiles what follows the test of a check.
func (c *compiler) fail(s *flat.Check, fails, passes *vm.Label) {
	c.Place(fails)
	c.call(s.Fail)
	c.Place(passes)
}

func (c *compiler) assign(s *flat.Assign) {
	if e, ok := s.Src.(*flat.Slice); ok && flat.Same(s.Dst, e.X) && c.truncate(e) {
		return
	}
	if e, ok := s.Src.(*flat.Append); ok && len(e.Elems) == 1 && !e.Spread && flat.Same(s.Dst, e.X) {
		c.appendInPlace(e)
		return
	}
	if _, isZero := s.Src.(*flat.Zero); c.isAtHand(s.Dst) || isZero && s.Src.Type().Size() > smallValue {
		dst := c.operand(s.Dst)
		if composite, ok := s.Src.(*flat.Composite); ok && c.canBuildIn(s.Dst, composite) {
			c.fill(dst, composite)
		} else {
			c.into(dst, s.Src)
		}
		return
	}
	if e, ok := s.Src.(*flat.Builtin); ok && (e.Name == "min" || e.Name == "max") && isElement(s.Dst) && flat.Same(s.Dst, e.Args[0]) {
		dst := c.reach(c.path(s.Dst)) // so that it is found once
		c.move(dst, c.apply(extremes[e.Name], dst, c.operand(e.Args[1]), nil, &dst))
		return
	}
	src := c.checkedBefore(c.operand(s.Src), s.Dst)
	dst := c.path(s.Dst)
	if dst.Subscripts == nil || src.Indirect && src.typ.Size() > smallValue {
		c.move(c.reach(dst), src)
		return
	}
	c.Emit(c.access(dst).Store(vm.LayoutOf(dst.typ), c.exported(src).Slot), dst.site)
}

func (c *compiler) update(s *flat.Update) {
	if c.isInFrame(s.Dst) { // The last step of Y may do the operation too.
		c.assign(&flat.Assign{Dst: s.Dst, Src: &flat.Binary{Op: s.Op, X: s.Dst, Y: s.Y, Site: s.Site}})
		return
	}
	if c.chainUpdate(s) {
		return
	}
	y := c.checkedBefore(c.rightOperand(s.Op, s.Y), s.Dst)
	path := c.path(s.Dst)
	if op, kind := operators[s.Op], path.typ.Kind(); path.Subscripts != nil && vm.CanUpdate(op, kind) {
		c.Emit(c.access(path).Update(op, kind, c.loaded(y).Slot), path.site)
		return
	}
	dst := c.reach(path)
	c.move(dst.checked(), c.operate(dst, s.Op, y, s.Y, cmp.Or(dst.site, s.Site), &dst).checked())
}
