package magic

import (
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/solution"
	"github.com/sharkbook-go/sharkbook/kernel/display"
	"github.com/sharkbook-go/sharkbook/kernel/internal/interp/eval"
	"github.com/sharkbook-go/sharkbook/kernel/internal/session/supervisor"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// interpretedSlack multiplies the time limit. Most programs take less than ten times
// as long in a cell as they do compiled: see package speed.
const interpretedSlack = 10

// An interpreted is a solution that runs as a cell.
type interpreted struct {
	supervisor *supervisor.Supervisor
	source     solution.Source
	limit      time.Duration
	vet        func() error
	lang       i18n.Lang
}

// Interpret returns a solution in Go as a program that a worker runs, for a machine without
// the go command. The limit is the one for compiled code; 0 means the usual one.
func Interpret(sup *supervisor.Supervisor, source solution.Source, limit time.Duration) judge.Program {
	limit = cmp.Or(limit, solution.DefaultLimit)
	lang := sup.Options().Lang
	vet := sync.OnceValue(func() error { return cmp.Or(vetProgram(lang, source), sup.LimitMemory(solution.AmpleMemory)) })
	p := interpreted{sup, source, max(limit, limit*interpretedSlack), vet, lang}
	return judge.Program{Run: p.run, Isolated: true, Language: solution.Go.Name}
}

// run is a [judge.Program]'s Run. Its clock is the wall's, so passing the limit
// earns no verdict.
func (p interpreted) run(ctx context.Context, input string, short time.Duration) (judge.Result, error) {
	if err := p.vet(); err != nil {
		return judge.Result{}, err
	}
	start, limit := time.Now(), cmp.Or(short, p.limit)
	ctx, stopClock := context.WithTimeoutCause(ctx, limit, undecided(p.lang, p.lang.Sprintf(
		"still running after %v in the interpreter, which is slower than compiled Go", limit)))
	defer stopClock()
	run, ctx := solution.NewRun(ctx, p.lang)
	defer run.Close()
	cell := supervisor.Cell{
		Name: p.source.Name, Line: p.source.Line, Source: p.source.Text,
		Stdin: strings.NewReader(input), Display: display.Options{TextOnly: true},
	}
	err := p.supervisor.Run(ctx, cell, streams{run: run})
	if failure, ok := errors.AsType[*supervisor.Error](err); ok {
		switch failure.Kind {
		case eval.KindCompile, eval.KindUnsupported, supervisor.KindDied:
			// The program is valid Go, so these are the interpreter's limits.
			err = undecided(p.lang, failure.Error())
		default:
			err = run.Crashed(failure.Error())
		}
	}
	result, err := run.Result(err)
	result.Time = time.Since(start)
	return result, err
}

func undecided(lang i18n.Lang, why string) *judge.Failure {
	if runtime.GOOS == "js" {
		return &judge.Failure{Verdict: judge.Inconclusive, Detail: lang.Sprintf("%s\nTo get a verdict, download the notebook and run it with sharkbook.", why)}
	}
	return &judge.Failure{Verdict: judge.Inconclusive, Detail: lang.Sprintf("%s\nPut the go command on PATH to get a verdict.", why)}
}

// streams passes a cell's standard streams to a run, and drops all else.
type streams struct {
	supervisor.Discard
	run *solution.Run
}

func (s streams) Emit(o display.Output) {
	if stream, ok := o.(display.Stream); ok && stream.Stderr {
		_, _ = io.WriteString(s.run.Stderr, stream.Text) // a run's writers never fail
	} else if ok {
		_, _ = io.WriteString(s.run.Stdout, stream.Text)
	}
}
