package kernel

import (
	"fmt"
	"strings"
)

// The kinds of failure that the session itself finds.
const (
	kindMagic       = "magic error"
	kindLimit       = "limit"
	kindInterrupted = "interrupted"
	kindDied        = "worker died"
)

// An Error is the failure of a cell.
type Error struct {
	// Kind is the sort of failure in a word or two, such as "panic".
	Kind string
	// Message says what went wrong.
	Message string
	// Traceback holds the lines that follow the message: the source with a
	// caret, or the stack.
	Traceback []string

	cause error
}

func errorf(kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Error returns the whole text, for a terminal.
func (e *Error) Error() string {
	return strings.Join(append([]string{e.Message}, e.Traceback...), "\n")
}

// Unwrap returns the context's cause if the cell was interrupted, and else nil.
func (e *Error) Unwrap() error { return e.cause }
