package supervisor

import (
	"context"
	"time"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// Ask sends the worker a request that runs no cell, such as [worker.Names], and
// returns its answer, an A. Output that comes meanwhile goes to emit.
func Ask[A any](ctx context.Context, s *Supervisor, question worker.Message, emit func(display.Output)) (A, error) {
	var none A
	if planner, done := s.takePlanner(); planner != nil {
		var err error
		question, err = planner.Prepare(ctx, question)
		if done(); err != nil {
			return none, err
		}
	}
	for {
		fresh := s.worker == nil
		if err := s.ensureWorker(); err != nil {
			return none, err
		}
		s.worker.Send(question)
		m, err := await[A](ctx, s, emit)
		if err != nil {
			return none, err
		}
		if answer, ok := m.(A); ok {
			return answer, nil
		}
		death, _ := m.(worker.Exited)
		s.dropWorker()
		if fresh {
			return none, earlyDeath(death)
		}
		emit(earlyDeath(death).notice())
		if ctx.Err() != nil {
			return none, context.Cause(ctx)
		}
	}
}

// await returns the worker's next message that is an A or [worker.Exited]. It
// waits even after an interrupt, or the answer would go to the next question.
func await[A any](ctx context.Context, s *Supervisor, emit func(display.Output)) (worker.Message, error) {
	interrupt := ctx.Done()
	var deadline <-chan time.Time
	for {
		select {
		case <-s.closed.Done():
			return nil, ErrClosed
		case <-interrupt:
			s.worker.Send(worker.Interrupt{Reason: reason(ctx)})
			interrupt, deadline = nil, time.After(interruptGrace)
		case <-deadline:
			return worker.Exited{Reason: "it stopped answering"}, nil
		case m := <-s.worker.Messages():
			switch m := m.(type) {
			case A, worker.Exited:
				return m, nil
			case display.Output:
				emit(m)
			}
		}
	}
}
