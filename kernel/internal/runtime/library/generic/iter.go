package generic

import (
	"iter"
	"runtime"
)

// Pull runs seq a step at a time.
func Pull[V any](seq iter.Seq[V]) (func() (V, bool), func()) {
	var value, none V
	advance, stop := coroutine("iter.Pull", func(pause func() bool) {
		seq(func(v V) bool {
			value = v
			return pause()
		})
	})
	next := func() (V, bool) {
		if advance() {
			return value, true
		}
		return none, false
	}
	return next, stop
}

// Pull2 is Pull for pairs.
func Pull2[K, V any](seq iter.Seq2[K, V]) (func() (K, V, bool), func()) {
	var key, noKey K
	var value, noValue V
	advance, stop := coroutine("iter.Pull2", func(pause func() bool) {
		seq(func(k K, v V) bool {
			key = k
			value = v
			return pause()
		})
	})
	next := func() (K, V, bool) {
		if advance() {
			return key, value, true
		}
		return noKey, noValue, false
	}
	return next, stop
}

// coroutine returns two functions that run body in turns with their caller.
// The first runs it up to its next pause, and reports whether there was one.
// The second makes every pause return false, and runs it to its end. If body
// panics or exits its goroutine, so does the caller.
func coroutine(name string, body func(pause func() bool)) (func() bool, func()) {
	var started, running, ended, returned bool
	var failure any
	turn := make(chan bool)

	pause := func() bool {
		if ended {
			return false
		}
		if !running {
			panic(name + ": yield called again before next")
		}
		running = false
		turn <- true
		<-turn
		return !ended
	}
	run := func() {
		defer func() {
			failure = recover()
			ended = true
			turn <- false
		}()
		body(pause)
		returned = true
	}
	resume := func() bool {
		running = true
		if started {
			turn <- true
		} else {
			started = true
			go run()
		}
		paused := <-turn
		running = false
		if failure != nil {
			panic(failure)
		}
		if !paused && !returned {
			runtime.Goexit()
		}
		return paused
	}
	advance := func() bool {
		if running && !ended {
			panic(name + ": next called again before yield")
		}
		return !ended && resume()
	}
	stop := func() {
		waiting := started && !ended
		ended = true
		if waiting {
			resume()
		}
	}
	return advance, stop
}
