package jupyter

// This file runs the functions of panels as their controls change, one at a time and beside
// the shell's loop. The newest value wins, and a request that needs the session goes first.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// runGrace is how long a run may take though a newer value waits. Without it, a steady drag would show nothing.
	runGrace = 60 * time.Millisecond
	// slowRun is how long a run takes before its panel says that it is running.
	slowRun = 400 * time.Millisecond
)

var (
	errRunAgain    = errors.New("the function is to run again")
	errInterrupted = errors.New("interrupted")
)

// widgets holds all the widgets that the clients show.
type widgets struct {
	server *Server

	mu      sync.Mutex
	models  map[string]*model // by ID
	panels  []*panel          // oldest first
	due     []*panel          // those whose values have changed since their last run began
	running *panelRun
	paused  bool
}

// A panelRun is one run of a panel's function.
type panelRun struct {
	panel *panel
	began time.Time
	stop  context.CancelCauseFunc
}

func newWidgets(s *Server) *widgets { return &widgets{server: s, models: map[string]*model{}} }

// set gives a control a value, and has its panel follow. w.mu is held.
func (w *widgets) set(parent *message, p *panel, label, value string) {
	p.parent, p.values[label] = parent, value
	if r := w.running; r != nil && r.panel == p {
		time.AfterFunc(runGrace-time.Since(r.began), func() { r.stop(errRunAgain) })
	} else if r != nil { // which may never end
		r.stop(errRunAgain)
	}
	w.due = slices.Insert(slices.DeleteFunc(w.due, func(other *panel) bool { return other == p }), 0, p)
	w.startNext()
}

// startNext starts the next run, if there can be one. w.mu is held.
func (w *widgets) startNext() {
	if w.running != nil || w.paused || len(w.due) == 0 {
		return
	}
	ctx, stop := context.WithCancelCause(w.server.stopping)
	r := &panelRun{panel: w.due[0], began: time.Now(), stop: stop}
	w.running, w.due = r, w.due[1:]
	values := maps.Clone(r.panel.values)
	slow := time.AfterFunc(slowRun, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.running == r && slices.Contains(w.panels, r.panel) {
			w.setStatus(r.panel, w.lang().Text("Running…"))
		}
	})
	go func() {
		view, err := w.server.session.Explore(ctx, r.panel.id, values)
		slow.Stop()
		stop(nil)
		w.mu.Lock()
		defer w.mu.Unlock()
		switch isDue := slices.Contains(w.due, r.panel); {
		case !slices.Contains(w.panels, r.panel), isDue && errors.Is(err, errRunAgain):
		case errors.Is(err, errRunAgain):
			w.due = append(w.due, r.panel)
		case err != nil:
			w.showOutputs(r.panel, []object{errorOutput(err)})
		default:
			w.show(r.panel, view, !isDue)
		}
		w.running = nil
		w.startNext()
	}()
}

// pause frees the session until resume is called. A run that it stops starts again then.
func (w *widgets) pause() (resume func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.paused = true; w.running != nil {
		w.running.stop(errRunAgain)
	}
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.paused = false
		w.startNext()
	}
}

// interrupt stops the run in progress for good.
func (w *widgets) interrupt() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.running != nil {
		w.running.stop(errInterrupted)
	}
}
