package kernel

import (
	"context"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/magic"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// Solver returns a whole Go program as something that a [judge.Checker] can run where there is
// no go command. Errors give it the name. It is interpreted in the session, which should have
// no other use, and so gets ten times the limit for each input; 0 means the judge's usual limit.
func (s *Session) Solver(name, source string, limit time.Duration) judge.Program {
	program := magic.Interpret(s.supervisor, solution.Source{Name: name, Line: 1, Text: source}, limit)
	run := program.Run
	program.Run = func(ctx context.Context, input string, short time.Duration) (judge.Result, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		return run(ctx, input, short)
	}
	return program
}

// OpenProblem returns a problem for a [judge.Checker]: one that "sharkbook problems" lists, by its
// number or its name, or else the one variable of type [judge.Problem] in the named notebook.
// Of that, only what the variable needs is run, in workers that release ends.
//
// A function of the problem panics if it fails, or if it is still running after patience.
func OpenProblem(ctx context.Context, name string, patience time.Duration, options Options) (p judge.Problem, release func(), err error) {
	workers, err := options.forSupervisor()
	if err != nil {
		return p, nil, err
	}
	return magic.ProblemOpener{Workers: workers, Patience: patience, Follow: options.Follow}.Open(ctx, name)
}
