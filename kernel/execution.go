package kernel

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/worker"
)

// grace is how long a cell may ignore an interrupt before its worker is replaced.
const grace = 3 * time.Second

const variablesLost = "All variables, functions and types were lost; run the earlier cells again."

// An execution is one call of [Session.Execute]. It holds the session's lock.
type execution struct {
	session  *Session
	cell     Cell
	out      *limiter
	progress worker.Progress // the latest reported
	midLine  bool            // the latest output left a line unfinished
}

func (x *execution) emit(o display.Output) {
	x.endProgress()
	s, ok := o.(display.Stream)
	x.midLine = ok && !strings.HasSuffix(s.Text, "\n")
	if x.session.options.NoOutputLimit {
		x.out.emit(o)
	} else {
		x.out.pass(o)
	}
}

// print writes to the cell's standard output.
func (x *execution) print(text string) { x.emit(display.Stream{Text: text}) }

// printLine prints text on a line of its own.
func (x *execution) printLine(text string) {
	if x.midLine {
		text = "\n" + text
	}
	x.print(text + "\n")
}

func (x *execution) warn(text string) {
	if warn := x.session.options.Display.Warn; warn != nil {
		warn(text)
		return
	}
	x.emit(display.Stream{Stderr: true, Text: "warning: " + text + "\n"})
}

func (x *execution) setProgress(p worker.Progress) {
	x.progress = p
	if x.cell.Progress != nil {
		x.cell.Progress(p.Done, p.Total)
	}
}

func (x *execution) endProgress() {
	if p := x.progress; p.Done < p.Total {
		x.setProgress(worker.Progress{Done: p.Total, Total: p.Total})
	}
}

// runGo runs Go source, whose first line has the given number, in the worker.
func (x *execution) runGo(ctx context.Context, source string, line int) error {
	s := x.session
	stdin := s.stdinFor(x.cell)
	request := worker.Run{Cell: eval.Cell{Name: x.cell.Name, Source: source, Line: line}, Display: s.options.Display}
	for {
		if ctx.Err() != nil {
			return x.interrupted(ctx, kindInterrupted, "")
		}
		fresh := s.worker == nil
		if err := s.ensureWorker(); err != nil {
			return err
		}
		request.File = stdin.openFile()
		s.worker.Send(request)
		err := x.supervise(ctx, stdin)
		var early earlyDeath
		if !errors.As(err, &early) {
			if stdin == s.nextStdin && !rejected(err) {
				s.nextStdin = nil
			}
			return err
		}
		if fresh {
			return errorf(kindDied, "%s: the worker that runs cells died as it started: %s", x.cell.Name, early.Reason)
		}
		if x.cell.Silent { // nobody sees its output
			s.backlog.add(early.notice())
		} else {
			x.emit(early.notice())
		}
	}
}

// rejected reports whether a cell failed before any of it ran.
func rejected(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && (failure.Kind == eval.KindCompile || failure.Kind == eval.KindUnsupported)
}

// An earlyDeath is that of a worker that had not taken up the request, which
// can thus be made again.
type earlyDeath worker.Exited

func (d earlyDeath) Error() string { return "the worker that runs cells died: " + d.Reason }

func (d earlyDeath) notice() display.Stream {
	return display.Stream{Stderr: true, Text: "Before this cell, " + d.Error() + ".\n" + variablesLost + "\n"}
}

// supervise serves the worker until the cell ends, one way or another.
func (x *execution) supervise(ctx context.Context, stdin *input) error {
	s := x.session
	var (
		started   bool
		interrupt = ctx.Done()
		deadline  <-chan time.Time
		arrival   <-chan worker.Input // while the cell waits for input
	)
	for {
		select {
		case <-s.closed.Done():
			return ErrClosed
		case <-interrupt:
			s.worker.Send(worker.Interrupt{Reason: reason(ctx)})
			interrupt, arrival, deadline = nil, nil, time.After(grace)
		case <-deadline:
			s.dropWorker()
			return x.interrupted(ctx, kindDied, "\nThe cell did not stop, so the worker that runs cells was replaced.\n"+variablesLost)
		case in := <-arrival:
			arrival = nil
			stdin.received()
			s.worker.Send(in)
		case m := <-s.worker.Messages:
			switch m := m.(type) {
			case worker.Started:
				started = true
			case display.Output:
				x.emit(m)
			case worker.Warning:
				x.warn(m.Text)
			case worker.Progress:
				x.setProgress(m)
			case worker.Read:
				if ctx.Err() == nil {
					arrival = stdin.request()
				}
			case worker.ReadAt:
				s.worker.Send(stdin.readAt(m))
			case worker.Done:
				stdin.finish(m)
				return failure(ctx, m.Error)
			case worker.Exited:
				s.dropWorker()
				if !started {
					return earlyDeath(m)
				}
				return errorf(kindDied, "%s: %v.\n%s", x.cell.Name, earlyDeath(m), variablesLost)
			}
		}
	}
}

// failure turns the worker's account of a cell into Execute's result.
func failure(ctx context.Context, e *eval.Error) error {
	if e == nil {
		return nil
	}
	return &Error{Kind: e.Kind, Message: e.Message, Traceback: e.Traceback, cause: context.Cause(ctx)}
}

func (x *execution) interrupted(ctx context.Context, kind, detail string) error {
	err := errorf(kind, "%s: %s%s", x.cell.Name, reason(ctx), detail)
	err.cause = context.Cause(ctx)
	return err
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
