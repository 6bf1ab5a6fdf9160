package generic_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/generic"
	ourslices "github.com/sharkbook-go/sharkbook/kernel/internal/runtime/library/generic/slices"
)

// outcome tells how f ended: with its results, a panic, or its goroutine's exit.
func outcome(f func() string) string {
	done := make(chan string)
	go func() {
		result := "exit"
		defer func() {
			if p := recover(); p != nil {
				result = fmt.Sprint("panic: ", p)
			}
			done <- result
		}()
		result = f()
	}()
	return <-done
}

// A puller adapts Pull or Pull2, with the results of next as text.
type puller func(iter.Seq[int]) (next func() string, stop func())

func single(pull func(iter.Seq[int]) (func() (int, bool), func())) puller {
	return func(seq iter.Seq[int]) (func() string, func()) {
		next, stop := pull(seq)
		return func() string { return fmt.Sprint(next()) }, stop
	}
}

func double(pull func(iter.Seq2[int, int]) (func() (int, int, bool), func())) puller {
	return func(seq iter.Seq[int]) (func() string, func()) {
		next, stop := pull(func(yield func(int, int) bool) {
			seq(func(v int) bool { return yield(v, -v) })
		})
		return func() string { return fmt.Sprint(next()) }, stop
	}
}

// transcript plays a sequence that yields (y), panics (p), exits (x) or calls
// its own next (r) against a caller that calls next (n) and stop (s).
func transcript(pull puller, sequence, caller string) (log []string) {
	var next func() string
	next, stop := pull(func(yield func(int) bool) {
		defer func() { log = append(log, "end") }()
		for i, step := range sequence {
			switch step {
			case 'y':
				more := yield(i + 1)
				log = append(log, fmt.Sprint("yield: ", more))
			case 'p':
				panic("shark")
			case 'x':
				runtime.Goexit()
			case 'r':
				next()
			}
		}
	})
	for _, step := range caller + "s" {
		call := next
		if step == 's' {
			call = func() string { stop(); return "stopped" }
		}
		result := outcome(call)
		log = append(log, result)
		if strings.Contains(result, "called again") {
			break // what follows such misuse is not defined
		}
	}
	return log
}

func TestPull(t *testing.T) {
	for _, p := range [][2]puller{{single(iter.Pull), single(generic.Pull)}, {double(iter.Pull2), double(generic.Pull2)}} {
		for _, sequence := range []string{"", "y", "yyy", "p", "yp", "yyp", "x", "yx", "r"} {
			for _, caller := range []string{"", "n", "sn", "nsn", "nn", "nnssn", "nnnnn"} {
				want, got := transcript(p[0], sequence, caller), transcript(p[1], sequence, caller)
				if !slices.Equal(got, want) {
					t.Errorf("%q pulled by %q:\n got %q\nwant %q", sequence, caller, got, want)
				}
			}
		}
	}
}

func TestOnce(t *testing.T) {
	play := func(one func(func() int) func() int, two func(func() (int, int)) func() (int, int), fail bool) (log []string) {
		calls := 0
		count := func() int {
			if calls++; fail {
				panic(calls)
			}
			return calls
		}
		f, g := one(count), two(func() (int, int) { return count(), -1 })
		for range 2 {
			log = append(log, outcome(func() string { return fmt.Sprint(f()) }), outcome(func() string { return fmt.Sprint(g()) }))
		}
		return log
	}
	for _, fail := range []bool{false, true} {
		want, got := play(sync.OnceValue, sync.OnceValues, fail), play(generic.OnceValue, generic.OnceValues, fail)
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAsType(t *testing.T) {
	path := &fs.PathError{Op: "open", Err: io.EOF}
	for _, err := range []error{nil, io.EOF, path, fmt.Errorf("a: %w", path), errors.Join(io.EOF, path)} {
		want, wantOK := errors.AsType[*fs.PathError](err)
		if got, ok := generic.AsType[*fs.PathError](err); got != want || ok != wantOK {
			t.Errorf("AsType(%v) = %v, %t", err, got, ok)
		}
	}
}

func TestN(t *testing.T) {
	seen := map[int8]bool{}
	for range 1000 {
		seen[generic.N(int8(3))] = true
	}
	if len(seen) != 3 || !seen[0] || !seen[1] || !seen[2] {
		t.Errorf("N(3) gave %v", seen)
	}
}

func TestPanics(t *testing.T) {
	huge := make([]struct{}, math.MaxInt)
	for _, calls := range [][2]func() string{
		{func() string { return fmt.Sprint(rand.N(0)) }, func() string { return fmt.Sprint(generic.N(0)) }},
		{func() string { return fmt.Sprint(len(slices.Repeat(huge, 2))) }, func() string { return fmt.Sprint(len(ourslices.Repeat(huge, 2))) }},
		{func() string { return fmt.Sprint(len(slices.Concat(huge, huge))) }, func() string { return fmt.Sprint(len(ourslices.Concat(huge, huge))) }},
	} {
		if want, got := outcome(calls[0]), outcome(calls[1]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
