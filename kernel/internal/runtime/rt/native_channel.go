package rt

// The cells under %%compile wait on channels by way of this file, so that they can be stopped
// there. A goroutine that went on waiting would take a later cell's value.

import (
	"iter"
	"reflect"
	"time"
)

// NativeReceive is the receive operator.
func NativeReceive[T any](c <-chan T, n *Native) T {
	v, _ := NativeReceiveOK(c, n)
	return v
}

// NativeReceiveOK is its form with two results.
func NativeReceiveOK[T any](c <-chan T, n *Native) (v T, open bool) {
	select {
	case v, open = <-c:
		return v, open
	default:
		return awaitNative(n, c, nil, v)
	}
}

// NativeRange yields what a range over the channel would.
func NativeRange[T any](c <-chan T, n *Native) iter.Seq[T] {
	return func(yield func(T) bool) {
		for {
			if v, open := NativeReceiveOK(c, n); !open || !yield(v) {
				return
			}
		}
	}
}

// NativeSender returns the send statement for a channel.
func NativeSender[T any](c chan<- T, n *Native) func(T) {
	return func(v T) {
		select {
		case c <- v:
		default:
			awaitNative(n, nil, c, v)
		}
	}
}

// awaitNative is [Runtime.await] for one receive or one send. The other channel is nil.
func awaitNative[T any](n *Native, from <-chan T, to chan<- T, sent T) (v T, open bool) {
	r := n.runtime
	if from == nil || reflect.TypeFor[T]() != reflect.TypeFor[time.Time]() {
		r.blocked.Add(1)
		defer r.wake()
	}
	for {
		select {
		case v, open = <-from:
			return v, open
		case to <- sent:
			return v, false
		case <-*r.alarm.Load():
			r.check(n.callerSite())
		}
	}
}

// Stopped returns a channel that is closed once the calling goroutine's cell is stopped. A select
// statement with no default waits on it too, and then calls End.
func (n *Native) Stopped() <-chan struct{} {
	r := n.runtime
	r.mu.Lock()
	ru := r.current.Load()
	isOnlyRun := ru.live > 0 && ru.live == r.live
	r.mu.Unlock()
	if isOnlyRun { // That spares the slow look-up.
		return ru.ctx.Done()
	}
	if g, known := r.lookup(GoroutineID()); known {
		return g.run.ctx.Done()
	}
	return nil
}

// End ends the calling goroutine.
func (n *Native) End() { n.runtime.end(n.runtime.self(), n.callerSite()) }
