package generic

import "sync"

// OnceValue remembers the outcome of the first call of f, a panic included.
func OnceValue[T any](f func() T) func() T {
	var value T
	fill := once(func() { value = f() })
	return func() T {
		fill()
		return value
	}
}

// OnceValues is OnceValue for two results.
func OnceValues[T1, T2 any](f func() (T1, T2)) func() (T1, T2) {
	var first T1
	var second T2
	fill := once(func() { first, second = f() })
	return func() (T1, T2) {
		fill()
		return first, second
	}
}

// once is sync.OnceFunc, with the panic kept on the interpreter's side.
func once(f func()) func() {
	guard := new(sync.Once)
	returned := false
	var failure any
	attempt := func() {
		defer func() { failure = recover() }()
		f()
		returned = true
	}
	return func() {
		guard.Do(attempt)
		if !returned {
			panic(failure)
		}
	}
}
