// Package engine is the part of a live report that runs in its reader's browser. It does for the
// page what the server of a preview does, with the same [runner.Live] and [livepage.Renderer].
//
// Only main_js.go knows of a browser, so the rest is tested as any Go is.
package engine

import (
	"context"
	"errors"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/notebook/livepage"
	"github.com/sharkbook-go/sharkbook/internal/notebook/runner"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// An engine serves one page. Only the goroutine of Serve uses its fields.
type engine struct {
	bundle   *Bundle
	options  runner.Options
	live     *runner.Live
	renderer *livepage.Renderer
	send     func(Reply)
	// replies carries those of other goroutines, and changed says that the run has something new to show.
	replies chan Reply
	changed chan struct{}

	version *livepage.Version // the one that the page has
	reading reading
	run     int          // the ID of the request that is running, or 0
	ended   <-chan error // of that run
	// waiting holds the requests that are started once it has ended.
	waiting []Request
	cancels map[int]context.CancelCauseFunc // of the requests that are not answered yet
}

// Serve answers requests until there are no more. Its first reply is a patch from nothing to the
// page as it was published. The bundle's files must be in the current folder.
func Serve(b *Bundle, requests <-chan Request, send func(Reply)) error {
	e := &engine{
		bundle: b, send: send, renderer: livepage.NewRenderer(b.pageOptions()), reading: reading{bundle: b},
		replies: make(chan Reply), changed: make(chan struct{}, 1), cancels: map[int]context.CancelCauseFunc{},
	}
	e.options = runner.Options{
		File: b.File, Lang: b.RunLang, AllowErrors: b.AllowErrors, InProcess: true, Record: b.Record,
		Display: display.Options{Explore: display.ExploreInOrder}, Changed: e.noteChange,
	}
	e.live = runner.NewLive(e.options)
	defer e.live.Close()
	if err := e.publish(runner.Snapshot{Notebook: b.Notebook(nil), States: make([]runner.State, len(b.Cells)), Ended: true}); err != nil {
		return err
	}
	var paused <-chan time.Time // A run's progress is shown only after a pause.
	for changed := e.changed; ; {
		select {
		case <-paused:
			changed = e.changed
		case <-changed:
			if e.run != 0 {
				began := time.Now()
				e.publishRun()
				changed, paused = nil, time.After(livepage.PauseAfter(time.Since(began)))
			}
		case err := <-e.ended:
			e.endRun(err)
		case reply := <-e.replies:
			e.answer(reply)
		case request, open := <-requests:
			if !open {
				return nil
			}
			if e.take(request); request.Kind == Run { // Most runs end within the pause, and are shown once.
				changed, paused = nil, time.After(livepage.PauseAfter(0))
			}
		}
	}
}

func (e *engine) noteChange() {
	select {
	case e.changed <- struct{}{}:
	default:
	}
}

func (e *engine) take(r Request) {
	switch r.Kind {
	case Run:
		e.startRun(r)
	case Stop:
		for id := range e.cancels {
			e.cancel(id)
		}
		for len(e.waiting) > 0 {
			e.cancel(e.waiting[0].ID)
		}
		e.answer(Reply{ID: r.ID})
	case Cancel:
		e.cancel(r.ID)
	case Export:
		file, err := e.bundle.download(r.Edits)
		e.answer(withError(Reply{ID: r.ID, Download: &file}, err))
	case Explore, Complete:
		if e.waiting = append(e.waiting, r); e.run == 0 {
			e.startWaiting()
		}
	}
}

// begin returns the context of a request, which lasts until it is answered.
func (e *engine) begin(r Request) context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	e.cancels[r.ID] = cancel
	return ctx
}

func (e *engine) cancel(id int) {
	stopped := errors.New(e.bundle.PageLang.Text("Stopped."))
	if cancel := e.cancels[id]; cancel != nil {
		cancel(stopped)
	}
	for i, r := range e.waiting {
		if r.ID == id {
			e.waiting = append(e.waiting[:i], e.waiting[i+1:]...)
			e.answer(withError(Reply{ID: id}, stopped))
			return
		}
	}
}

func (e *engine) answer(r Reply) {
	delete(e.cancels, r.ID)
	e.send(r)
}

func withError(r Reply, err error) Reply {
	if err != nil {
		return Reply{ID: r.ID, Error: err.Error()}
	}
	return r
}

func (e *engine) startRun(r Request) {
	if e.run != 0 {
		e.answer(Reply{ID: e.run})
	}
	n := e.reading.next(r.Edits)
	if r.Cell != nil && *r.Cell < len(n.Cells) {
		e.live.Rerun(n.Cells[*r.Cell])
	}
	e.run, e.ended = r.ID, e.live.Start(e.begin(r), n)
}

func (e *engine) endRun(err error) {
	e.publishRun()
	failure, inCell := errors.AsType[*kernel.Error](err)
	e.answer(Reply{ID: e.run, Ended: err == nil || inCell && failure.Unwrap() == nil})
	e.run, e.ended = 0, nil
	e.startWaiting()
}

func (e *engine) publishRun() {
	if err := e.publish(e.reading.shown(e.live.Snapshot())); err != nil {
		patch := e.version.PatchFrom(e.version)
		patch.Failure = err.Error()
		e.send(Reply{Patch: &patch})
	}
}

func (e *engine) publish(s runner.Snapshot) error {
	v, err := e.renderer.Render(s)
	if err != nil {
		return err
	}
	e.send(Reply{Patch: new(v.PatchFrom(e.version)), Faults: e.options.Faults(s.Notebook)})
	e.version = v
	return nil
}

func (e *engine) startWaiting() {
	for _, r := range e.waiting {
		ctx, version := e.begin(r), e.version
		go func() {
			if r.Kind == Explore {
				e.replies <- withError(e.explore(ctx, r, version))
			} else {
				e.replies <- withError(e.complete(ctx, r))
			}
		}()
	}
	e.waiting = nil
}

func (e *engine) explore(ctx context.Context, r Request, version *livepage.Version) (Reply, error) {
	reply, panels := Reply{ID: r.ID}, version.Panels()
	gone := errors.New(version.Lang.Text("These controls will work once their cell has run."))
	if r.Panel >= len(panels) {
		return reply, gone
	}
	view, err := e.live.Explore(ctx, panels[r.Panel], r.Values)
	if errors.Is(err, kernel.ErrPanelGone) {
		return reply, gone
	}
	markup, _ := version.ViewHTML(panels[r.Panel], view)
	reply.View = &markup
	return reply, err
}

func (e *engine) complete(ctx context.Context, r Request) (Reply, error) {
	found, err := e.live.Complete(ctx, r.Before+r.After, len(r.Before))
	completion := &Completion{Replaces: r.Before[min(found.Start, len(r.Before)):], Candidates: []Candidate{}}
	for _, c := range found.Candidates {
		completion.Candidates = append(completion.Candidates, Candidate{c.Text, c.Type})
	}
	return Reply{ID: r.ID, Completion: completion}, err
}
