package supervisor

import (
	"context"
	"fmt"
	"strings"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
)

// The kinds of failure that are found outside the worker. Package eval has the others.
const (
	KindMagic       = "magic error"
	KindPackage     = "package error"
	KindLimit       = "limit"
	KindInterrupted = "interrupted"
	KindDied        = "worker died"
)

// An Error is the failure of a cell.
type Error struct {
	Kind, Message string
	Traceback     []string
	Cause         error // the context's cause, if the cell was interrupted
}

// Errorf returns an Error with no traceback.
func Errorf(kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	return strings.Join(append([]string{e.Message}, e.Traceback...), "\n")
}

// Interrupted returns the failure of the named cell once ctx is cancelled.
func Interrupted(ctx context.Context, cell string) *Error {
	return &Error{Kind: KindInterrupted, Message: cell + ": " + reason(ctx), Cause: context.Cause(ctx)}
}

// fromWorker converts the error that the worker reports for a cell, if any.
func fromWorker(ctx context.Context, e *eval.Error) error {
	if e == nil {
		return nil
	}
	return &Error{Kind: e.Kind, Message: e.Message, Traceback: e.Traceback, Cause: context.Cause(ctx)}
}

// reason says why ctx was cancelled, in a user's words.
func reason(ctx context.Context) string {
	cause := context.Cause(ctx)
	switch cause.Error() {
	case context.Canceled.Error():
		return "interrupted"
	case context.DeadlineExceeded.Error():
		return "timed out"
	}
	return cause.Error()
}
