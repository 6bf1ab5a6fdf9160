package rt

import (
	"context"
	"reflect"
	"slices"
	"time"
)

// A Case is one operation on a channel.
type Case struct {
	Send    bool
	Channel reflect.Value
	// Value is the variable to send, or to receive into.
	Value reflect.Value
}

func (c Case) selectCase() reflect.SelectCase {
	if c.Send {
		return reflect.SelectCase{Dir: reflect.SelectSend, Chan: c.Channel, Send: c.Value}
	}
	return reflect.SelectCase{Dir: reflect.SelectRecv, Chan: c.Channel}
}

// Try is Runtime.Select for one case and a default.
func (c Case) Try() (chosen int, open bool) {
	if c.Send {
		if c.Channel.TrySend(c.Value) {
			return 0, false
		}
	} else if v, open := c.Channel.TryRecv(); v.IsValid() {
		c.Value.Set(v)
		return 0, open
	}
	return -1, false
}

// Send is the send statement.
func (r *Runtime) Send(site *Site, c Case) {
	if !c.Channel.TrySend(c.Value) {
		r.await(site, []reflect.SelectCase{c.selectCase()})
	}
}

// Receive is the receive operator. It reports whether the channel was open.
func (r *Runtime) Receive(site *Site, c Case) bool {
	v, ok := c.Channel.TryRecv()
	if !v.IsValid() {
		_, v, ok = r.await(site, []reflect.SelectCase{c.selectCase()})
	}
	c.Value.Set(v)
	return ok
}

// Select is the select statement. It returns the case chosen, or -1 for the default,
// and whether a channel received from was open.
func (r *Runtime) Select(site *Site, hasDefault bool, operations []Case) (chosen int, open bool) {
	cases := make([]reflect.SelectCase, len(operations), len(operations)+1)
	for i, c := range operations {
		cases[i] = c.selectCase()
	}
	var v reflect.Value
	if hasDefault {
		chosen, v, open = reflect.Select(append(cases, reflect.SelectCase{Dir: reflect.SelectDefault}))
	} else {
		chosen, v, open = r.await(site, cases)
	}
	if chosen == len(cases) {
		return -1, false
	}
	if v.IsValid() {
		operations[chosen].Value.Set(v)
	}
	return chosen, open
}

// await is like reflect.Select, but ends the goroutine if its cell is stopped.
func (r *Runtime) await(site *Site, cases []reflect.SelectCase) (int, reflect.Value, bool) {
	if !slices.ContainsFunc(cases, receivesTime) {
		defer r.block()()
	}
	last := len(cases)
	cases = append(cases, reflect.SelectCase{Dir: reflect.SelectRecv})
	for {
		cases[last].Chan = reflect.ValueOf(*r.alarm.Load())
		if chosen, v, ok := reflect.Select(cases); chosen != last {
			return chosen, v, ok
		}
		r.check(site)
	}
}

// block counts the goroutine as asleep until it calls the function returned.
func (r *Runtime) block() (wake func()) {
	r.blocked.Add(1)
	return r.wake
}

func (r *Runtime) wake() {
	r.blocked.Add(-1)
	r.wakeups.Add(1)
}

// Wait makes a call that only another goroutine can end, and that cannot be
// interrupted. If the cell was stopped meanwhile, it calls undo, unless that is
// nil, and ends the goroutine.
func (r *Runtime) Wait(wait, undo func()) {
	stuckEvents := r.stuck.events.Load()
	func() {
		defer r.block()()
		r.uninterruptible.Add(1)
		defer r.uninterruptible.Add(-1)
		wait()
	}()
	if r.stopping.Load() == 0 && r.stuck.events.Load() == stuckEvents {
		return
	}
	if g := r.self(); g.run.ctx.Err() != nil {
		if undo != nil {
			undo()
		}
		r.end(g, nil)
	}
}

// Block makes a call that waits for the outside world. The context ends when the
// goroutine's cell is stopped, and the goroutine then ends once call returns.
func (r *Runtime) Block(call func(context.Context)) {
	g := r.self()
	if call(g.run.ctx); g.run.ctx.Err() != nil {
		r.end(g, nil)
	}
}

// Sleep is time.Sleep.
func (r *Runtime) Sleep(d time.Duration) {
	timer := time.NewTimer(d)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
			return
		case <-*r.alarm.Load():
			r.Check()
		}
	}
}
