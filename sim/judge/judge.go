// Package judge checks a solution of any problem, and says why it is wrong.
//
//	peaks := judge.Problem{Generate: ..., Solve: ...}
//	report := peaks.Check(func(input string) string { ... })
//	report = judge.Check("baby-shark", func(input string) string { ... })
//
// A check runs the samples, edge cases, then seeded random inputs. It shrinks the
// first input that fails, and finds the first wrong step from the grids that a
// [Program] prints. For a built-in problem, it also names the mistake if the solution
// answers exactly as a known wrong program does. The package starts no processes
// and draws nothing.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/cellvalue"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Verdict is the result of a check.
type Verdict string

// The verdicts.
const (
	AC  Verdict = "AC"  // accepted
	WA  Verdict = "WA"  // wrong answer
	RE  Verdict = "RE"  // run-time error
	TLE Verdict = "TLE" // time limit exceeded
	MLE Verdict = "MLE" // memory limit exceeded
	CE  Verdict = "CE"  // compile error
	// Inconclusive is given to a solution that could not be run to the end,
	// through no proven fault of its own.
	Inconclusive Verdict = "inconclusive"
)

// A Case is an input in the judge's format, and the output that it should give.
type Case struct {
	Name, Input, Want string
}

// A Program is a solution that can be run on any input.
type Program struct {
	// Run runs it once. It returns a [*Failure] for a run that earns a verdict whatever
	// it printed, and should return soon once ctx is done. Any other error ends the
	// check. If limit is not 0, it takes the place of the program's own time limit:
	// the check uses short ones to shrink an input that hangs.
	Run func(ctx context.Context, input string, limit time.Duration) (Result, error)
	// Parallel lets inputs run on all cores, after the first has run alone. The
	// report is the same.
	Parallel bool
	// Language is "go", "c", "cpp", "java", "python" or "javascript", or "" if it is not
	// known. A report that suggests lines of code writes them in it.
	Language string
	// Isolated says that it runs apart from the check, and can be stopped. It may then be
	// given an input in another site's form, to see if that is what it reads.
	Isolated bool
	// ReadsFile, if not nil, is asked about an input that fails. If the program reads a file
	// in place of that input, it returns the line of the source that does so.
	ReadsFile func(ctx context.Context, input string) (where string)

	isFunction bool // so it prints no grids
}

// A Result is what one run of a [Program] gave, even if the run failed.
type Result struct {
	Stdout string
	// Stderr may hold the grid after each step. StderrCut says that its end is missing.
	Stderr    string
	StderrCut bool
	// Time is what the run used, by the clock that its limit applies to.
	Time time.Duration
	// Costly says that the run took so much memory that a check should make few like it.
	Costly bool
}

// A Failure is the error by which a [Program] gives a verdict other than AC.
type Failure struct {
	Verdict Verdict
	Detail  string // such as the compiler's messages
}

// Error returns the verdict and its detail.
func (f *Failure) Error() string { return fmt.Sprintf("%s: %s", f.Verdict, f.Detail) }

// defaultRandom is enough to meet, but for 1 seed in 28,000, a fault that shows
// on 1 input in 20.
const defaultRandom = 200

// A Checker says how to check a solution. Only Problem or Definition must be set.
type Checker struct {
	// Problem is the number or the name of a built-in problem, such as "16236" or "baby-shark".
	Problem string
	// Definition, if not nil, is the problem instead.
	Definition *Problem
	// Seed chooses the random inputs.
	Seed int
	// Random is the number of random inputs; 0 means 200.
	Random int
	// Cases are tried before the problem's own. Each must keep the judge's limits.
	// If the problem has a reference, its Want must be empty or right.
	Cases []Case
	// Lang is the language of the report, "en" or "ko"; "" means English.
	Lang string
}

// Run checks a program. It reports progress as sim.WithProgress asks. A wrong
// solution is no error: see the report.
func (c Checker) Run(ctx context.Context, program Program) (*Report, error) {
	if _, err := validate.Language(c.Lang); err != nil {
		return nil, err
	}
	run, err := c.prepare()
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	run.program = program
	report, err := run.run(ctx)
	if err != nil {
		return nil, err
	}
	return report.In(c.Lang), nil
}

// prepare returns a check that has yet to be given its program.
func (c Checker) prepare() (*checkRun, error) {
	const maxRandom = 100_000
	if c.Definition == nil {
		builtIn, err := BuiltIn(c.Problem)
		if err != nil {
			return nil, err
		}
		c.Definition = &builtIn
	}
	p := &source{Problem: *c.Definition}
	if err := cmp.Or(p.validate(), validate.Range("the number of random inputs", c.Random, 0, maxRandom)); err != nil {
		return nil, err
	}
	samples, edges, err := p.fixed()
	if err != nil {
		return nil, err
	}
	given, err := p.given(c.Cases)
	if err != nil {
		return nil, err
	}
	run := &checkRun{
		problem: p, seed: c.Seed, fixed: byWork(slices.Concat(samples, edges)),
		trials: map[string]trial{}, hangs: map[string]trial{}, stories: map[string]Steps{},
	}
	if p.builtIn != nil {
		run.spec = p.builtIn.Trace
	} else if p.Story != nil {
		run.spec = run.storySpec()
	}
	byText := map[string]input{}
	for _, in := range slices.Concat(given, samples, edges) {
		if other, ok := byText[in.text]; ok && other.answer != in.answer && p.Accept == nil && p.Tolerance == 0 {
			return nil, validate.Errorf("cases %s and %s have the same input, but different answers", other.name, in.name)
		}
		byText[in.text], run.makers = in, append(run.makers, func() input { return in })
	}
	for i := 0; p.Generate != nil && i < cmp.Or(c.Random, defaultRandom); i++ {
		run.makers = append(run.makers, sync.OnceValue(func() input { return p.random(c.Seed, i) }))
	}
	if run.makers == nil {
		return nil, validate.Errorf("the problem has no input to try: give it Generate or Samples")
	}
	return run, nil
}

// Check is [Problem.Check] for the built-in problem with a number or a name.
func Check(problem string, solve func(input string) string) *Report {
	return validate.Must(CheckContext(context.Background(), problem, solve))
}

// CheckContext is Check, but returns an error rather than panic, and stops
// between inputs when ctx is done.
func CheckContext(ctx context.Context, problem string, solve func(input string) string) (*Report, error) {
	return Checker{Problem: problem}.Run(ctx, function(solve))
}

// function returns a function as a program.
func function(solve func(input string) string) Program {
	run := func(_ context.Context, input string, _ time.Duration) (result Result, err error) {
		defer func() {
			if v := recover(); v != nil {
				cellvalue.EndPanic(v, nil)
				err = &Failure{RE, fmt.Sprint("panic: ", v)}
			}
		}()
		return Result{Stdout: solve(input)}, nil
	}
	return Program{Run: run, isFunction: true}
}
