package closure

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
)

func (c *compiler) call(s *flat.Call) {
	if s.Fn == flat.Expr(c.goFunc) {
		c.callGo(c.operand(s.Fn), s)
		return
	}
	call := &vm.Call{Site: s.Site}
	var op vm.Op
	skipped := 0 // the arguments that op passes itself
	switch fn := s.Fn.(type) {
	case *flat.Const:
		if !c.intrinsic(fn.Name, s) {
			c.callGo(c.operand(fn), s)
		}
		return
	case *flat.Routine:
		op = call.Declared(targetOf(fn.Slot))
	case *flat.Method:
		op, skipped = call.Method(c.dispatcher(fn), c.toAny(c.operand(s.Args[0]), nil).Operand), 1
	default:
		op = call.Closure(c.closureOf(fn).Operand)
	}
	params := c.signature(s.Fn.Type()).Params
	for i := skipped; i < len(params); i++ {
		call.Args.Add(params[i], c.argument(s.Args[i]), vm.LayoutOf(s.Args[i].Type()))
	}
	call.Results, call.Last = c.resultArea(s.Results), c.Slot(pointerType)
	c.Emit(op, s.Site)
}

// resultArea returns where closure code is to put its results.
func (c *compiler) resultArea(results []*flat.Var) (first vm.Slot) {
	if len(results) == 1 && !isBoxed(results[0]) {
		return c.variable(results[0]).Slot
	}
	// Slots that are made in a row are laid out as those of a signature are.
	area := lists.Map(results, func(v *flat.Var) place { return inSlot(c.Slot(v.Rep), v.Rep) })
	for i, v := range results {
		c.deliveries = append(c.deliveries, delivery{c.variable(v), area[i]})
		first = area[0].Slot
	}
	return first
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
