package rt

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// Defers is the stack of deferred calls of one function call. yaegi's defer is not used:
// it evaluates arguments late, and hangs on a closure in a variable.
type Defers struct {
	r     *Runtime
	run   *run
	frame Locals // of the call, if the back end has one
	calls []deferred
	panic *cellPanic
	site  *Site // of the deferred call in progress
}

// A Deferred is a call whose function and arguments have been evaluated.
type Deferred interface {
	// CallFrom is given the frame that Runtime.Protect was.
	CallFrom(frame Locals)
}

// A DeferredFunc is a Deferred that calls itself.
type DeferredFunc func()

// CallFrom implements Deferred.
func (f DeferredFunc) CallFrom(Locals) { f() }

type deferred struct {
	site       *Site
	call       Deferred
	mayRecover bool
}

// WithDefers runs the body of a function that has defer statements, then the
// calls that it deferred.
func (r *Runtime) WithDefers(body func(*Defers)) {
	d := &Defers{}
	r.Protect(d, nil, func() { body(d) })
}

// Protect is WithDefers with a stack that the caller keeps from one call to the next.
func (r *Runtime) Protect(d *Defers, frame Locals, body func()) {
	d.r, d.run, d.frame = r, r.current.Load(), frame // A composite literal would be copied, which takes far longer.
	d.calls, d.panic, d.site = d.calls[:0], nil, nil
	d.protect(body)
}

// Defer is the defer statement.
func (d *Defers) Defer(site *Site, call Deferred, mayRecover bool) {
	if mayRecover {
		d.r.recoverers.Add(1)
	}
	d.calls = append(d.calls, deferred{site, call, mayRecover})
}

// protect runs f and then the deferred calls, however any of them ends. It passes a panic on only once
// Go has left the frames that it came through. Otherwise those pile up, and each later panic walks them all.
func (d *Defers) protect(f func()) {
	exiting := true
	defer func() {
		if exiting { // by Goexit, which goes on even if a panic since then has been recovered
			d.protect(func() {})
		}
	}()
	for !d.attempt(f) {
		f = func() {}
	}
	if exiting = false; d.panic != nil {
		d.r.resumeTrace(d.panic.trace)
		panic(d.panic)
	}
}

// attempt runs f and then the deferred calls, until one of them panics.
func (d *Defers) attempt(f func()) (finished bool) {
	defer func() {
		if finished {
			return
		}
		if v := recover(); v != nil {
			d.r.Note(d.site)
			t := d.r.caught(v)
			t.earlier = cmp.Or(t.earlier, d.panic)
			d.panic = t
		} else if d.panic = nil; d.run.skipDefers.Load() {
			for len(d.calls) > 0 {
				d.pop()
			}
		}
	}()
	f()
	for len(d.calls) > 0 {
		next := d.pop()
		if d.site = next.site; d.panic != nil && next.mayRecover {
			d.callRecoverable(next.call)
		} else {
			next.call.CallFrom(d.frame)
		}
	}
	return true
}

func (d *Defers) pop() deferred {
	last := d.calls[len(d.calls)-1]
	d.calls = d.calls[:len(d.calls)-1]
	if last.mayRecover {
		d.r.recoverers.Add(-1)
	}
	return last
}

// callRecoverable makes a deferred call that may recover the panic. Recover must find d
// again, and to identify a goroutine takes tens of microseconds. So one call at a time
// is known by Runtime.recoverable, and only the others by their goroutines.
func (d *Defers) callRecoverable(call Deferred) {
	d.r.panicking.Add(1)
	defer d.r.panicking.Add(-1)
	if d.r.recoverable.CompareAndSwap(nil, d) {
		d.callByRuntime(call)
	} else {
		d.callByGoroutine(call)
	}
}

// callByRuntime and callByGoroutine are found on the stack by name, by Runtime.deferrer.
//
//go:noinline
func (d *Defers) callByRuntime(call Deferred) {
	defer d.r.recoverable.Store(nil)
	call.CallFrom(d.frame)
}

//go:noinline
func (d *Defers) callByGoroutine(call Deferred) {
	r, id := d.r, GoroutineID()
	g, known := r.lookup(id)
	r.mu.Lock()
	r.goroutines[id] = g
	r.mu.Unlock()
	outer := g.defers
	g.defers = d
	defer func() {
		g.defers = outer
		if !known {
			r.mu.Lock()
			delete(r.goroutines, id)
			r.mu.Unlock()
		}
	}()
	call.CallFrom(d.frame)
}

// Recover is the built-in recover, called from a function whose code takes up
// the given number of the interpreter's frames at that point.
func (r *Runtime) Recover(frames int) any {
	if r.panicking.Load() == 0 {
		return nil
	}
	d := r.deferrer(frames)
	if d == nil || d.panic == nil {
		return nil
	}
	value := d.panic.value
	d.panic = nil
	r.setTrace(nil)
	return value
}

// deferrer returns the stack whose deferred call the caller is, or nil. Exactly that many
// interpreted frames must lie between the two: only a deferred function itself can recover.
func (r *Runtime) deferrer(interpreted int) *Defers {
	for name := range callers(100) {
		switch {
		case interpreted < 0:
			return nil
		case strings.HasSuffix(name, "/interp.runCfg"), strings.HasSuffix(name, "/backend/vm.run"), strings.HasSuffix(name, "/backend/vm.(*Callback).Call"):
			interpreted--
		case strings.HasSuffix(name, "/rt.PassThrough"):
			interpreted++
		case interpreted == 0 && strings.HasSuffix(name, ".callByRuntime"):
			return r.recoverable.Load()
		case interpreted == 0 && strings.HasSuffix(name, ".callByGoroutine"):
			return r.self().defers
		case strings.HasSuffix(name, ".callRecoverable"):
			return nil
		}
	}
	return nil
}

// PassThrough makes a call for an interpreted frame that only passes a call on, so
// that Recover does not count that frame.
//
//go:noinline
func PassThrough(call func()) { call() }

// Bind returns the call of fn with the values that args point to now, for a go
// or defer statement.
func Bind(fn any, args []any) func() {
	if call, ok := fn.(func()); ok && call != nil {
		return call
	}
	values := lists.Map(args, func(arg any) reflect.Value { return dyn.Variable(reflect.ValueOf(arg).Elem()) })
	return func() { dyn.Apply(reflect.ValueOf(fn), values) }
}

// BindReceiver stores in *method the function fn with its first argument bound
// to the value that receiver points to now.
func BindReceiver(method, fn, receiver any) {
	result, first := reflect.ValueOf(method).Elem(), dyn.Variable(reflect.ValueOf(receiver).Elem())
	result.Set(reflect.MakeFunc(result.Type(), func(args []reflect.Value) []reflect.Value {
		return dyn.Apply(reflect.ValueOf(fn), append([]reflect.Value{first}, args...))
	}))
}
