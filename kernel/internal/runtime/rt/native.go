package rt

import (
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

// EntryFile is the name of the file that has the functions by which cells call compiled ones.
const EntryFile = "entry"

// Native is what the code of %%compile cells calls on, so that it can be stopped and traced as
// any cell's can.
type Native struct {
	// Raised is tested by its loops and its recursive functions, which then call Poll.
	Raised atomic.Bool
	// Recovers says that it calls recover.
	Recovers bool

	runtime *Runtime
	guard   Guard
	locate  func(id string, line int, function string) *Site
}

// Attach is called before any of the code runs. locate returns the site of a line in the
// declaration with an ID, or nil if that is none.
func (n *Native) Attach(r *Runtime, locate func(id string, line int, function string) *Site) {
	n.runtime, n.locate, r.native = r, locate, n
	if r.Watch(&n.guard, n); n.Recovers {
		r.recoverers.Add(1)
	}
}

// Signal implements [Listener].
func (n *Native) Signal(raised bool) { n.Raised.Store(raised) }

// Poll is [Runtime.Poll].
func (n *Native) Poll() { n.runtime.Poll(&n.guard, n.callerSite()) }

// callerSite returns the line of the compiled code that has called this package.
func (n *Native) callerSite() *Site {
	var pcs [fewFrames]uintptr
	frames := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if site := n.siteOf(frame); site != nil {
			return site
		}
	}
	return nil
}

func (n *Native) siteOf(frame runtime.Frame) *Site {
	return n.locate(path.Base(frame.File), frame.Line, frame.Function)
}

// Go is the go statement. start is to defer the call, which evaluates its operands, and then to call evaluated.
func (n *Native) Go(start func(evaluated func())) {
	ready := make(chan any, 1) // with the panic of an operand, which is the caller's
	n.runtime.Go(nil, func() {
		evaluated, returned := false, false
		defer n.Leave(&returned)
		defer func() {
			if !evaluated {
				returned = true
				ready <- recover()
			}
		}()
		start(func() { evaluated = true; ready <- nil })
		returned = true
	})
	if v := <-ready; v != nil {
		panic(v)
	}
}

// NativeDeferred returns what native code defers in place of a function value, so that
// an ordinary cell's function can recover.
func NativeDeferred[F any](f F, n *Native) F {
	fn := reflect.ValueOf(f)
	if name := runtime.FuncForPC(fn.Pointer()).Name(); !isInterpreted(name) && !strings.HasPrefix(name, "reflect.") {
		return f
	}
	wrapper, _ := reflect.TypeAssert[F](reflect.MakeFunc(fn.Type(), func(args []reflect.Value) []reflect.Value {
		recovered := recover()
		n.runtime.WithDefers(func(d *Defers) {
			d.Defer(nil, DeferredFunc(func() { dyn.Apply(fn, args) }), true)
			n.runtime.Resume(nil, recovered)
		})
		return lists.Map(slices.Collect(fn.Type().Outs()), reflect.Zero)
	}))
	return wrapper
}

// NotInlined returns a function, and hides from the compiler which it is.
//
//go:noinline
func NotInlined[F any](f F) F { return f }

// mostTraced is how many native calls of a stack are looked at.
const mostTraced = 100_000

// Leave is deferred by each function in [EntryFile]. If that has not returned, it adds the
// calls that it led to to the trace.
func (n *Native) Leave(returned *bool) {
	if *returned {
		return
	}
	pcs := make([]uintptr, mostTraced)
	frames, calls := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)]), [][]*Site{nil}
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		last := &calls[len(calls)-1]
		if site := n.siteOf(frame); site != nil {
			*last = append(*last, site)
		} else if path.Base(frame.File) == EntryFile && *last != nil {
			calls = append(calls, nil)
		}
	}
	r := n.runtime
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.trace == nil {
		r.trace = &trace{}
	}
	// The stack may still have the calls of entries further in, which have had their turn.
	own := 0
	if r.trace.entriesLeft > 0 {
		own = max(0, len(calls)-r.trace.entriesLeft)
	}
	r.trace.entriesLeft = len(calls) - own - 1
	noted := min(r.trace.innermost, len(calls[own]))
	r.trace.innermost = 0
	r.trace.addNative(calls[own][noted:])
}

// noteInnermost starts the trace of a panic in compiled code that was reached by no entry, as a
// closure is, or a method that a library calls. The runtime is locked, and n may be nil.
func (n *Native) noteInnermost() {
	if n == nil || n.runtime.trace != nil {
		return
	}
	var sites []*Site
	pcs, unwinding := make([]uintptr, shallowFrames), false
	frames := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)])
	for frame, more := frames.Next(); more && (!unwinding || !isInterpreted(frame.Function)); frame, more = frames.Next() {
		unwinding = unwinding || frame.Function == "runtime.gopanic"
		if site := n.siteOf(frame); site != nil && unwinding {
			sites = append(sites, site)
		}
	}
	if sites != nil {
		n.runtime.trace = &trace{innermost: len(sites)}
		n.runtime.trace.addNative(sites)
	}
}

// resumeTrace is setTrace for a panic whose innermost calls are no longer on Go's stack. t may be nil.
func (r *Runtime) resumeTrace(t *trace) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.trace = t; t != nil {
		t.innermost = 0
	}
}

func isInterpreted(function string) bool {
	return strings.Contains(function, "/kernel/internal/backend/")
}

func (t *trace) addNative(sites []*Site) {
	for i, site := range sites {
		if i == 0 || site.Func != sites[i-1].Func { // A stack shows recursion once.
			t.add(site, nil)
		}
	}
}
