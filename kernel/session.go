// Package kernel runs notebook cells: a cell goes in with a context, and its
// outputs stream out.
//
// Cells run in a supervised worker process, so whatever a cell does, the
// [Session] lives. The worker is the importing program's own binary, which
// this package takes over during initialisation, before main runs. Packages
// that are initialised earlier are initialised in the worker too. Where there
// can be no other process, see [Options.InProcess].
//
// The package knows nothing of Jupyter, and reads a notebook only for [OpenProblem]. It does use files:
// magics read and write them, and cells can import packages from the working folder.
package kernel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/magic"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/replay"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

func init() { worker.TakeOver() }

// ErrClosed is the error of using a [Session] that is closed.
var ErrClosed = supervisor.ErrClosed

// Options configure a [Session].
type Options struct {
	// Display says which forms the front end will use. If its Warn is nil,
	// warnings appear on the cell's standard error.
	Display display.Options
	// Dir is the cells' working folder; "" means the current one.
	Dir string
	// Lang is the language of the words in pictures and in the checker's reports:
	// "en" or "ko". If it is "", they are in English.
	Lang string
	// NoOutputLimit passes on all that a cell shows, however much. It is for a
	// caller that writes outputs out as they come, and does not keep them.
	NoOutputLimit bool
	// Follow, if not nil, is told the absolute path of each file that a magic reads, or
	// that any Go does in a [Pass], whether or not it exists. A caller that keeps outputs up to
	// date runs the cells again when such a file changes. For a local package, the
	// last element of the path is a pattern such as "*.go".
	Follow func(path string)
	// ModuleSource holds the files of the sharkbook module, from its go.mod down. With it,
	// a cell can import any package, for which the go command builds a new worker.
	// If it is nil, cells have only the built-in packages.
	ModuleSource fs.FS
	// InProcess runs cells in this process, with no worker process. They then have no
	// shell lines, Dir or ModuleSource, and they share the program's fate: a fatal
	// error, such as running out of memory, ends it.
	InProcess bool
	// Record, if not nil, is from [Pass.Save]. The first pass goes on from it.
	Record []byte
	// Interactive says that cells are edited and run in any order. One that reads a value which
	// was made from something that has changed since is then told so, and %refresh works. In any
	// session, it is told if that was a constant.
	Interactive bool
}

// A Cell is source to run: Go, magics, or both.
type Cell struct {
	Source string
	// Name is what errors call the cell; "" means "cell N", counting executions.
	Name string
	// ID, if set, is the same each time that one cell of a notebook is run, however it has
	// been edited. The names that its last run declared, and this one does not, are then gone.
	ID string
	// Deleted holds the IDs of cells that have been deleted. Their names go too.
	Deleted []string
	// Line is the number that errors give the source's first line; 0 means 1.
	Line int
	// Stdin is read only when the cell reads; nil is the end of input. What one
	// cell leaves unread goes to the next that is given the same reader. The
	// cell sees a regular file, with its size, Seek and ReadAt, if Stdin is one
	// or is a *strings.Reader or *bytes.Reader. Otherwise it sees a pipe.
	Stdin io.Reader
	// Progress, if not nil, is told how far a long sweep has come, on the
	// goroutine that called Execute. A last call with done == total comes
	// before any further output, even if the sweep was cut short.
	Progress func(done, total int)
	// Hold, if not nil, holds back all but the start of the cell's text. It has no
	// effect with [Options.NoOutputLimit].
	Hold *Hold
	// Silent marks a cell that a front end runs for its own ends. It is not
	// counted, and leaves the text of %%stdin for the user's next cell.
	Silent bool
	// Timeout, unless it is 0, is how long the cell may run.
	Timeout time.Duration
}

// A Session runs cells one after another, keeping what they declare. It is safe
// for concurrent use: calls take turns, except for Close.
type Session struct {
	options Options

	mu         sync.Mutex
	supervisor *supervisor.Supervisor
	count      int              // of the cells run, but for silent ones
	notebook   *replay.Notebook // nil before the first pass
	backlog    backlog          // output that came while no cell ran
}

// NewSession starts a session. Its worker gets ready in the background.
func NewSession(options Options) (*Session, error) {
	workers, err := options.forSupervisor()
	if err != nil {
		return nil, err
	}
	sup, err := supervisor.New(workers)
	if err != nil {
		return nil, err
	}
	return &Session{options: options, supervisor: sup}, nil
}

func (options Options) forSupervisor() (supervisor.Options, error) {
	if options.Dir != "" {
		if _, err := os.Stat(options.Dir); err != nil {
			return supervisor.Options{}, fmt.Errorf("working folder: %w", err)
		}
	}
	lang, err := i18n.Parse(cmp.Or(options.Lang, "en"))
	if err != nil {
		return supervisor.Options{}, fmt.Errorf("language %q: %w", options.Lang, err)
	}
	start := worker.StartProcess
	if options.InProcess {
		if options.ModuleSource != nil {
			return supervisor.Options{}, errors.New("a session with InProcess cannot have ModuleSource, since other packages need a worker process")
		}
		start = worker.StartInProcess
	}
	return supervisor.Options{Config: worker.Config{Dir: options.Dir, Lang: lang}, Start: start, Source: options.ModuleSource}, nil
}

// Execute runs a cell and passes its outputs to emit, in order, on the calling
// goroutine. Emit must not call the session. A cell that fails gives an [*Error].
//
// Cancelling ctx interrupts the cell, with [context.Cause] as the reason. If
// the cell does not stop within a few seconds, its worker is replaced and all
// variables are lost.
func (s *Session) Execute(ctx context.Context, c Cell, emit func(display.Output)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, _, stop := withTimeout(ctx, c.Timeout)
	defer stop()
	return publicError(s.execute(ctx, c, emit, s.options.Follow))
}

// withTimeout returns a context that ends after a time, unless that is 0, and a function that
// starts the time again.
func withTimeout(ctx context.Context, limit time.Duration) (_ context.Context, restart, stop func()) {
	if limit == 0 {
		return ctx, func() {}, func() {}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(limit, func() { cancel(fmt.Errorf("timed out after %v", limit)) })
	return ctx, func() { timer.Reset(limit) }, func() { timer.Stop(); cancel(nil) }
}

func (s *Session) execute(ctx context.Context, c Cell, emit func(display.Output), follow func(path string)) error {
	if s.supervisor.Closed().Err() != nil {
		return ErrClosed
	}
	if !c.Silent {
		s.count++
	}
	c.Name = cmp.Or(c.Name, fmt.Sprintf("cell %d", s.count))
	if len(c.Source) > maxSource {
		return supervisor.Errorf(supervisor.KindLimit, "%s: the source has %d bytes, and the limit is %d MiB; read large data from a file",
			c.Name, len(c.Source), maxSource>>20)
	}
	out := newCellOutput(s, c, emit, follow)
	if !c.Silent {
		s.backlog.replay(out.Emit)
	}
	defer out.finish(ctx)
	for _, id := range c.Deleted {
		if err := s.supervisor.Update(ctx, cell.Origin{ID: id, Deleted: true}, out); err != nil {
			return err
		}
	}
	request := supervisor.Cell{
		Name: c.Name, Source: c.Source, Line: max(c.Line, 1), Stdin: c.Stdin, Silent: c.Silent, Display: s.options.Display,
	}
	if s.options.Interactive && !c.Silent {
		request.Tracking, c.ID = eval.TellAll, cmp.Or(c.ID, fmt.Sprint("run ", s.count))
	}
	if c.ID != "" && !c.Silent {
		request.Origin = cell.Origin{ID: c.ID, Run: s.supervisor.NextRun(), Name: c.Name, FirstLine: cell.FirstLine(c.Source)}
	}
	err := magic.Run(ctx, s.supervisor, request, out)
	request.Origin.Failed = err != nil
	return cmp.Or(err, s.supervisor.Update(ctx, request.Origin, out))
}

// Prepare reads the imports of cells that are yet to run, and builds one worker with
// every package that is not built in. Without it, each such import needs a new
// worker, to which the session moves. A package that fails is left for its cell to
// report.
//
// The function status, if not nil, is given lines that tell how the build is going
// and which versions it chose.
func (s *Session) Prepare(ctx context.Context, sources []string, status func(line string)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if status == nil {
		status = func(string) {}
	}
	out := newCellOutput(s, Cell{}, s.backlog.add, s.options.Follow)
	return publicError(magic.Prepare(ctx, s.supervisor, sources, out, status))
}

// Lang returns the language of the session's words: "en" or "ko".
func (s *Session) Lang() string { return string(s.supervisor.Options().Lang) }

// Close ends the worker, and with it any running cell.
func (s *Session) Close() error {
	s.supervisor.Shutdown() // makes a running cell release the lock
	s.mu.Lock()
	defer s.mu.Unlock()
	s.supervisor.Close()
	return nil
}
