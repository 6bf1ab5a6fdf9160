package hook

// A program has one standard input, but each cell may have its own. A package's
// bufio.Reader or bufio.Scanner would carry the rest of one into the next, or stay at
// the end of the first.

import (
	"bufio"
	"os"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"weak"
)

// StdinShared says that the running cell has had standard input opened again, or
// given to another program, whose reads cannot be seen.
var StdinShared atomic.Bool

// ShareName notes that standard input is being opened under a name, which it returns.
func ShareName(name string) string { StdinShared.Store(true); return name }

// ShareFile notes that f, which it returns, is being given to another program.
func ShareFile(f *os.File) *os.File { StdinShared.Store(true); return f }

// Reader has r follow the cells' input, if it reads os.Stdin. It returns r.
func Reader(r *bufio.Reader) *bufio.Reader { return follow(r, "rd", "r", "w", "err") }

// Scanner is Reader for a bufio.Scanner.
func Scanner(s *bufio.Scanner) *bufio.Scanner {
	return follow(s, "r", "start", "end", "err", "done", "scanCalled")
}

var readers struct {
	sync.Mutex
	// Each of these switches one reader, and reports whether that still exists.
	switches []func(from, to int) bool
	input    int
}

// SwitchInput gives the readers of os.Stdin the state in which they left an input, or
// a fresh one. Inputs are numbered, with 0 for any that serves only one cell.
func SwitchInput(to int) {
	readers.Lock()
	defer readers.Unlock()
	from := readers.input
	if readers.input = to; to == 0 || to != from {
		readers.switches = slices.DeleteFunc(readers.switches, func(f func(from, to int) bool) bool { return !f(from, to) })
	}
}

// follow takes the names of a reader's fields: its source, and those that say how far it
// has read. Package bufio has no other way to keep a Scanner's split function.
func follow[T any](reader *T, source string, progress ...string) *T {
	if field(reader, source).Interface() != any(os.Stdin) {
		return reader
	}
	var saved T
	savedInput, pointer := 0, weak.Make(reader)
	readers.Lock()
	defer readers.Unlock()
	readers.switches = append(readers.switches, func(from, to int) bool {
		reader := pointer.Value()
		if reader == nil || field(reader, source).Interface() != any(os.Stdin) {
			return false
		}
		left := *reader
		if to != 0 && to == savedInput {
			*reader = saved
		} else {
			for _, name := range progress {
				field(reader, name).SetZero()
			}
			field(reader, "buf").SetBytes(make([]byte, field(reader, "buf").Len()))
		}
		if from != 0 {
			saved, savedInput = left, from
		}
		return true
	})
	return reader
}

// field returns an unexported field as a variable.
func field[T any](pointer *T, name string) reflect.Value {
	f := reflect.ValueOf(pointer).Elem().FieldByName(name)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}
