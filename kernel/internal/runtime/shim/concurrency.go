package shim

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
)

func (s *Set) concurrencyAdapters() adapterTable {
	return adapterTable{
		"time.Sleep":        func(d time.Duration) { s.r.Sleep(d) },
		"time.AfterFunc":    s.afterFunc,
		"context.AfterFunc": func(ctx context.Context, f func()) func() bool { return context.AfterFunc(ctx, s.r.Later(f)) },
		"context.WithValue": withValue,

		"(*time.Timer).Reset": s.resetTimer,
		"(*time.Timer).Stop":  func(t *time.Timer) bool { s.r.ClearTimer(t); return t.Stop() },
		"context.WithDeadline": func(parent context.Context, at time.Time) (context.Context, context.CancelFunc) {
			return s.withDeadline(parent, at, nil)
		},
		"context.WithDeadlineCause": s.withDeadline,
		"context.WithTimeout": func(parent context.Context, d time.Duration) (context.Context, context.CancelFunc) {
			return s.withDeadline(parent, time.Now().Add(d), nil)
		},
		"context.WithTimeoutCause": func(parent context.Context, d time.Duration, cause error) (context.Context, context.CancelFunc) {
			return s.withDeadline(parent, time.Now().Add(d), cause)
		},

		"(*sync.Mutex).Lock":      func(m *sync.Mutex) { s.lock(m) },
		"(*sync.RWMutex).Lock":    func(m *sync.RWMutex) { s.lock(m) },
		"(*sync.RWMutex).RLock":   s.readLock,
		"(*sync.Mutex).Unlock":    func(m *sync.Mutex) { s.panicIfUnlocked(m, "unlock of unlocked mutex"); m.Unlock() },
		"(*sync.RWMutex).Unlock":  func(m *sync.RWMutex) { s.panicIfUnlocked(m, "Unlock of unlocked RWMutex"); m.Unlock() },
		"(*sync.RWMutex).RUnlock": func(m *sync.RWMutex) { s.panicIfUnlocked(m, "RUnlock of unlocked RWMutex"); m.RUnlock() },
		"(*sync.Cond).Wait":       func(c *sync.Cond) { s.r.Wait(c.Wait, c.L.Unlock) },
		"(*sync.WaitGroup).Wait":  func(wg *sync.WaitGroup) { s.r.Wait(wg.Wait, nil) },
		"(*sync.WaitGroup).Go":    s.goInGroup,

		"(*io.PipeReader).Read":  func(r *io.PipeReader, p []byte) (int, error) { return s.waitForPipe(r, r.Read, p) },
		"(*io.PipeWriter).Write": func(w *io.PipeWriter, p []byte) (int, error) { return s.waitForPipe(w, w.Write, p) },

		"(*sync/atomic.Value).Store": func(v *atomic.Value, x any) { v.Store(checkSameType(v, x, "store")) },
		"(*sync/atomic.Value).Swap":  func(v *atomic.Value, x any) any { return v.Swap(checkSameType(v, x, "swap")) },
		"(*sync/atomic.Value).CompareAndSwap": func(v *atomic.Value, old, x any) bool {
			return v.CompareAndSwap(old, checkSameType(v, x, "compare and swap"))
		},
	}
}

// afterFunc is time.AfterFunc. Like a context's deadline, its timer can end a wait
// on any channel or lock, so the runtime must know of it to tell a deadlock.
func (s *Set) afterFunc(d time.Duration, f func()) *time.Timer {
	t := time.AfterFunc(d, s.r.Later(f))
	s.r.SetTimer(t, time.Now().Add(d))
	return t
}

func (s *Set) resetTimer(t *time.Timer, d time.Duration) bool {
	if t.C == nil { // made by AfterFunc
		s.r.SetTimer(t, time.Now().Add(d))
	}
	return t.Reset(d)
}

func (s *Set) withDeadline(parent context.Context, at time.Time, cause error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithDeadlineCause(parent, at, cause)
	s.r.SetTimer(ctx, at)
	context.AfterFunc(ctx, func() { s.r.ClearTimer(ctx) })
	return ctx, cancel
}

type mutex interface {
	sync.Locker
	TryLock() bool
}

func (s *Set) lock(m mutex) {
	if !m.TryLock() {
		s.r.Wait(m.Lock, m.Unlock)
	}
}

func (s *Set) readLock(m *sync.RWMutex) {
	if !m.TryRLock() {
		s.r.Wait(m.RLock, m.RUnlock)
	}
}

// panicIfUnlocked panics if m is not locked. Unlocking it would be a fatal error, and
// cost the notebook its variables.
func (s *Set) panicIfUnlocked(m mutex, message string) {
	if m.TryLock() {
		m.Unlock()
		s.r.Check() // A stopped cell may have lost the lock while it waited.
		panic("sync: " + message)
	}
}

func (s *Set) goInGroup(wg *sync.WaitGroup, f func()) {
	wg.Add(1)
	s.r.Go(nil, func() {
		defer func() {
			if failure := recover(); failure != nil {
				panic(failure) // Those who wait must not go on.
			}
			wg.Done()
		}()
		f()
	})
}

// waitForPipe closes an end of an io.Pipe if the cell that waits on it is stopped. Nothing
// else would keep the call from moving the next data.
func (s *Set) waitForPipe(end interface{ CloseWithError(error) error }, move func([]byte) (int, error), p []byte) (n int, err error) {
	s.r.Block(func(ctx context.Context) {
		closed := make(chan struct{})
		stop := context.AfterFunc(ctx, func() {
			defer close(closed)
			_ = end.CloseWithError(errors.New("io: the pipe was closed when the cell that waited on it was stopped"))
		})
		defer func() {
			if !stop() { // The cell must not end while the pipe is changing.
				<-closed
			}
		}()
		s.r.Wait(func() { n, err = move(p) }, nil)
	})
	return n, err
}

func withValue(parent context.Context, key, value any) context.Context {
	if b, ok := key.(dyn.Box); ok && !b.Type.Rep.Comparable() {
		panic("key is not comparable")
	}
	return context.WithValue(parent, key, value)
}

// checkSameType panics if x has another type than the value in v. atomic.Value
// cannot check that itself, since every cell type reaches it as a dyn.Box.
func checkSameType(v *atomic.Value, x any, operation string) any {
	held, wasBox := v.Load().(dyn.Box)
	if b, ok := x.(dyn.Box); ok && wasBox && b.Type != held.Type {
		panic("sync/atomic: " + operation + " of inconsistently typed value into Value")
	}
	return x
}
