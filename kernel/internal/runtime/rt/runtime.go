// Package rt is the run-time support of rewritten cells: goroutines, channels,
// deferred calls, panics, and the means to stop a cell and keep its variables.
//
// yaegi's own cancellation breaks every earlier closure, so it is never used.
// Rewritten code polls a [Guard] in each function and loop, blocks only in this
// package, and is ended by runtime.Goexit, which no cell can recover from.
package rt

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
	"weak"
)

// gracePeriod is how long a stopped cell's goroutines get to end. One that is busy in
// native code then counts as stuck, and ends when it returns to the cell's code.
const gracePeriod = 300 * time.Millisecond

// A Runtime supports all the cells of one notebook.
type Runtime struct {
	current atomic.Pointer[run]
	// alarm is closed, and replaced, to make blocked goroutines check whether their run has been stopped.
	alarm atomic.Pointer[chan struct{}]
	// stopping counts the goroutines of stopped runs that have yet to end, except the stuck ones.
	stopping        atomic.Int64
	stuck           stuckState
	gate            atomic.Pointer[chan struct{}] // is closed at the end of a Pause
	held            atomic.Int64                  // goroutines that wait for that
	blocked         atomic.Int64                  // goroutines that only another goroutine can wake
	uninterruptible atomic.Int64                  // those of them that are in Wait
	wakeups         atomic.Int64                  // how often a blocked goroutine has woken
	// stacksFull is set while a goroutine may be near the end of its stack.
	stacksFull atomic.Bool
	stackMark  atomic.Uintptr // the top of that stack when it was first seen
	// recoverers counts pending deferred calls that may recover, and panicking
	// the deferred calls that are running during a panic.
	recoverers, panicking atomic.Int64
	recoverable           atomic.Pointer[Defers] // see callRecoverable

	mu         sync.Mutex
	goroutines map[uint64]*goroutine
	live       int
	guards     []weak.Pointer[Guard]
	trace      *trace            // of the latest panic
	timers     map[any]time.Time // when each is due; see SetTimer
	watching   bool
	report     func(*Failure)
	native     *Native // nil if no cell is compiled
}

// A run is one execution of a cell, with the goroutines that start during it.
type run struct {
	Mode
	ctx    context.Context
	cancel context.CancelCauseFunc
	// skipDefers is set when the run ends as a Go program does, at once.
	skipDefers atomic.Bool

	// Guarded by Runtime.mu.
	live      int
	stoppedAt time.Time
	stuck     bool // its goroutines count in Runtime.stuck, not in Runtime.stopping
	returned  bool
	drained   chan struct{} // closed when a stopped run has no goroutine left
	site      *Site         // where the first goroutine was when it was stopped
	reported  []reportedPanic
}

// A goroutine is one that runs a cell's code.
type goroutine struct {
	run     *run
	site    *Site    // of its go statement, or nil
	first   bool     // runs the cell's own statements
	failure *Failure // why it is exiting
	defers  *Defers  // whose deferred call is running during a panic
}

// A Mode holds the options of a run.
type Mode struct {
	// Program ends all goroutines with the first, and makes os.Exit(0) a normal end.
	Program bool
}

// New returns a runtime. It calls report for a goroutine that fails after its
// cell has ended.
func New(report func(*Failure)) *Runtime {
	r := &Runtime{goroutines: map[uint64]*goroutine{}, timers: map[any]time.Time{}, report: report}
	r.alarm.Store(new(make(chan struct{})))
	return r
}

// errReturned stops the goroutines of a program that has ended well.
var errReturned = errors.New("the program has ended")

// Run calls body as a cell's first goroutine. It returns nil when body does, or
// why the cell ended before that.
func (r *Runtime) Run(ctx context.Context, mode Mode, body func()) *Failure {
	forgetPace()
	return r.runAs(ctx, r.newRun(ctx, mode), body)
}

// newRun makes a new run the current one.
func (r *Runtime) newRun(ctx context.Context, mode Mode) *run {
	ru := &run{Mode: mode, drained: make(chan struct{})}
	ru.ctx, ru.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	r.current.Store(ru)
	r.setTrace(nil)
	return ru
}

func (r *Runtime) runAs(ctx context.Context, ru *run, body func()) *Failure {
	returned := make(chan struct{})
	r.spawn(&goroutine{run: ru, first: true}, body, returned)
	select {
	case <-returned:
		if ru.Program {
			ru.skipDefers.Store(true)
			r.stop(ru, errReturned)
		}
	case <-ru.ctx.Done():
	case <-ctx.Done():
		r.stop(ru, &Failure{Kind: Interrupted, Cause: context.Cause(ctx)})
	}
	failure := r.finish(ru)
	if failure != nil && failure.Kind == Overflowed {
		debug.FreeOSMemory()
	}
	return failure
}

// finish waits for a stopped run's goroutines, and says why it was stopped.
func (r *Runtime) finish(ru *run) *Failure {
	if ru.ctx.Err() != nil {
		r.awaitEnd(ru)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	ru.returned = true
	failure, _ := errors.AsType[*Failure](context.Cause(ru.ctx))
	if failure != nil && failure.Stack == nil && ru.site != nil {
		failure.Stack = []Frame{{Site: ru.site, Calls: 1}}
	}
	return failure
}

// Close stops every goroutine.
func (r *Runtime) Close() { r.stopAll() }

// EndGoroutines is Close, but waits a moment for them to end.
func (r *Runtime) EndGoroutines() {
	for ru := range r.stopAll() {
		r.awaitEnd(ru)
	}
}

func (r *Runtime) stopAll() map[*run]bool {
	r.mu.Lock()
	runs := map[*run]bool{}
	for _, g := range r.goroutines {
		runs[g.run] = true
	}
	r.mu.Unlock()
	for ru := range runs {
		ru.skipDefers.Store(true)
		r.stop(ru, errReturned)
	}
	return runs
}

// Context returns the context of the running cell.
func (r *Runtime) Context() context.Context { return r.current.Load().ctx }

// Go is the go statement, at a site that may be nil.
func (r *Runtime) Go(site *Site, f func()) {
	r.spawn(&goroutine{run: r.current.Load(), site: site}, f, nil)
}

// Later returns a function that starts f in a goroutine, for a timer to call. The
// goroutine belongs to the cell that is running now.
func (r *Runtime) Later(f func()) func() {
	ru := r.current.Load()
	return func() {
		if ru.ctx.Err() == nil {
			r.spawn(&goroutine{run: ru}, f, nil)
		}
	}
}

func (r *Runtime) spawn(g *goroutine, f func(), returned chan<- struct{}) {
	r.count(g.run, +1)
	go func() {
		id := GoroutineID()
		r.mu.Lock()
		r.goroutines[id] = g
		r.mu.Unlock()
		normal := false
		defer func() {
			if v := recover(); v != nil {
				g.failure = r.caught(v).failure()
			}
			r.exited(id, g, !normal)
			if g.failure == nil && g.first && !normal && !g.run.Program {
				normal = true // runtime.Goexit ends a cell's statements.
			}
			if normal && returned != nil {
				close(returned)
			}
		}()
		f()
		normal = true
	}()
}

// exited forgets a goroutine, and stops its run if it failed. Only one that has unwound
// its stack has added to the trace, which may otherwise be that of another's panic.
func (r *Runtime) exited(id uint64, g *goroutine, unwound bool) {
	if g.failure != nil {
		r.Note(g.site)
	}
	r.mu.Lock()
	delete(r.goroutines, id)
	late := g.run.returned && g.run.stoppedAt.IsZero()
	if g.failure != nil && r.trace != nil {
		g.failure.Stack = slices.Concat(g.failure.Stack, g.run.origin(g.failure), r.trace.stack())
	}
	if unwound && r.panicking.Load() == 0 {
		r.trace = nil
	}
	r.mu.Unlock()
	if g.failure != nil {
		g.failure.Goroutine = g.failure.Goroutine || !g.first
		g.run.skipDefers.Store(g.run.Program)
		r.stop(g.run, g.failure)
		if late {
			r.report(g.failure)
		}
	}
	r.count(g.run, -1)
}

// count records that a run has gained or lost a goroutine.
func (r *Runtime) count(ru *run, delta int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.live += delta
	ru.live += delta
	if !ru.stoppedAt.IsZero() {
		r.stoppedCount(ru).Add(int64(delta))
		ru.drain()
	}
	if !r.watching && r.live > 0 {
		r.watching = true
		go r.watch()
	}
}

// drain closes ru.drained if the run has no goroutine left.
func (ru *run) drain() {
	select {
	case <-ru.drained:
	default:
		if ru.live == 0 {
			close(ru.drained)
		}
	}
}

// stop tells the goroutines of a run to end. Only the first call has an effect.
func (r *Runtime) stop(ru *run, cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !ru.stoppedAt.IsZero() {
		return
	}
	ru.stoppedAt = time.Now()
	r.stopping.Add(int64(ru.live))
	ru.cancel(cause)
	ru.drain()
	if ru.live > 0 {
		r.alertAll()
		time.AfterFunc(gracePeriod, func() { r.setStuck(ru, true) })
	}
}

// Check ends the calling goroutine if its cell has been stopped. Call it after
// anything that may block, and before any effect outside the process, such as a print.
func (r *Runtime) Check() { r.check(nil) }

func (r *Runtime) check(site *Site) {
	r.awaitResume()
	var g *goroutine
	switch {
	case r.stopping.Load() > 0:
		g = r.self()
	case r.stuck.live.Load() > 0:
		g = r.sampleSelf()
	}
	if g != nil && g.run.ctx.Err() != nil {
		r.end(g, site)
	}
}

// end ends the calling goroutine g, whose cell has been stopped.
func (r *Runtime) end(g *goroutine, site *Site) {
	if g.first && site != nil {
		r.mu.Lock()
		g.run.site = site
		r.mu.Unlock()
	}
	if r.setStuck(g.run, false) { // Its deferred calls must be checked every time.
		time.AfterFunc(gracePeriod, func() { r.setStuck(g.run, true) })
	}
	runtime.Goexit()
}

// Exit is os.Exit.
func (r *Runtime) Exit(status int) {
	ru := r.self().run
	ru.skipDefers.Store(true)
	if status == 0 && ru.Program {
		r.stop(ru, errReturned)
	} else {
		r.stop(ru, &Failure{Kind: Exited, Status: status})
	}
	runtime.Goexit()
}

// self returns the calling goroutine. One that native code started counts as
// the running cell's. The cost grows with the depth of the stack, so self is
// for slow paths.
func (r *Runtime) self() *goroutine {
	g, _ := r.lookup(GoroutineID())
	return g
}

func (r *Runtime) lookup(id uint64) (g *goroutine, known bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if g := r.goroutines[id]; g != nil {
		return g, true
	}
	return &goroutine{run: r.current.Load()}, false
}

// GoroutineID reads the number that heads the calling goroutine's stack trace.
// Cells' functions keep Go's signatures, so nothing else can tell who called.
func GoroutineID() uint64 {
	var buf [40]byte
	fields := bytes.Fields(buf[:runtime.Stack(buf[:], false)])
	id, _ := strconv.ParseUint(string(fields[1]), 10, 64)
	return id
}
