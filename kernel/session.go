// Package kernel runs notebook cells: a cell goes in with a context, and its
// outputs stream out.
//
// Cells run in a supervised worker process, so whatever a cell does, the
// [Session] lives. The worker is the importing program's own binary, which
// this package takes over during initialisation, before main runs. Packages
// that are initialised earlier are initialised in the worker too.
//
// The package knows nothing of file formats or of Jupyter.
package kernel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/worker"
)

func init() { worker.TakeOver() }

// ErrClosed is the error of using a [Session] that is closed.
var ErrClosed = errors.New("the session is closed")

// Options configure a [Session].
type Options struct {
	// Display says which forms the front end will use. If its Warn is nil,
	// warnings appear on the cell's standard error.
	Display display.Options
	// Dir is the cells' working folder; "" means the current one.
	Dir string
	// NoOutputLimit passes on all that a cell shows, however much. It is for a
	// caller that writes outputs out as they come, and does not keep them.
	NoOutputLimit bool
}

// A Cell is source to run: Go, magics, or both.
type Cell struct {
	Source string
	// Name is what errors call the cell; "" means "cell N", counting executions.
	Name string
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
	// Silent marks a cell that a front end runs for its own ends. It is not
	// counted, and leaves the text of %%stdin for the user's next cell.
	Silent bool
}

// A Session runs cells one after another, keeping what they declare. It is safe
// for concurrent use: calls take turns, except for Close.
type Session struct {
	options Options
	closed  context.Context
	close   context.CancelFunc

	mu        sync.Mutex
	worker    *worker.Process // nil after its death, until one is needed
	count     int
	stdin     *input  // the reader that cells were given last
	nextStdin *input  // set by %%stdin, until a cell has run with it
	backlog   backlog // output that came while no cell ran
}

// NewSession starts a session. Its worker gets ready in the background.
func NewSession(options Options) (*Session, error) {
	if options.Dir != "" {
		if _, err := os.Stat(options.Dir); err != nil {
			return nil, fmt.Errorf("working folder: %w", err)
		}
	}
	s := &Session{options: options}
	s.closed, s.close = context.WithCancel(context.Background())
	if err := s.ensureWorker(); err != nil {
		return nil, err
	}
	return s, nil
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
	if s.closed.Err() != nil {
		return ErrClosed
	}
	if !c.Silent {
		s.count++
	}
	if c.Name == "" {
		c.Name = fmt.Sprintf("cell %d", s.count)
	}
	c.Line = max(c.Line, 1)
	if len(c.Source) > maxSource {
		return errorf(kindLimit, "%s: the source has %d bytes, and the limit is %d MiB; read large data from a file",
			c.Name, len(c.Source), maxSource>>20)
	}
	x := &execution{session: s, cell: c, out: &limiter{emit: emit, warn: s.options.Display.Warn}}
	if !c.Silent {
		s.backlog.replay(x.emit)
	}
	defer x.endProgress()
	return x.run(ctx, c.Source, c.Line)
}

// Close ends the worker, and with it any running cell.
func (s *Session) Close() error {
	s.close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dropWorker()
	return nil
}

func (s *Session) ensureWorker() (err error) {
	if s.closed.Err() != nil {
		return ErrClosed
	}
	if s.worker == nil {
		if s.worker, err = worker.Start(s.options.Dir); err != nil {
			return fmt.Errorf("cannot start the worker that runs cells: %w", err)
		}
	}
	return nil
}

// dropWorker ends the worker and waits until it is gone.
func (s *Session) dropWorker() {
	if s.worker == nil {
		return
	}
	s.worker.Kill()
	for open := true; open; {
		_, open = <-s.worker.Messages
	}
	s.worker = nil
}
