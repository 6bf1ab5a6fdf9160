// Package supervisor runs Go cells in a worker, and replaces the worker
// when it dies or ignores an interrupt. It knows nothing of magics.
package supervisor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/cell"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/modules"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// ErrClosed is the error of using a [Supervisor] after Shutdown or Close.
var ErrClosed = errors.New("the session is closed")

// Options say how a [Supervisor] gets its workers.
type Options struct {
	worker.Config
	// Start starts one, and does not wait for it to be ready.
	Start func(worker.Config) (worker.Worker, error)
	// Source is this module's, from which a worker with other packages is built. If it is
	// nil, cells have only the built-in ones.
	Source fs.FS
}

// A Supervisor owns one worker at a time. Only Shutdown and Closed are safe for
// concurrent use.
type Supervisor struct {
	options Options
	closed  context.Context
	close   context.CancelFunc

	worker    worker.Worker // nil after its death, until one is needed
	stdin     *input        // the reader that cells were given last
	nextStdin *input        // from SetNextStdin, until a cell has run with it
	inputs    int           // how many have been given to cells
	lastSent  cell.Origin   // of the last Go that was sent

	planner        Planner
	report         eval.Report // on the last Go that was sent
	advice         []string    // the IDs of the cells that the user was last told to rerun
	remembered     map[string]Remembered
	runs, compiled int
	losses         int // how many workers have gone, with their variables

	built      *modules.BuiltWorker // the worker's binary, or nil if it is our own
	wanted     modules.Request      // what the next worker should have; it outlasts Reset
	recheck    bool                 // whether only the go command can tell if the binary is up to date
	used       bool                 // whether the session has been given a cell, since it last lost its worker
	incomplete bool                 // see [Supervisor.Incomplete]
}

// New starts a worker, which gets ready in the background.
func New(options Options) (*Supervisor, error) {
	if _, err := eval.BackendFromEnv(); err != nil {
		return nil, err
	}
	s := &Supervisor{options: options, remembered: map[string]Remembered{}, wanted: modules.Request{Dir: options.Dir, Versions: map[string]string{}}}
	s.closed, s.close = context.WithCancel(context.Background())
	if err := s.ensureWorker(); err != nil {
		return nil, err
	}
	return s, nil
}

// Options returns what was given to [New].
func (s *Supervisor) Options() Options { return s.options }

// Reset replaces the worker, which also frees its memory and undoes whatever
// cells did to the process.
func (s *Supervisor) Reset() error {
	s.dropWorker()
	s.nextStdin, s.recheck = nil, s.built != nil && s.built.UsesCgo
	return s.ensureWorker()
}

// Shutdown makes the call in progress, and every later one, return [ErrClosed].
// Close must still be called.
func (s *Supervisor) Shutdown() { s.close() }

// Closed returns a context that Shutdown and Close cancel.
func (s *Supervisor) Closed() context.Context { return s.closed }

// Close ends the worker.
func (s *Supervisor) Close() {
	s.close()
	s.dropWorker()
}

func (s *Supervisor) ensureWorker() (err error) {
	if s.closed.Err() != nil {
		return ErrClosed
	}
	if s.worker != nil {
		return nil
	}
	if s.built != nil && !s.built.Exists() { // The cache was cleared, and the next cell builds it again.
		s.built = nil
	}
	if s.built != nil {
		s.worker, err = worker.StartBuilt(s.options.Config, s.built.Binary)
	} else {
		s.worker, err = s.options.Start(s.options.Config)
	}
	if err != nil {
		return fmt.Errorf("cannot start the worker that runs cells: %w", err)
	}
	return nil
}

// dropWorker ends the worker, and with it the session's variables.
func (s *Supervisor) dropWorker() {
	if s.worker == nil {
		return
	}
	s.endWorker()
	s.used, s.incomplete, s.advice = false, false, nil
	s.losses++
	clear(s.remembered)
}

// endWorker ends the worker, if there is one, and waits until it is gone.
func (s *Supervisor) endWorker() {
	if s.worker == nil {
		return
	}
	s.worker.Kill()
	for open := true; open; {
		_, open = <-s.worker.Messages()
	}
	s.worker = nil
}
