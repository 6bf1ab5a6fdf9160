package runner

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
)

// ErrSuperseded is the error of an update that a newer one has taken over from.
var ErrSuperseded = errors.New("the notebook has changed")

// A Live keeps one kernel session between the versions of a notebook, and brings the
// outputs of each up to date. It is safe for concurrent use.
type Live struct {
	options Options
	once    bool // there will be no second version, so nothing need be remembered
	files   fileSet

	turn    sync.Mutex // held by the run that is using the session
	session *session   // nil until a run needs one

	mu     sync.Mutex // also guards the results of every run
	latest *run       // of the newest version
	active *run       // the one that has the turn, if any
	afresh bool       // the next run starts a new session
	closed bool
	rerun  []string // the sources of the cells that the next run is to run in any case

	explorations explorations
}

// NewLive returns a Live that has run nothing yet.
func NewLive(options Options) *Live { return &Live{options: options} }

// Update gives the notebook the outputs and inline values that [Run] would, and returns the
// same error. It runs only what the versions before it have not already run.
//
// It takes over from an update under way, which returns [ErrSuperseded]. The cell that is
// running then goes on if it, the code before it and the files that they read are unchanged.
// Otherwise it is interrupted.
func (l *Live) Update(ctx context.Context, n *document.Notebook) error { return <-l.Start(ctx, n) }

// Start is [Live.Update] in the background. From its return, snapshots are of the new
// version. The caller leaves the notebook alone until the channel has given its one value.
func (l *Live) Start(ctx context.Context, n *document.Notebook) <-chan error {
	r := newRun(ctx, l, n)
	filesChanged := l.files.changed()
	l.change(func() {
		reusable := len(r.steps)
		if a := l.active; a != nil && (filesChanged || !a.isNeededBy(r)) {
			a.interrupt(ErrSuperseded)
			reusable = max(a.at, 0)
		}
		if before := l.latest; before != nil && !l.afresh {
			copy(r.results, before.results[:min(reusable, commonSteps(before.steps, r.steps))])
		}
		l.latest = r
		l.explorations.stopAll(ErrSuperseded)
	})
	done := make(chan error, 1)
	go func() { done <- l.finish(r, l.takeTurn(r)) }()
	return done
}

// takeTurn carries out a run, once the one before it has ended.
func (l *Live) takeTurn(r *run) error {
	l.turn.Lock()
	defer l.turn.Unlock()
	afresh, err := l.activate(r)
	if err != nil {
		return err
	}
	defer l.change(func() { l.active = nil })

	if language := r.notebook.Language(); language != "go" {
		return fmt.Errorf("%s is a %s notebook; only Go can be run", l.options.File, language)
	}
	pass, err := l.begin(r, afresh)
	if err != nil {
		return err
	}
	if err = r.execute(pass); r.ctx.Err() == nil && !errors.Is(err, ErrSuperseded) {
		ran := pass.End(r.ctx)
		l.change(func() { r.ran = ran })
	}
	return err
}

// activate makes r the active run, unless it is out of date, and reports whether a reset is due.
func (l *Live) activate(r *run) (afresh bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.closed:
		return false, kernel.ErrClosed
	case l.latest != r:
		return false, ErrSuperseded
	}
	l.active, afresh, l.afresh = r, l.afresh, false
	return afresh, nil
}

// finish writes a run's results in its notebook, and returns the error for its caller.
func (l *Live) finish(r *run, err error) error {
	defer r.interrupt(nil)
	l.change(func() {
		if l.latest != r || errors.Is(context.Cause(r.ctx), ErrSuperseded) {
			err = ErrSuperseded
			return
		}
		for i := r.at + 1; i < len(r.steps); i++ {
			r.results[i] = &result{State: State{Phase: Unreached}}
		}
		r.ended, r.err = true, err
		r.fill(r.notebook.Cells)
	})
	return err
}

// Reset interrupts the update under way, and has the next one run everything in a new session.
func (l *Live) Reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.afresh = true; l.active != nil {
		l.active.interrupt(ErrSuperseded)
	}
}

// Close interrupts the update under way, and ends the session.
func (l *Live) Close() {
	l.mu.Lock()
	if l.closed = true; l.active != nil {
		l.active.interrupt(kernel.ErrClosed)
	}
	l.explorations.stopAll(kernel.ErrClosed)
	l.mu.Unlock()

	l.turn.Lock()
	defer l.turn.Unlock()
	l.closeSession()
}

// change calls f under the lock, and then tells of the change.
func (l *Live) change(f func()) {
	l.mu.Lock()
	f()
	l.mu.Unlock()
	if l.options.Changed != nil {
		l.options.Changed()
	}
}
