package runner

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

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
	ran      int // how many steps have run, once it has ended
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
	if r.lang = string(cmp.Or(l.options.Lang, n.Header().Lang)); !n.Program && !l.options.InProcess {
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
		if s.code.Timeout = r.live.options.Timeout; !s.code.Silent {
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
func (r *run) execute(p pass) error {
	for i, s := range r.steps {
		res := r.start(i)
		if res == nil {
			return ErrSuperseded
		}
		err := s.refusal
		if err == nil {
			err = r.executeStep(i, res, p)
		}
		if errors.Is(err, kernel.ErrStartOver) {
			r.live.change(func() { r.results[i], r.recorder = &result{State: State{Phase: Waiting}}, newRecorder() })
			return r.execute(p)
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

// markRunning is called once a step is known to have to run. It shows that, and marks the later ones that must.
func (r *run) markRunning(p pass, at int, res *result) {
	var waiting []int
	if r.live.options.Changed != nil {
		forecast := p.Forecast()
		for i := at; i < len(r.steps); i++ {
			if r.steps[i].refusal != nil {
				continue
			}
			if forecast[0] && i > at {
				waiting = append(waiting, i)
			}
			forecast = forecast[1:]
		}
	}
	r.live.change(func() {
		res.standIn = nil
		for _, i := range waiting {
			r.results[i] = &result{State: State{Phase: Waiting}}
		}
	})
}

// start gives a step a new result, or returns nil if a newer run has taken over. The old one stands
// in for it, so that no snapshot catches outputs that are being given again half done.
func (r *run) start(i int) (res *result) {
	r.live.change(func() {
		if r.live.latest != r {
			return
		}
		res = &result{State: State{Phase: Running}, recorder: r.recorder, standIn: r.results[i]}
		r.at, r.results[i] = i, res
		r.recorder.start(&res.cell)
	})
	return res
}

func (r *run) executeStep(i int, res *result, p pass) error {
	s, options := r.steps[i], r.live.options
	next := func(emit func(display.Output)) error {
		return p.Next(r.ctx, func() { r.markRunning(p, i, res) }, emit)
	}
	switch {
	case s.code.Silent:
		value, err := s.evaluate(next)
		if err == nil {
			r.live.change(func() { res.cell.Values = []document.InlineValue{value} })
		}
		return err
	case options.Emit != nil:
		return next(options.Emit)
	}
	return next(func(o display.Output) { r.live.change(func() { r.recorder.record(o) }) })
}
