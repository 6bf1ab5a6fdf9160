package kernel

import (
	"errors"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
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

// publicError turns a cell's failure into an [*Error], and leaves any other error as it is.
func publicError(err error) error {
	if e, ok := errors.AsType[*supervisor.Error](err); ok {
		message := dynfmt.Excerpt(dyn.ViewOf(e.Message), dynfmt.MaxShown, i18n.English) // which may hold a huge value
		return &Error{Kind: e.Kind, Message: message, Traceback: e.Traceback, cause: e.Cause}
	}
	return err
}

// Error returns the whole text, for a terminal.
func (e *Error) Error() string {
	return strings.Join(append([]string{e.Message}, e.Traceback...), "\n")
}

// Unwrap returns the context's cause if the cell was interrupted, and else nil.
func (e *Error) Unwrap() error { return e.cause }
