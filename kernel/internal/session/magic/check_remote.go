package magic

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// A remoteProblem is a judge.Problem that is a variable in some workers, each of which
// takes one call at a time.
type remoteProblem struct {
	variable string
	patience time.Duration // for one call
	ctx      context.Context
	cancel   context.CancelCauseFunc
	idle     chan *supervisor.Supervisor
	calls    sync.RWMutex // read-locked by each
}

// maxWorkers bounds those of one problem. With more, starting them costs more than they save.
const maxWorkers = 4

func newRemoteProblem(ctx context.Context, variable string, patience time.Duration, first *supervisor.Supervisor) *remoteProblem {
	r := &remoteProblem{variable: variable, patience: patience, idle: make(chan *supervisor.Supervisor, maxWorkers)}
	r.ctx, r.cancel = context.WithCancelCause(ctx)
	r.idle <- first
	return r
}

// close interrupts the calls, and waits until the workers are free.
func (r *remoteProblem) close() {
	r.cancel(nil)
	r.calls.Lock()
	defer r.calls.Unlock()
}

// problem returns a problem whose functions call the variable's.
func (r *remoteProblem) problem() (judge.Problem, error) {
	outline, _, err := r.try(worker.CallProblem{})
	p := outline.Fields
	p.Concurrent = true
	if outline.Has[worker.Generate] {
		p.Generate = func(rand *judge.Rand) string {
			result, _ := r.call(worker.CallProblem{Func: worker.Generate, Choices: (*choice.Source)(rand)})
			*rand = judge.Rand(*result.Choices)
			return result.Text
		}
	}
	if outline.Has[worker.Solve] {
		p.Solve = r.textOf(worker.Solve)
		p.Trace = func(input string) string {
			_, stderr := r.call(worker.CallProblem{Func: worker.Solve, Input: input})
			return stderr
		}
	}
	if outline.Has[worker.Trace] {
		p.Trace = r.textOf(worker.Trace)
	}
	if outline.Has[worker.Accept] {
		p.Accept = func(input, want, got string) bool {
			result, _ := r.call(worker.CallProblem{Func: worker.Accept, Input: input, Want: want, Got: got})
			return result.Accepted
		}
	}
	if outline.Has[worker.Story] {
		p.Story = func(input string, show func(judge.Step)) {
			result, _ := r.call(worker.CallProblem{Func: worker.Story, Input: input})
			for _, step := range result.Steps {
				show(step)
			}
		}
	}
	return p, err
}

func (r *remoteProblem) textOf(f worker.ProblemFunc) func(string) string {
	return func(input string) string {
		result, _ := r.call(worker.CallProblem{Func: f, Input: input})
		return result.Text
	}
}

// call is try for a function of a problem, which fails by panicking.
func (r *remoteProblem) call(c worker.CallProblem) (result worker.ProblemResult, stderr string) {
	result, stderr, err := r.try(c)
	if err != nil {
		panic(err)
	}
	return result, stderr
}

func (r *remoteProblem) try(c worker.CallProblem) (result worker.ProblemResult, stderr string, err error) {
	r.calls.RLock()
	defer r.calls.RUnlock()
	var sup *supervisor.Supervisor
	select {
	case sup = <-r.idle:
		defer func() { r.idle <- sup }()
	case <-r.ctx.Done():
	}
	if r.ctx.Err() != nil {
		return result, "", context.Cause(r.ctx)
	}
	ctx, stopClock := withPatience(r.ctx, r.patience)
	defer stopClock()
	const maxStderr = 4 << 20
	var printed strings.Builder
	c.Variable = r.variable
	result, err = sup.CallProblem(ctx, c, func(o display.Output) {
		if stream, ok := o.(display.Stream); ok && stream.Stderr && printed.Len() < maxStderr {
			printed.WriteString(stream.Text)
		}
	})
	if failure, ok := errors.AsType[*supervisor.Error](err); ok && failure.Kind == supervisor.KindDied {
		r.cancel(err) // The variable has gone with the worker.
	}
	return result, printed.String(), err
}

// withPatience returns a context that ends when a problem's code is taken to hang.
func withPatience(ctx context.Context, patience time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, patience, fmt.Errorf("still running after %v", patience))
}
