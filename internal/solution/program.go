// Package solution builds users' solutions and runs them as processes, for
// package judge.
//
// It bounds a run's time, memory and output, and leaves none of its processes behind.
// It is no sandbox: a solution can do whatever its user can.
package solution

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/process"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/judge"
)

// A Program is a solution that runs as a process, once for each input.
type Program struct {
	language *Language // nil for a command in no known language
	limit    limits
	asked    time.Duration // the time limit that the user set, or 0
	build    *build        // nil for a command

	prepared sync.Once
	args     []string
	err      error // of the build

	mu    sync.Mutex
	usage map[string]process.Usage // of the latest run on each input
}

// NewCommand returns a program that runs a command in the current folder, on one
// input at a time. Each may take limit in CPU time, start-up included. A limit of 0
// means what a file would get in the language that the command points to.
func NewCommand(args []string, limit time.Duration) *Program {
	p := &Program{language: guessLanguage(args), asked: limit, args: args, usage: map[string]process.Usage{}}
	p.setLimits(judge.Problem{})
	return p
}

// setLimits gives the program a problem's limits, with its language's allowance.
func (p *Program) setLimits(problem judge.Problem) {
	p.limit.memory = cmp.Or(problem.MemoryLimit, defaultMemory)
	p.limit.cpu = cmp.Or(p.asked, problem.TimeLimit, DefaultLimit)
	if p.language == nil {
		return
	}
	if p.language.needsMemory {
		p.limit.allowance = p.limit.memory + runtimeMemory
	}
	if p.asked == 0 && !problem.NoExtraTime {
		p.limit.cpu = p.limit.cpu*p.language.factor + p.language.extra
	}
	if p.build != nil {
		p.limit.startup = p.language.startup
	} else if p.asked == 0 {
		p.limit.cpu += p.language.startup
	}
}

// New returns a program that is built when it is first run, in a folder of its
// own. A limit of 0 means the problem's, for the language. It fails if a tool is not on PATH.
func New(language *Language, source Source, limit time.Duration) (*Program, error) {
	b := &build{source: source, file: language.file}
	for _, names := range language.tools {
		path, err := findTool(names)
		if err != nil {
			return nil, fmt.Errorf("cannot check %s: it needs %s, which is not on PATH", source.Name, names[0])
		}
		b.tools = append(b.tools, path)
	}
	p := &Program{language: language, asked: limit, build: b, usage: map[string]process.Usage{}}
	p.setLimits(judge.Problem{})
	return p, nil
}

// findTool returns the absolute path of the first of the names that is on PATH.
func findTool(names []string) (path string, err error) {
	for _, name := range names {
		if path, err = exec.LookPath(name); err == nil {
			break
		}
	}
	return path, err
}

// Check judges the program, and then removes what was built.
func (p *Program) Check(ctx context.Context, checker judge.Checker) (*judge.Report, error) {
	p.limit.lang, _ = i18n.Parse(checker.Lang) // the checker refuses a wrong one
	if checker.Definition != nil {
		p.setLimits(*checker.Definition)
	} else if builtIn, err := judge.BuiltIn(checker.Problem); err == nil { // the checker refuses any other
		p.setLimits(builtIn)
	}
	program := judge.Program{Run: p.run, Parallel: p.build != nil, Isolated: true, ReadsFile: p.readsFile}
	if p.language != nil {
		program.Language = p.language.Name
	}
	if p.build != nil {
		p.build.lang = p.limit.lang
		defer p.build.remove()
	}
	report, err := checker.Run(ctx, program)
	if err == nil && report.Verdict == judge.AC && p.build != nil {
		input := p.Slowest(report).Input
		p.record(input, p.measureMemory(ctx, input, p.Usage(input)))
	}
	return report, err
}

// Slowest returns the case of an accepted check that took the most CPU time.
func (p *Program) Slowest(report *judge.Report) judge.Case {
	return slices.MaxFunc(report.Cases, func(a, b judge.Case) int { return cmp.Compare(p.Usage(a.Input).CPU, p.Usage(b.Input).CPU) })
}

// measureMemory runs an input again if only a bound on its memory is known.
func (p *Program) measureMemory(ctx context.Context, input string, usage process.Usage) process.Usage {
	if !usage.MemoryIsBound {
		return usage
	}
	ctx, cancel := context.WithTimeout(ctx, p.limit.backstop())
	defer cancel()
	if peak := process.ExactPeak(ctx, p.command(input), p.limit.megabytes()); peak > 0 && ctx.Err() == nil {
		usage.Memory, usage.MemoryIsBound = peak, false
	}
	return usage
}

// Usage returns what the program used on an input of its check.
func (p *Program) Usage(input string) process.Usage {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.usage[input]
}

func (p *Program) record(input string, usage process.Usage) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.usage[input] = usage
}

func (p *Program) command(input string, args ...string) *exec.Cmd {
	cmd := exec.Command(p.args[0], slices.Concat(p.args[1:], args)...)
	cmd.Stdin = strings.NewReader(input)
	if p.build != nil {
		cmd.Dir = p.build.dir
	}
	return cmd
}

// run is a [judge.Program]'s Run.
func (p *Program) run(ctx context.Context, input string, short time.Duration) (judge.Result, error) {
	return p.runWith(ctx, input, short, nil)
}

// runWith is run for a program that takes arguments.
func (p *Program) runWith(ctx context.Context, input string, short time.Duration, args []string) (judge.Result, error) {
	if p.build != nil {
		p.prepared.Do(func() {
			p.build.memory = p.limit.megabytes()
			p.args, p.err = p.build.run(ctx, p.language, input)
		})
	}
	if p.err != nil {
		return judge.Result{}, p.err
	}
	limit := p.limit
	if short > 0 {
		limit.cpu, limit.startup, limit.short = min(short, limit.total()), 0, true
	}
	turn := new(largeTurn)
	defer turn.release()
	for {
		result, err := p.runOnce(ctx, input, args, limit, turn)
		if !errors.Is(err, errCrowded) {
			return result, err
		}
		if err := turn.await(ctx); err != nil {
			return judge.Result{}, err
		}
	}
}

// outOfMemoryMessage matches the line with which a program says that it was refused memory.
var outOfMemoryMessage = text.LazyRegexp(`std::bad_alloc|java\.lang\.OutOfMemoryError.*|(?m:^MemoryError)|JavaScript heap out of memory|runtime: out of memory`)

func (p *Program) runOnce(ctx context.Context, input string, args []string, limit limits, turn *largeTurn) (judge.Result, error) {
	run, ctx := NewRun(ctx, limit.lang)
	defer run.Close()
	usage, err := execute(ctx, p.command(input, args...), limit, turn, run.Stdout, run.Stderr)
	if err == nil && limit.isTooMuch(usage.Memory) { // The limit is below the least peak that can be seen.
		if usage = p.measureMemory(ctx, input, usage); limit.isTooMuch(usage.Memory) && !usage.MemoryIsBound {
			err = limit.outOfMemory("")
		}
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = run.Crashed(exit.String())
		if message := outOfMemoryMessage().FindString(err.Error()); message != "" {
			err = limit.outOfMemory(message)
		}
	}
	result, err := run.Result(err)
	if failure, ok := errors.AsType[*judge.Failure](err); ok && p.build != nil {
		err = &judge.Failure{Verdict: failure.Verdict, Detail: p.build.inUsersTerms(failure.Detail)}
	}
	if !limit.short && !errors.Is(err, context.Canceled) {
		p.record(input, usage)
	}
	result.Time, result.Costly = usage.CPU, usage.Memory > largeRun && !usage.MemoryIsBound
	return result, err
}
