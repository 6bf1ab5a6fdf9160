// Package judging judges a solution that is given as source, and shows the
// report in a notebook. Package judge decides the verdict and package solution
// runs processes; this one adds the interpreter, for a machine without Go.
package judging

import (
	"cmp"
	"context"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// Check judges a program, which may take limit for each input; 0 means its
// language's usual limit. Go is interpreted, in a worker of its own, if the go
// command is not on PATH.
func Check(ctx context.Context, checker judge.Checker, language *solution.Language, source solution.Source, limit time.Duration) (*judge.Report, error) {
	program, err := solution.New(language, source, limit)
	if err == nil {
		return program.Check(ctx, checker)
	}
	if language != solution.Go {
		return nil, err
	}
	worker, err := supervisor.New("")
	if err != nil {
		return nil, err
	}
	defer worker.Close()
	lang, _ := i18n.Parse(checker.Lang) // the checker refuses a wrong one
	run := newInterpreted(worker, source, cmp.Or(limit, solution.DefaultLimit), lang).run
	return checker.Run(ctx, judge.Program{Run: run, Language: solution.Go.Name})
}
