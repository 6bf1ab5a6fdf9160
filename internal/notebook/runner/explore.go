package runner

// This file runs the function of a panel again, between the updates of a Live. An update goes
// first, and then the newest request. One that has to give way starts again afterwards.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/notebook/document"
	"github.com/sharkbook-go/sharkbook/kernel"
	"github.com/sharkbook-go/sharkbook/kernel/display"
)

// kindOutdated is the kind of failure of code that a later declaration has changed the meaning of.
const kindOutdated = "outdated"

// explorations are the calls of [Live.Explore] under way. Live.mu guards them.
type explorations struct {
	waiting []chan struct{}         // oldest first; each is closed when its call returns
	stop    context.CancelCauseFunc // of the one that ran last, if any
	// stopRestoring stops the cells that are running again for its panel. A newer request needs those too.
	stopRestoring context.CancelCauseFunc
}

// stopAll stops whatever is running for a panel.
func (e *explorations) stopAll(cause error) {
	for _, stop := range []context.CancelCauseFunc{e.stop, e.stopRestoring} {
		if stop != nil {
			stop(cause)
		}
	}
}

// giveWay stops the function that is running, if any.
func (e *explorations) giveWay() {
	if e.stop != nil {
		e.stop(ErrSuperseded)
	}
}

// Explore returns what a panel of the latest version shows at some values, which is what its report
// would hold for them. It needs Display.Explore to be [display.ExploreInOrder]. It waits for
// the update under way. If that replaces the panel, the error is [kernel.ErrPanelGone].
func (l *Live) Explore(ctx context.Context, panel string, values display.Values) (document.View, error) {
	view, err := l.exploreInTurn(ctx, panel, values)
	return document.ViewOf(view), err
}

func (l *Live) exploreInTurn(ctx context.Context, panel string, values display.Values) (display.View, error) {
	done := make(chan struct{})
	l.mu.Lock()
	l.explorations.waiting = append(l.explorations.waiting, done)
	l.explorations.giveWay()
	l.mu.Unlock()
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.explorations.waiting = slices.DeleteFunc(l.explorations.waiting, func(other chan struct{}) bool { return other == done })
		close(done)
	}()

	for {
		attempt, stop := context.WithCancelCause(ctx)
		if ahead := l.claim(done, stop); ahead != nil {
			select {
			case <-ahead:
			case <-ctx.Done():
			}
			stop(ErrSuperseded)
		}
		view, err := l.exploreNow(attempt, panel, values)
		if stop(nil); !errors.Is(err, ErrSuperseded) {
			return view, err
		}
	}
}

// claim returns what a call has to wait for. If there is nothing, it notes how the call is stopped.
func (l *Live) claim(call chan struct{}, stop context.CancelCauseFunc) (ahead <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := &l.explorations
	if newest := e.waiting[len(e.waiting)-1]; newest != call {
		return newest
	}
	if l.latest != nil && l.latest.ctx.Err() == nil { // which is cancelled at its end
		return l.latest.ctx.Done()
	}
	if e.stop = stop; l.closed {
		stop(kernel.ErrClosed)
	}
	return nil
}

func (l *Live) exploreNow(ctx context.Context, panel string, values display.Values) (display.View, error) {
	if ctx.Err() != nil {
		return display.View{}, context.Cause(ctx)
	}
	l.turn.Lock()
	defer l.turn.Unlock()
	if l.session == nil || l.session.pass == nil {
		return display.View{}, kernel.ErrPanelGone
	}
	view, err := l.restoreAndExplore(ctx, panel, values, false)
	if errors.Is(err, kernel.ErrPanelGone) || view.Failure != nil && view.Failure.Kind == kindOutdated {
		return l.restoreAndExplore(ctx, panel, values, true)
	}
	return view, err
}

func (l *Live) restoreAndExplore(ctx context.Context, panel string, values display.Values, force bool) (display.View, error) {
	restoring, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	l.mu.Lock()
	l.explorations.stopRestoring = stop
	l.mu.Unlock()
	if ctx.Err() != nil {
		return display.View{}, context.Cause(ctx)
	}
	after, err := l.session.pass.RestorePanel(restoring, panel, force)
	defer after()
	if err != nil {
		return display.View{}, cmp.Or(context.Cause(restoring), err)
	}
	if limit := l.options.Timeout; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("timed out after %v", limit))
		defer cancel()
	}
	return l.session.Explore(ctx, panel, values)
}
