package closure

// Deferred calls, goroutines and channels, which package rt does.

import (
	"reflect"

	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/flat"
	"github.com/sharkbook-go/sharkbook/kernel/internal/backend/vm"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
)

func (c *compiler) protect(s *flat.Protect) {
	body, end := &vm.Label{}, &vm.Label{}
	c.Emit(c.machine.Protect(body, c.variable(s.Defers).Slot), nil)
	c.Jump(end)
	c.Place(body)
	c.protected = true
	c.optimized(s.Body, c.fn.Body)
	c.protected = false
	c.Place(end)
}

func (c *compiler) recoverStmt(s *flat.Recover) {
	runs := 1
	if c.protected {
		runs++
	}
	c.Emit(c.machine.Recover(c.output(s.Value).Slot, runs), nil)
}

// later evaluates a call's function and arguments, and returns the slot of a closure
// that makes the call.
func (c *compiler) later(call *flat.Call) vm.Slot {
	if len(call.Args) == 0 {
		return c.argument(call.Fn)
	}
	return c.bind(reflect.TypeFor[func()](), call.Fn, call.Args...).Slot
}

func (c *compiler) deferStmt(s *flat.Defer) {
	call, defers, site, mayRecover := c.later(s.Call), c.slot(s.Defers), s.Call.Site, s.MayRecover
	c.Emit(vm.Do(func(f *vm.Frame) {
		(*vm.At[*rt.Defers](f, defers)).Defer(site, *vm.At[*vm.Closure](f, call), mayRecover)
	}), nil)
}

func (c *compiler) goStmt(s *flat.Go) {
	call, runtime, site := c.later(s.Call), c.runtime, s.Call.Site
	c.Emit(vm.Do(func(f *vm.Frame) { runtime.Go(site, (*vm.At[*vm.Closure](f, call)).Call) }), nil)
}

// A selectCase is a flat.Case, with views of its operands.
type selectCase struct {
	send           bool
	channel, value vm.View
}

func (k selectCase) in(f *vm.Frame) rt.Case {
	return rt.Case{Send: k.send, Channel: k.channel.In(f), Value: k.value.In(f)}
}

func (c *compiler) selectStmt(s *flat.Select) {
	cases := make([]selectCase, len(s.Cases))
	for i, k := range s.Cases {
		if cases[i] = (selectCase{send: k.Send, channel: c.viewOf(c.operand(k.Channel))}); k.Send {
			cases[i].value = c.viewOf(c.variable(k.Value))
		} else {
			cases[i].value = c.viewOf(c.output(k.Value))
		}
	}
	runtime, site, hasDefault := c.runtime, s.Site, s.HasDefault
	var action func(*vm.Frame)
	switch {
	case hasDefault && len(cases) == 1:
		chosen, open := c.output(s.Chosen).Slot, c.output(s.Open).Slot
		action = func(f *vm.Frame) { *vm.At[int](f, chosen), *vm.At[bool](f, open) = cases[0].in(f).Try() }
	case s.Chosen != nil:
		chosen, open := c.output(s.Chosen).Slot, c.output(s.Open).Slot
		action = func(f *vm.Frame) {
			operands := make([]rt.Case, len(cases))
			for i, k := range cases {
				operands[i] = k.in(f)
			}
			*vm.At[int](f, chosen), *vm.At[bool](f, open) = runtime.Select(site, hasDefault, operands)
		}
	case cases[0].send:
		action = func(f *vm.Frame) { runtime.Send(site, cases[0].in(f)) }
	default:
		open := c.output(s.Open).Slot
		action = func(f *vm.Frame) { *vm.At[bool](f, open) = runtime.Receive(site, cases[0].in(f)) }
	}
	c.Emit(vm.Do(action), site)
}
