package supervisor

import (
	"context"

	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/worker"
)

// LimitMemory replaces the worker with one that is ended if it uses more than so many MB.
func (s *Supervisor) LimitMemory(limit int) error {
	s.options.MemoryLimit = limit
	return s.Reset()
}

// CallProblem has the worker call a function of a problem, which fails as a cell does.
// Cancelling ctx interrupts it. What it prints goes to emit.
func (s *Supervisor) CallProblem(ctx context.Context, call worker.CallProblem, emit func(display.Output)) (worker.ProblemResult, error) {
	if err := s.ensureWorker(); err != nil {
		return worker.ProblemResult{}, err
	}
	s.worker.Send(call)
	m, err := await[worker.ProblemResult](ctx, s, emit)
	if death, died := m.(worker.Exited); died {
		s.dropWorker()
		return worker.ProblemResult{}, Errorf(KindDied, "%v", earlyDeath(death))
	}
	result, _ := m.(worker.ProblemResult)
	if result.Refusal != nil {
		err = result.Refusal
	} else if err == nil {
		err = fromWorker(ctx, result.Error)
	}
	return result, err
}
