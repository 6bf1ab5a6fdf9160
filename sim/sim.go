// Package sim holds what all simulations share: positions, directions, frames,
// tables, errors and progress reports. The built-in problems are in
// sim/babyshark and sim/wizardshark, which use the same names for the same
// things.
//
// A call that is meant to be chained, such as Sample or Run, panics with an
// [*Error] when its arguments make no sense. A call that reads text or takes
// a context returns the error instead.
package sim

import (
	"context"
	"fmt"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
)

// An Error says why a board, a rule or an argument was refused.
type Error struct {
	// Line is the line of input at fault, from 1, or 0 if there is none.
	Line    int
	Message string
}

// Error returns the message, after the line if there is one.
func (e *Error) Error() string {
	if e.Line > 0 {
		return fmt.Sprintf("line %d: %s", e.Line, e.Message)
	}
	return e.Message
}

func errorf(format string, args ...any) *Error {
	return &Error{Message: fmt.Sprintf(format, args...)}
}

// language reads the argument of an In method, in which "" is English.
func language(name string) i18n.Lang {
	lang, err := i18n.Parse(name)
	if err != nil && name != "" {
		panic(errorf("unknown language %q: %v", name, err))
	}
	return lang
}

// WithProgress returns a context under which a sweep calls report as its runs
// finish. The calls come one at a time, and the last has done equal to total
// unless the sweep stops early.
func WithProgress(ctx context.Context, report func(done, total int)) context.Context {
	return parallel.WithProgress(ctx, report)
}

// A Band is the spread of many runs over time: their median, between a low
// and a high quantile. The four slices have one length.
type Band struct {
	// Label names the runs, for a legend.
	Label string
	// XTitle and YTitle say what is counted, such as "round" and "fish".
	XTitle, YTitle string
	// Log10 is set if Low, Median and High hold base-10 logarithms, as they do
	// for populations, which outgrow float64.
	Log10 bool

	X, Low, Median, High []float64

	// Exact is nil, or has the quantiles with every digit, and never as
	// logarithms: a row for each of X, in the columns low, median and high.
	Exact *Table
}
