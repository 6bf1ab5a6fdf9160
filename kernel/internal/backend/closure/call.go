package closure

import (
	"reflect"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

func (c *compiler) call(s *flat.Call) {
	if fn, ok := s.Fn.(*flat.Const); ok && c.intrinsic(fn.Name, s) {
		return
	} else if ok || s.Fn == flat.Expr(c.goFunc) {
		c.callGo(c.operand(s.Fn), s)
	} else {
		c.callClosure(s, &vm.Call{})
	}
}

// callClosure compiles a call of closure code, and fills in the rest of call.
func (c *compiler) callClosure(s *flat.Call, call *vm.Call) {
	var op vm.Op
	params, skipped := c.signature(s.Fn.Type()).Params, 0 // Those skipped, op passes itself.
	switch fn := s.Fn.(type) {
	case *flat.Routine:
		op = call.Declared(targetOf(fn.Slot))
	case *flat.Method:
		receiver := c.operand(s.Args[0])
		if receiver.site != s.Site || slices.ContainsFunc(s.Args[1:], mayPanic) || !isAllAt(s.Site, s.Args...) {
			receiver = c.loaded(receiver)
		}
		op, skipped = call.Method(c.dispatcher(fn), receiver.asInterface(), params[0]), 1
	default:
		op = call.Closure(c.closureOf(fn).Operand)
	}
	for i := skipped; i < len(params); i++ {
		call.Args.Add(params[i], c.argument(s.Args[i]), vm.LayoutOf(s.Args[i].Type()))
	}
	call.Results, call.Last, call.Site = c.resultArea(s.Results), c.Slot(pointerType), s.Site
	c.Emit(op, s.Site)
}

// resultArea returns where closure code is to put its results. Slots that are made in a
// row are laid out as those of a signature are.
func (c *compiler) resultArea(results []*flat.Var) vm.Slot {
	if len(results) == 0 {
		return 0
	}
	if !slices.ContainsFunc(results, isBoxed) {
		first, inOrder := c.variable(results[0]).Slot, true
		for i, v := range results[1:] {
			inOrder = inOrder && c.variable(v).Slot == vm.SlotAfter(c.variable(results[i]).Slot, results[i].Rep)
		}
		if inOrder {
			return first
		}
	}
	area := lists.Map(results, func(v *flat.Var) place { return inSlot(c.Slot(v.Rep), v.Rep) })
	for i, v := range results {
		c.deliveries = append(c.deliveries, delivery{c.variable(v), area[i]})
	}
	return area[0].Slot
}

// passingOn returns a function of type t that calls fn with the first arguments and
// then its own. It returns the results, if it has any.
func passingOn(t reflect.Type, fn flat.Expr, first []flat.Expr) *flat.Func {
	wrapper := flat.NewFunc(t)
	call, leave := &flat.Call{Fn: fn, Args: first}, &flat.Return{}
	for _, p := range wrapper.Params {
		call.Args = append(call.Args, p)
	}
	for out := range fn.Type().Outs() {
		result := &flat.Var{Rep: out, Owner: wrapper, Temporary: true}
		if call.Results = append(call.Results, result); t.NumOut() > 0 {
			leave.Values = append(leave.Values, result)
		}
	}
	wrapper.Body = []flat.Stmt{call, leave}
	return wrapper
}

// bind returns a closure of type t that calls fn with the present values of the first arguments.
func (c *compiler) bind(t reflect.Type, fn flat.Expr, first ...flat.Expr) place {
	var captured []*flat.Var
	operands := append([]flat.Expr{fn}, first...)
	for i, e := range operands {
		switch e.(type) {
		case *flat.Const, *flat.Method:
		default:
			v := &flat.Var{Rep: e.Type(), Owner: c.fn}
			c.into(c.variable(v), e)
			operands[i], captured = v, append(captured, v)
		}
	}
	wrapper := c.newCompiler(passingOn(t, operands[0], operands[1:]))
	wrapper.fn.Free = captured
	wrapper.markWrapper()
	return c.literal(wrapper)
}
