package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// replayTime is how long a step that need not run may take before it shows as running. Its
// outputs come again one at a time, and a snapshot should not catch them half done.
const replayTime = 100 * time.Millisecond

// A run brings one version of a notebook up to date.
type run struct {
	live      *Live
	ctx       context.Context
	interrupt context.CancelCauseFunc
	notebook  *document.Notebook
	dir, lang string // of the session that it needs
	steps     []step

	// The rest is guarded by live.mu.
	at int // the latest step that has started, or -1
	// results has that of each step. Until a step starts, it may share that of the version before.
	results  []*result
	recorder *recorder
	ended    bool
	err      error
}

// A result is what a step has given so far.
type result struct {
	State
	cell     document.Cell // holds the outputs, or the value
	recorder *recorder     // that wrote the outputs
	// standIn, if not nil, is shown instead, for the time being.
	standIn *result
}

func newRun(ctx context.Context, l *Live, n *document.Notebook) *run {
	r := &run{live: l, notebook: n, steps: l.options.stepsOf(n), at: -1, recorder: newRecorder()}
	r.ctx, r.interrupt = context.WithCancelCause(ctx)
	if r.lang = string(cmp.Or(l.options.Lang, n.Header().Lang)); !n.Program {
		r.dir = filepath.Dir(l.options.File)
	}
	for range r.steps {
		r.results = append(r.results, &result{State: State{Phase: Unchecked}})
	}
	return r
}

// isNeededBy reports whether a newer run would do just what this one is doing now.
func (r *run) isNeededBy(newer *run) bool {
	needed := r.at + 1
	if r.at < 0 { // it is building a worker, with the imports of every cell
		needed = len(r.steps)
	}
	return r.ctx.Err() == nil && r.dir == newer.dir && r.lang == newer.lang && commonSteps(r.steps, newer.steps) >= needed
}

// code returns what the kernel is to run: each step that is not refused.
func (r *run) code() (cells []kernel.Cell) {
	for i, s := range r.steps {
		if s.refusal != nil {
			continue
		}
		if !s.code.Silent {
			s.code.Progress = func(done, total int) {
				r.live.change(func() { r.results[i].Done, r.results[i].Total = done, total })
				if tell := r.live.options.Progress; tell != nil {
					tell(done, total)
				}
			}
			s.code.Hold = &kernel.Hold{}
			if r.live.options.Changed != nil {
				s.code.Hold.Latest = func(lines string) { r.live.change(func() { r.results[i].Latest = lines }) }
			}
		}
		cells = append(cells, s.code)
	}
	return cells
}

// execute takes the steps in order, until one stops the run.
func (r *run) execute(p *pass) error {
	next := 0 // the index in the pass
	for i, s := range r.steps {
		mustRun := s.refusal != nil || p.MustRun(next)
		if mustRun || i == 0 {
			r.markWaiting(p, i, next)
		}
		res := r.start(i, mustRun)
		if res == nil {
			return ErrSuperseded
		}
		err := s.refusal
		if err == nil {
			err = r.executeStep(s, res, p, next)
			next++
		}
		if r.live.options.EverySetting && (err == nil || s.mayFail) {
			err = cmp.Or(r.live.options.addSettings(r.ctx, r.live.session.Session, s.code.Name, res.cell.Outputs), err)
		}
		failure, inCell := errors.AsType[*kernel.Error](err)
		r.live.change(func() {
			if res.State, res.standIn = (State{Phase: Done}), nil; inCell && !s.code.Silent {
				r.recorder.fail(failure)
			}
		})
		if err == nil {
			continue
		}
		if !inCell || r.ctx.Err() != nil || !s.mayFail {
			return err
		}
		if tell := r.live.options.Failed; tell != nil {
			tell(err)
		}
	}
	return nil
}

// markWaiting marks the steps from one on that are known to have to run. That one has the index next in the pass.
func (r *run) markWaiting(p *pass, from, next int) {
	if r.live.options.Changed == nil {
		return
	}
	var waiting []int
	for i := from; i < len(r.steps); i++ {
		if r.steps[i].refusal == nil {
			if p.MustRun(next) {
				waiting = append(waiting, i)
			}
			next++
		}
	}
	r.live.change(func() {
		for _, i := range waiting {
			r.results[i] = &result{State: State{Phase: Waiting}}
		}
	})
}

// start gives a step a new result, or returns nil if a newer run has taken over.
func (r *run) start(i int, mustRun bool) (res *result) {
	r.live.change(func() {
		if r.live.latest != r {
			return
		}
		res = &result{State: State{Phase: Running}, recorder: r.recorder}
		if !mustRun {
			res.standIn = r.results[i]
		}
		r.at, r.results[i] = i, res
		r.recorder.start(&res.cell)
	})
	return res
}

func (r *run) executeStep(s step, res *result, p *pass, index int) error {
	ctx, options := r.ctx, r.live.options
	if options.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, options.Timeout, fmt.Errorf("timed out after %v", options.Timeout))
		defer cancel()
	}
	defer time.AfterFunc(replayTime, func() { r.live.change(func() { res.standIn = nil }) }).Stop()

	switch {
	case s.code.Silent:
		value, err := s.evaluate(func(emit func(display.Output)) error { return p.Execute(ctx, index, emit) })
		if err == nil {
			r.live.change(func() { res.cell.Values = []document.InlineValue{value} })
		}
		return err
	case options.Emit != nil:
		return p.Execute(ctx, index, options.Emit)
	}
	return p.Execute(ctx, index, func(o display.Output) { r.live.change(func() { r.recorder.record(o) }) })
}
