package supervisor

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/runtime/probe"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// interruptGrace is how long a cell may ignore an interrupt before its worker is replaced.
const interruptGrace = 3 * time.Second

const variablesLost = "All variables, functions and types were lost; run the earlier cells again."

// A Cell is source to run. Its fields mean what those of kernel.Cell do.
type Cell struct {
	Name, Source string
	Line         int
	Stdin        io.Reader
	Silent       bool
	Display      display.Options
	// Included marks a file that a cell includes. It leaves the text of %%stdin for the cell.
	Included bool
	Origin   cell.Origin
	// These are as in [eval.Cell].
	Tracking eval.Tracking
	Forget   []string
	Key      int
	Moved    map[int]eval.Place
	Compile  bool
	Watch    *probe.Spec

	shell                    bool // whether Source is a shell command
	oldPackages, cannotBuild bool // see [eval.Cell]
}

// Events receives what happens while a cell runs, on the goroutine that runs it.
type Events interface {
	Emit(display.Output)
	// Warn says that a display falls short.
	Warn(text string)
	Progress(done, total int)
	// Restarted gives the notice that the worker had died before this cell.
	Restarted(notice display.Output)
	// Follow says that the cell's output depends on the file at an absolute path.
	Follow(path string)
}

// Discard is the Events that go nowhere.
type Discard struct{}

// Emit implements Events.
func (Discard) Emit(display.Output) {}

// Warn implements Events.
func (Discard) Warn(string) {}

// Progress implements Events.
func (Discard) Progress(_, _ int) {}

// Restarted implements Events.
func (Discard) Restarted(display.Output) {}

// Follow implements Events.
func (Discard) Follow(string) {}

// Run runs a cell in the worker, starting one if need be. A cell that fails gives
// an [*Error]. Cancelling ctx interrupts the cell.
func (s *Supervisor) Run(ctx context.Context, c Cell, events Events) error {
	if planner, done := s.takePlanner(); planner != nil {
		defer done()
		return planner.Run(ctx, c, events)
	}
	s.report = eval.Report{}
	imports := cell.Imports(&cell.Source{Name: c.Name, Line: c.Line, Text: c.Source})
	if err := s.providePackages(ctx, &c, imports, events); err != nil {
		return err
	}
	s.lastSent = c.Origin
	err := s.runBuilt(ctx, c, events)
	if s.used = s.worker != nil; s.used && !rejected(err) {
		s.compiled++
	}
	return err
}

// Update tells the worker of a cell that has no Go to run, such as one that was deleted,
// so that the names that it had declared go. It does nothing if the cell's Go was just sent.
func (s *Supervisor) Update(ctx context.Context, origin cell.Origin, events Events) error {
	if !s.used || origin.ID == "" || origin.ID == s.lastSent.ID && origin.Run == s.lastSent.Run {
		return nil
	}
	return s.runBuilt(context.WithoutCancel(ctx), Cell{Name: origin.Name, Silent: true, Origin: origin}, events)
}

// RunShell is [Supervisor.Run] for a cell whose source is a shell command. The
// command has no standard input.
func (s *Supervisor) RunShell(ctx context.Context, c Cell, events Events) error {
	if planner, done := s.takePlanner(); planner != nil {
		defer done()
		return planner.RunShell(ctx, c, events)
	}
	c.shell, c.Silent, c.Stdin = true, true, nil
	return s.run(ctx, c, events)
}

func (s *Supervisor) run(ctx context.Context, c Cell, events Events) error {
	stdin := s.stdinFor(c)
	source := eval.Cell{
		Name: c.Name, Source: c.Source, Line: c.Line, Origin: c.Origin, Input: s.describe(stdin),
		Tracking: c.Tracking, Forget: c.Forget, Key: c.Key, Moved: c.Moved, Compile: c.Compile, Watch: c.Watch,
		CannotBuild: c.cannotBuild, OldPackages: c.oldPackages,
	}
	request := worker.Run{Cell: source, Shell: c.shell, Display: c.Display}
	for {
		if ctx.Err() != nil {
			return Interrupted(ctx, c.Name)
		}
		fresh := s.worker == nil
		if err := s.ensureWorker(); err != nil {
			return err
		}
		request.File = stdin.openFile()
		s.worker.Send(request)
		err := s.supervise(ctx, c, stdin, events)
		early, died := errors.AsType[earlyDeath](err)
		if !died {
			if stdin == s.nextStdin && !rejected(err) {
				s.nextStdin = nil
			}
			return err
		}
		if fresh {
			return Errorf(KindDied, "%s: the worker that runs cells died as it started: %s", c.Name, early.Reason)
		}
		events.Restarted(early.notice())
	}
}

// rejected reports whether a cell failed before any of it ran.
func rejected(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && (failure.Kind == eval.KindCompile || failure.Kind == eval.KindUnsupported || failure.Kind == eval.KindUnbuilt)
}

// An earlyDeath says that the worker died before it started on a request, so
// the request can be sent again to a new one.
type earlyDeath worker.Exited

func (d earlyDeath) Error() string { return "the worker that runs cells died: " + d.Reason }

func (d earlyDeath) notice() display.Stream {
	return display.Stream{Stderr: true, Text: "Before this cell, " + d.Error() + ".\n" + variablesLost + "\n"}
}

// supervise relays the worker's messages, and answers its requests for input,
// until the cell ends or the worker dies.
func (s *Supervisor) supervise(ctx context.Context, c Cell, stdin *input, events Events) error {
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
			interrupt, arrival, deadline = nil, nil, time.After(interruptGrace)
		case <-deadline:
			s.dropWorker()
			err := Interrupted(ctx, c.Name)
			err.Kind = KindDied
			err.Message += "\nThe cell did not stop, so the worker that runs cells was replaced.\n" + variablesLost
			return err
		case in := <-arrival:
			arrival = nil
			stdin.received()
			s.worker.Send(in)
		case m := <-s.worker.Messages():
			switch m := m.(type) {
			case worker.Started:
				started = true
			case display.Output:
				events.Emit(m)
			case worker.Warning:
				events.Warn(m.Text)
			case eval.Note:
				s.tell(m, c, events)
			case worker.Progress:
				events.Progress(m.Done, m.Total)
			case worker.Read:
				if ctx.Err() == nil {
					arrival = stdin.request()
				}
			case worker.ReadAt:
				s.worker.Send(stdin.readAt(m))
			case worker.Done:
				stdin.finish(m)
				if s.report = m.Report; m.Error != nil && (m.Error.Rerun != nil || m.Error.Kind == eval.KindOutdated) {
					s.advice, s.report.Advised = m.Error.Rerun, true
				}
				return fromWorker(ctx, m.Error)
			case worker.Exited:
				s.dropWorker()
				if !started {
					return earlyDeath(m)
				}
				return Errorf(KindDied, "%s: %v.\n%s", c.Name, earlyDeath(m), variablesLost)
			}
		}
	}
}
