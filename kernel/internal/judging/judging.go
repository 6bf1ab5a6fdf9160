// Package judging judges a solution that is given as source, and shows the
// report in a notebook. Package judge decides the verdict and package solution
// runs processes; this one adds the interpreter, for a machine without Go.
package judging

import (
	"context"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/internal/supervisor"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// A Source is the text of a whole program, and where messages say it is.
type Source = solution.Source

// DefaultLimit is the time that a solution has for one input on the judge.
const DefaultLimit = solution.DefaultLimit

// Check judges a Go program, which may take limit for each input. It is compiled
// if the go command is on PATH, and otherwise interpreted in a worker of its own.
func Check(ctx context.Context, checker judge.Checker, source Source, limit time.Duration) (*judge.Report, error) {
	if compiled, ok := solution.NewCompiled(source, limit); ok {
		defer compiled.Close()
		return checker.Run(ctx, compiled.Solve)
	}
	worker, err := supervisor.New("")
	if err != nil {
		return nil, err
	}
	defer worker.Close()
	if checker.Random == 0 {
		checker.Random = interpretedRandom
	}
	return checker.Run(ctx, newInterpreted(worker, source, limit).solve)
}
