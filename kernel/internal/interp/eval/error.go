package eval

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/depend"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/dyn/dynfmt"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/rt"
	"github.com/sharkbook-go/sharkbook/sim"
)

// The kinds of Error.
const (
	KindCompile     = "compile error"
	KindUnsupported = "not supported"
	KindError       = "error" // returned by the final expression, or by a simulation
	KindPanic       = "panic"
	KindInterrupted = "interrupted"
	KindExit        = "exit"
	KindOutdated    = "outdated"
	KindFatal       = "fatal error"
	// KindUnbuilt asks for a worker that has been built with the Message, which is a Go file: see [Host.Compiled].
	KindUnbuilt = "not built"
)

// An Error is a cell's failure.
type Error struct {
	Kind string
	// Message is one line that starts with the place.
	Message string
	// Traceback holds the lines that follow: the source with a caret, or the stack.
	Traceback []string
	// Rerun holds the IDs of the cells that it says to rerun.
	Rerun []string
}

func (e *Error) Error() string {
	return strings.Join(append([]string{e.Message}, e.Traceback...), "\n")
}

// shownErrors is how many compile errors are shown, as by the Go compiler.
const shownErrors = 10

func compileError(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	list, _ := errors.AsType[cell.Errors](err)
	var lines []string
	for _, e := range list[:min(len(list), shownErrors)] {
		source, caret := e.Excerpt()
		lines = append(lines, e.Error(), "    "+source, "    "+caret)
	}
	if len(list) > shownErrors {
		lines = append(lines, "too many errors")
	}
	if slices.ContainsFunc(list, takesBigForNumber) {
		lines = append(lines, bigHint)
	}
	var rerun []*depend.Cell
	for _, e := range list {
		if rerun = e.Rerun; rerun != nil {
			lines = append(lines, firstLines(rerun)...)
			break
		}
	}
	kind := KindCompile
	if list[0].Unsupported {
		kind = KindUnsupported
	}
	return &Error{Kind: kind, Message: lines[0], Traceback: lines[1:], Rerun: idsOf(rerun)}
}

// firstLines returns the lines of a traceback by which a user finds the cells.
func firstLines(cells []*depend.Cell) (lines []string) {
	for _, c := range cells {
		lines = append(lines, "  "+c.Name+" starts with", "    "+c.FirstLine)
	}
	return lines
}

// bigHint follows an error that treats a *big.Int, such as a population, as a plain number.
const bigHint = "hint: a *big.Int has methods for operators: x.Cmp(big.NewInt(100)) > 0, x.Int64(), x.Float64(). " +
	`For arithmetic, run.Table().Column("population") is a []float64.`

// takesBigForNumber goes by the type checker's wording, as go/types exports no error codes.
func takesBigForNumber(e *cell.Error) bool {
	return strings.Contains(e.Message, "*big.Int") && slices.ContainsFunc(
		[]string{"mismatched types", "not defined on", "type *big.Int) to type", "type *big.Int) as int", "type *big.Int) as float"},
		func(words string) bool { return strings.Contains(e.Message, words) })
}

// explain turns a failure of the named cell into an Error. describe formats a panic's value.
func (m *Machine) explain(f *rt.Failure, name string, describe func(any) string) *Error {
	e := &Error{}
	var advice depend.Advice
	switch f.Kind {
	case rt.Panicked:
		e.Kind = KindPanic
		var lines []string
		for _, v := range f.Values {
			lines = append(lines, "panic: "+describe(v))
		}
		e.Message = strings.Join(lines, "\n\t")
		if refused, ok := f.Values[0].(*sim.Error); ok && len(f.Values) == 1 {
			e.Kind, e.Message = KindError, refused.Error()
		}
	case rt.Interrupted:
		e.Kind, e.Message = KindInterrupted, f.Cause.Error()
		if errors.Is(f.Cause, context.Canceled) {
			e.Message = "interrupted"
		}
	case rt.Exited:
		e.Kind, e.Message = KindExit, fmt.Sprint("exit status ", f.Status)
	case rt.Outdated:
		advice = m.adviseOn(f.Cause)
		e.Kind, e.Message = KindOutdated, advice.Text
	case rt.Overflowed:
		e.Kind, e.Message = KindFatal, "fatal error: stack overflow: the recursion does not end, or goes too deep"
	case rt.Deadlocked:
		e.Kind, e.Message = KindFatal, "fatal error: all goroutines are asleep - deadlock!"
	}
	if len(f.Stack) > 0 {
		name = fmt.Sprintf("%s:%d", f.Stack[0].Site.Cell, f.Stack[0].Site.Line)
	}
	e.Message = name + ": " + e.Message
	for _, frame := range f.Stack {
		if e.Traceback = append(e.Traceback, describeFrame(frame)...); e.Kind == KindPanic {
			e.Traceback = append(e.Traceback, describeCalls(frame, m.runtime.Goroutines() == 0)...)
		}
	}
	if e.Kind == KindError && len(f.Stack) == 1 && f.Stack[0].Site.Func == "" {
		e.Traceback = e.Traceback[1:] // The message has named the place.
	}
	if f.Goroutine {
		e.Traceback = append(e.Traceback, "  in a goroutine")
	}
	e.Traceback, e.Rerun = append(e.Traceback, firstLines(advice.Rerun)...), idsOf(advice.Rerun)
	return e
}

func describeFrame(frame rt.Frame) []string {
	site := frame.Site
	if site == nil {
		return []string{fmt.Sprintf("  ... %d more calls", frame.Calls)}
	}
	where := site.String()
	if frame.Calls > 1 {
		where += fmt.Sprintf(", %d calls", frame.Calls)
	}
	return []string{"  in " + where, "    " + strings.TrimSpace(site.Text)}
}

// describeCalls returns a line with the variables of each call of a frame. alone says that no
// goroutine can be changing them.
func describeCalls(frame rt.Frame, alone bool) (lines []string) {
	const indent, valueWidth, lineWidth = "      ", 40, 100
	defer func() { _ = recover() }() // Memory that a goroutine is changing may make no sense.
	brief := dynfmt.Brief{Width: valueWidth, Names: true, MayRead: func(reflect.Value) bool { return alone }}
	for i, call := range frame.Kept {
		if len(call.Variables) == 0 {
			continue
		}
		if more := frame.Calls - len(frame.Kept); more > 0 && i == len(frame.Kept)-1 {
			lines = append(lines, indent+"... "+text.Count(more, "more call"))
		}
		line := indent + "with"
		for j, v := range call.Variables {
			item := " " + v.Name + " = " + brief.Sprint(v.Type.View(v.Value))
			if j > 0 {
				line += ","
			}
			if j > 0 && text.Width(line+item) > lineWidth {
				lines, line = append(lines, line), indent+"    "
			}
			line += item
		}
		lines = append(lines, line)
	}
	return lines
}

// describePanic formats a panic's value as Go's runtime does. Where the runtime would
// print an address, as for a struct, it shows the content.
func describePanic(value any) string {
	_, boxed := value.(dyn.Box)
	text := string(dynfmt.Appendf(nil, "%v", value))
	switch kind := reflect.ValueOf(dyn.Unbox(value)).Kind(); {
	case dyn.Implements[error](value), dyn.Implements[fmt.Stringer](value):
	case kind == reflect.String && boxed:
		text = fmt.Sprintf("%s(%q)", dyn.TypeName(value), text)
	case kind <= reflect.Complex128 && boxed:
		text = fmt.Sprintf("%s(%s)", dyn.TypeName(value), text)
	case kind > reflect.Complex128 && kind != reflect.String:
		text = fmt.Sprintf("(%s) %s", dyn.TypeName(value), dynfmt.Appendf(nil, "%+v", value))
	}
	return text
}
