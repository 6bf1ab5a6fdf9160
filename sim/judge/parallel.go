package judge

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"time"
)

// tryEach yields the trials of the inputs, in order. For a parallel program it
// runs ahead of its caller, but records only the trials that it yields, so the
// check goes the same way on any number of cores.
func (c *checkRun) tryEach(ctx context.Context, inputs iter.Seq[input], limit time.Duration) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		cores := runtime.GOMAXPROCS(0)
		p := newPool(ctx, cores)
		defer p.close()

		var waiting []func() trial
		// drain yields trials until only keep are waiting.
		drain := func(keep int) bool {
			for ; len(waiting) > keep; waiting = waiting[1:] {
				if !yield(waiting[0]()) {
					return false
				}
			}
			return true
		}
		for in := range inputs {
			ahead := 0
			if c.program.Parallel && cores > 1 && len(c.trials)+len(c.hangs) > 0 {
				ahead = 8 * cores // so that one slow input leaves no core idle
			}
			next := func() trial { return c.try(ctx, in, limit) }
			if _, known := c.known(in, limit); ahead > 0 && !known {
				result := p.start(func(ctx context.Context) trial { return c.execute(ctx, in, limit) })
				next = func() trial {
					if t, ok := c.known(in, limit); ok { // the same input came twice
						return t
					}
					return c.record(ctx, <-result)
				}
			}
			if waiting = append(waiting, next); !drain(ahead) {
				return
			}
		}
		drain(0)
	}
}

// A pool runs jobs in the order of their start, a limited number at a time.
type pool struct {
	ctx     context.Context
	cancel  context.CancelFunc
	slots   chan struct{}
	started chan struct{} // closed once the latest job has a slot
	jobs    sync.WaitGroup
}

func newPool(ctx context.Context, size int) *pool {
	p := &pool{slots: make(chan struct{}, size), started: make(chan struct{})}
	p.ctx, p.cancel = context.WithCancel(ctx)
	close(p.started)
	return p
}

// start queues a job, and returns the channel of its result.
func (p *pool) start(job func(context.Context) trial) <-chan trial {
	result := make(chan trial, 1)
	previous, started := p.started, make(chan struct{})
	p.started = started
	p.jobs.Go(func() {
		<-previous
		p.slots <- struct{}{}
		close(started)
		if p.ctx.Err() == nil {
			result <- job(p.ctx)
		}
		close(result)
		<-p.slots
	})
	return result
}

// close cancels the jobs, and waits for them to end.
func (p *pool) close() {
	p.cancel()
	p.jobs.Wait()
}
