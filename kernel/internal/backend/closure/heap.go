package closure

// This file finds the methods that vm.Sink can do without calling.

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

// sink compiles a call of the host's Sink.
func (c *compiler) sink(s *flat.Call) func(*vm.Frame) {
	h, at, size, result := c.collection(s.Args[0]), c.slot(s.Args[1]), c.slot(s.Args[2]), c.output(s.Results[0]).Slot
	return func(f *vm.Frame) {
		x := h.value(f)
		*vm.At[int](f, result) = vm.Sink(h.less.Bind(x), h.swap.Bind(x), *vm.At[int](f, at), *vm.At[int](f, size))
	}
}

// markForHeap marks a function whose optimized body only compares, or only swaps, two elements.
func (c *compiler) markForHeap(body []flat.Stmt) {
	if len(c.fn.Params) != 3 || len(body) == 0 || c.protected || slices.ContainsFunc(c.fn.Params, isBoxed) {
		return
	}
	i, j := flat.Expr(c.fn.Params[1]), flat.Expr(c.fn.Params[2])
	if s, ok := c.swapAt(body); ok && statementAt[*flat.Return](body, s.statements) != nil && (s.i == i && s.j == j || s.i == j && s.j == i) {
		if offset, ok := c.inReceiver(c.operand(s.slice).Operand); ok {
			c.MarkExchange(vm.Exchange{Slice: offset, Elem: vm.LayoutOf(s.slice.Type().Elem())})
		}
	}
	if s := statementAt[*flat.Return](body, 0); s != nil && len(s.Values) == 1 {
		if e, ok := s.Values[0].(*flat.Binary); ok && flat.IsComparison(e.Op) {
			c.markOrder(e)
		}
	}
}

func (c *compiler) markOrder(e *flat.Binary) {
	yes := &vm.Label{}
	k, t := normalize(e, yes, nil), e.X.Type()
	if k.relation != vm.Less || k.yes != yes || !isInt(t) && t.Kind() != reflect.Float64 || !c.isSimpleElement(k.x) || !c.isSimpleElement(k.y) {
		return
	}
	x, y := c.path(k.x), c.path(k.y)
	first, second, i, j := x.Subscripts[0], y.Subscripts[0], c.variable(c.fn.Params[1]).Slot, c.variable(c.fn.Params[2]).Slot
	offset, ok := c.inReceiver(x.Base)
	if ok && x.Base == y.Base && first.Offset == second.Offset && first.Bias == 0 && second.Bias == 0 &&
		(first.Index == i && second.Index == j || first.Index == j && second.Index == i) {
		c.MarkOrder(vm.Order{Slice: offset, Key: first.Offset, IsFloat: flat.IsFloat(t), Descending: k.swapped == (first.Index == i)})
	}
}

// inReceiver returns an operand's offset in the first parameter, or in what that points to, if it is there.
func (c *compiler) inReceiver(o vm.Operand) (offset uintptr, ok bool) {
	receiver := c.variable(c.fn.Params[0])
	if receiver.typ.Kind() == reflect.Pointer {
		return o.Offset, o.Indirect && o.Slot == receiver.Slot
	}
	offset = uintptr(o.Slot - receiver.Slot)
	return offset, !o.Indirect && offset < receiver.typ.Size()
}
