package supervisor

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/modules"
)

const noCompilerInBrowser i18n.Message = "A browser has no Go compiler, so the cell runs as an ordinary one."

// quietBuild is how long the build for a cell under %%compile may take before it tells of its progress.
const quietBuild = 5 * time.Second

// runBuilt is run for a cell that may be under %%compile. The worker answers with the program that it would
// have to be built with, unless it has been. The session then moves to one that is.
func (s *Supervisor) runBuilt(ctx context.Context, c Cell, events Events) error {
	tell := func(line string) { events.Emit(display.Stream{Stderr: true, Text: line + "\n"}) }
	interpret := func(why string) {
		if c.cannotBuild = true; c.Compile {
			tell(why + ", so the cell runs as an ordinary one.")
		}
	}
	switch backend, _ := eval.BackendFromEnv(); {
	case runtime.GOOS == "js":
		if c.cannotBuild = true; c.Compile {
			tell(s.options.Lang.Text(noCompilerInBrowser))
		}
	case s.options.Source == nil:
		interpret("This session cannot use the Go compiler")
	case backend != eval.Closures:
		interpret(eval.BackendVariable + " is " + string(backend))
	}
	// A move may leave a variable behind, and the program then lacks what uses it.
	for built := ""; ; {
		err := s.run(ctx, c, events)
		unbuilt, ok := errors.AsType[*Error](err)
		if !ok || unbuilt.Kind != eval.KindUnbuilt {
			return err
		}
		if unbuilt.Message == built {
			return Errorf(KindPackage, "%s: the new worker lacks the compiled cells", c.Name)
		}
		built = unbuilt.Message
		notice, err := s.compile(ctx, c, built, events)
		if failure, ok := errors.AsType[*modules.Error](err); ok && failure.NeedsGo {
			interpret("The go command is not on PATH")
			if err = nil; s.wanted.Compiled != "" { // The worker came from the cache.
				notice, err = s.compile(ctx, c, "", events)
			}
		}
		switch {
		case s.closed.Err() != nil:
			return ErrClosed
		case ctx.Err() != nil:
			return Interrupted(ctx, c.Name)
		case err != nil:
			return Errorf(KindPackage, "%s: %v", c.Name, err)
		case notice != "":
			tell(notice)
		}
	}
}

// compile is upgrade, to a worker with another program of compiled cells.
func (s *Supervisor) compile(ctx context.Context, c Cell, program string, events Events) (notice string, err error) {
	request, start := s.wanted, time.Now()
	request.Compiled = program
	return s.upgrade(ctx, request, events, func(line string) {
		switch {
		case time.Since(start) < quietBuild:
		case c.Tracking == eval.TellAll:
			events.Emit(display.Stream{Stderr: true, Text: line + "\n"})
		default: // It is no part of a report.
			events.Warn(line)
		}
	})
}
