package solution

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// ReplayLimit is the CPU time that a replayed program may take, unless its user says otherwise.
const ReplayLimit = 10 * time.Second

// maxReplayed is the MiB that it may print, to either stream.
const maxReplayed = 32

// replayKey marks the context of a run that is replayed.
type replayKey struct{}

var errPrintTooLong = errors.New("the print is too long")

// A Replay is one run of a program, with the grids that it printed to standard error.
type Replay struct {
	Steps  *trace.Recording
	Stdout string
	// Failure says why the run ended badly, or is "".
	Failure string
}

// Replay is [RunForReplay] for a program that runs as a process. It then removes what was built.
func (p *Program) Replay(ctx context.Context, input string, lang i18n.Lang) (Replay, error) {
	p.limit.lang, p.build.lang = lang, lang
	defer p.build.remove()
	return RunForReplay(ctx, judge.Program{Run: p.run}, p.build.source.Name, input, lang)
}

// RunForReplay runs the named program once. It fails if that prints no grid.
func RunForReplay(ctx context.Context, program judge.Program, name, input string, lang i18n.Lang) (Replay, error) {
	const answerShare = 4 // of the output limit
	result, err := program.Run(problem.WithAnswerSize(context.WithValue(ctx, replayKey{}, true), (maxReplayed-1)<<20/answerShare), input, 0)
	r := Replay{Stdout: result.Stdout}
	switch failure, failed := errors.AsType[*judge.Failure](err); {
	case failed && failure.Verdict == judge.CE:
		return r, fmt.Errorf("%s does not compile:\n%s", name, failure.Detail)
	case failed:
		r.Failure = failure.Detail
	case result.StderrCut:
		r.Failure = lang.Sprintf("The program was stopped: it printed more than %d MiB.", maxReplayed)
	case err != nil:
		return r, err
	}
	var ending i18n.Phrase
	if r.Failure != "" {
		ending = i18n.Phrasef("The run ends here: %s", causeIn(r.Failure))
	}
	switch r.Steps = trace.Record(result.Stderr, ending); {
	case r.Steps != nil:
		return r, nil
	case r.Failure != "":
		return r, fmt.Errorf("%s failed before it printed a grid:\n%s", name, r.Failure)
	case trace.Record(result.Stdout, nil) != nil && strings.Count(result.Stdout, "\n") > 1:
		return r, fmt.Errorf("%s printed no grid to standard error: print the grids there, and not to standard output", name)
	}
	return r, fmt.Errorf("%s printed no grid to standard error: after each step, print a line for each row, of numbers or of single characters", name)
}

// causeLine matches the line in which a language's run time says why a program failed.
var causeLine = text.LazyRegexp(`(?m)^(?:[\w.]*(?:Error|Exception)\b|Exception in thread |terminate called |.*(?:panic: |panicked at |fatal error: |Assertion .* failed)).*`)

// causeIn returns the line of a failure that says most. What the program printed last may come
// before that, and a stack after it. The last line is the signal, the exit status or the limit.
func causeIn(failure string) string {
	if causes := causeLine().FindAllString(failure, -1); causes != nil {
		return strings.TrimSpace(causes[len(causes)-1])
	}
	return failure[strings.LastIndexByte(failure, '\n')+1:]
}
