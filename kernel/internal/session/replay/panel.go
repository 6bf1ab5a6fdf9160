package replay

// The function of a display.Explore runs after the pass, when the worker may have lost it, or
// have other definitions than it had. This file makes it again then.

import (
	"context"
	"slices"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

func (r *run) hasPanel() bool {
	return slices.ContainsFunc(r.outputs, func(o display.Output) bool {
		data, isData := o.(display.Data)
		return isData && data.Panel != nil
	})
}

// RestorePanel runs again, unseen, the Go that showed a panel of this pass. Without force, it does
// so only if that is known to be needed.
func (p *Pass) RestorePanel(ctx context.Context, id string, force bool) error {
	p.noticeLoss()
	all := slices.Concat(p.beforeReset, p.steps)
	at := slices.IndexFunc(all, func(st *step) bool { return st.Key == worker.KeyOfPanel(id) })
	if at < 0 || !force && p.worker.hasCodeOf(all[at]) {
		return nil
	}
	// For a moment the pass is as it was just above that Go.
	st, steps := all[at], p.steps
	defer func() { p.steps = steps }()
	p.steps, p.events = st.above, Events{}
	if err := p.prepare(ctx, st.needs, st.whole, supervisor.Discard{}); err != nil {
		return err
	}
	_, err := p.runAgain(ctx, st, supervisor.Discard{})
	return err
}

// hasCodeOf reports whether the worker has run a step, and still has all that the step used. Only
// the values of variables may have changed, of which a panel has its own copy.
func (w *workerState) hasCodeOf(st *step) bool {
	last := w.ran[st.piece]
	for name, wanted := range st.needs {
		isVariable := wanted != nil && wanted.Type != "" && w.live[name] != 0
		if now := w.live[name]; !isVariable && now != last.on[name] && now != last.at {
			return false
		}
	}
	return last.at > w.started
}
