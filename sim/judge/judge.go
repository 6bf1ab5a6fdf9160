// Package judge checks a solution of a built-in problem, and says why it is
// wrong.
//
//	report := judge.Check("baby-shark", func(input string) string { ... })
//
// A check runs the samples, edge cases, then seeded random inputs, all within
// the limits of Baekjoon Online Judge. It shrinks the first input that fails,
// and names the mistake if the solution answers exactly as a known wrong
// program does. It finds the first wrong step from the grids that a [Program]
// prints, or else from its answers. The package starts no processes and draws nothing.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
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
	// Language is "go", "c", "cpp", "java" or "python", or "" if it is not known.
	// A report that suggests lines of code writes them in it.
	Language string

	noStderr bool // it is a function, which cannot print grids
}

// A Result is what one run of a [Program] gave, even if the run failed.
type Result struct {
	Stdout string
	// Stderr may hold the grid after each step. StderrCut says that its end is missing.
	Stderr    string
	StderrCut bool
	// Time is what the run used, by the clock that its limit applies to.
	Time time.Duration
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

// A Checker says how to check a solution. Only Problem must be set.
type Checker struct {
	// Problem is a number or a name, such as "16236" or "baby-shark".
	Problem string
	// Seed chooses the random inputs.
	Seed int
	// Random is the number of random inputs; 0 means 200.
	Random int
	// Cases are tried before the built-in ones. Each must keep the judge's
	// limits, and its Want must be empty or right.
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
	p, err := findSource(c.Problem)
	if err != nil {
		return nil, err
	}
	inputs, err := c.inputs(p)
	if err != nil {
		return nil, err
	}
	run := checkRun{
		source: p, seed: c.Seed, program: program, inputs: inputs, fixed: byWork(slices.Concat(p.samples(), p.edges())),
		trials: map[string]trial{}, hangs: map[string]trial{},
	}
	report, err := run.run(ctx)
	if err != nil {
		return nil, err
	}
	return report.In(c.Lang), nil
}

// inputs returns what to try, in order and without repeats.
func (c Checker) inputs(p source) ([]input, error) {
	const maxRandom = 100_000
	if err := validate.Range("the number of random inputs", c.Random, 0, maxRandom); err != nil {
		return nil, err
	}
	var all []input
	for i, given := range c.Cases {
		in, err := p.read(cmp.Or(given.Name, fmt.Sprint("case-", i+1)), given.Input)
		if err != nil {
			return nil, fmt.Errorf("case %s: %w", cmp.Or(given.Name, fmt.Sprint(i+1)), err)
		}
		if want := trim(given.Want); want != "" && want != in.answer {
			return nil, validate.Errorf("case %s wants %q, but the right answer is %s", in.name, excerpt(want), in.answer)
		}
		all = append(all, in)
	}
	all = slices.Concat(all, p.samples(), p.edges())
	for i := range cmp.Or(c.Random, defaultRandom) {
		all = append(all, p.random(c.Seed, i))
	}
	seen := make(map[string]bool)
	return slices.DeleteFunc(all, func(in input) bool {
		repeat := seen[in.text]
		seen[in.text] = true
		return repeat
	}), nil
}

// Check checks a function from the text of an input to the text of its output.
// The problem is named as in [Checker]. A panic in solve is the verdict RE.
// There is no time limit.
func Check(problem string, solve func(input string) string) *Report {
	return validate.Must(CheckContext(context.Background(), problem, solve))
}

// CheckContext is Check, but returns an error rather than panic, and stops
// between inputs when ctx is done.
func CheckContext(ctx context.Context, problem string, solve func(input string) string) (*Report, error) {
	run := func(_ context.Context, input string, _ time.Duration) (result Result, err error) {
		defer func() {
			if v := recover(); v != nil {
				cellvalue.EndPanic(v, nil)
				err = &Failure{RE, fmt.Sprint("panic: ", v)}
			}
		}()
		return Result{Stdout: solve(input)}, nil
	}
	return Checker{Problem: problem}.Run(ctx, Program{Run: run, noStderr: true})
}
