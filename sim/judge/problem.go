package judge

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Problem is what a solution is checked against. Generate and Solve are enough, and so
// are Samples that have their answers. A panic in one of its functions ends a check with
// an error, and is never a verdict.
type Problem struct {
	// Generate returns a random input. It must take every choice from r: an input that
	// fails is shrunk by simplifying those choices and generating again.
	Generate func(r *Rand) string
	// Solve is the reference: it returns the right output for an input.
	Solve func(input string) string

	// Name is what a [Report] calls the problem.
	Name string
	// Samples, and then Edges, are tried before the random inputs. Where one has a Want,
	// Solve must agree with it.
	Samples, Edges []Case
	// TimeLimit is the CPU time that the judge gives C++ for an input; 0 means 2 seconds.
	// Slower languages get more.
	TimeLimit time.Duration
	// NoExtraTime says that they do not, apart from the time to start.
	NoExtraTime bool
	// MemoryLimit is the judge's for C++, in MB; 0 means 1,024.
	MemoryLimit int

	// Tolerance lets a number in an answer be off by so much, absolutely or relatively, as in 1e-6.
	Tolerance float64
	// Accept decides on an output that is not the reference's, where several answers are right.
	Accept func(input, want, got string) bool

	// Story plays an input, and calls show for the start and after each step. It gives a
	// check its replay, and the grids with which a solution's print is compared.
	Story func(input string, show func(Step))
	// StepName is what one step is called, such as "round".
	StepName string
	// Print tells a solver, in a sentence, which grid to print to standard error, and when.
	Print string
	// Trace stands in for a Story. It returns what a right solution prints to standard
	// error, and a solution's grids are compared with those in it, one by one.
	Trace func(input string) string

	// Concurrent lets a check call the functions from several goroutines at once. A call
	// may then still be running when the check has ended.
	Concurrent bool

	builtIn *problem.Judging // or nil
}

// BuiltIn returns the problem with a number or a name, such as "16236" or "baby-shark", or
// Codetree's form of one: "fighting-robot" or "pacman".
// A check of one can also name the usual mistakes.
func BuiltIn(name string) (Problem, error) {
	found, form, ok := catalog.FindForm(name)
	if !ok {
		return Problem{}, validate.Errorf("unknown problem %q: use %s", name, catalog.Spellings())
	}
	judging := new(found.JudgingIn(form))
	p := Problem{
		Name: form.Name, MemoryLimit: judging.MemoryLimit, Concurrent: true, builtIn: judging,
		Generate: func(r *Rand) string { return judging.Generate((*choice.Source)(r)) },
		Solve: func(input string) string {
			answer, _, err := judging.Solve(validate.Must(judging.Normalize(input)))
			return strconv.Itoa(validate.Must(answer, err))
		},
	}
	for _, text := range judging.Samples() {
		p.Samples = append(p.Samples, Case{Input: text})
	}
	for name, text := range judging.EdgeCases() {
		p.Edges = append(p.Edges, Case{Name: name, Input: text})
	}
	return p, nil
}

// Check checks a function from the text of an input to the text of its output.
// A panic in solve is the verdict RE. There is no time limit.
func (p Problem) Check(solve func(input string) string) *Report {
	return validate.Must(p.CheckContext(context.Background(), solve))
}

// CheckContext is [Problem.Check], but returns an error rather than panic, and stops
// between inputs when ctx is done.
func (p Problem) CheckContext(ctx context.Context, solve func(input string) string) (*Report, error) {
	return Checker{Definition: &p}.Run(ctx, function(solve))
}

// String says what the problem has, as in "peaks: 2 samples, 0 edge cases, random inputs".
func (p Problem) String() string {
	has := text.Count(len(p.Samples), "sample") + ", " + text.Count(len(p.Edges), "edge case")
	if p.Generate != nil {
		has += ", random inputs"
	}
	return fmt.Sprintf("%s: %s", cmp.Or(p.Name, "a problem"), has)
}

func (p Problem) validate() error {
	switch {
	case p.Generate != nil && p.Solve == nil && p.Accept == nil:
		return validate.Errorf("the problem has Generate, and so needs Solve, which gives the right answers")
	case p.Tolerance < 0 || math.IsNaN(p.Tolerance):
		return validate.Errorf("the problem's Tolerance must be 0 or more, not %v", p.Tolerance)
	case p.TimeLimit != 0 && p.TimeLimit < time.Millisecond:
		return validate.Errorf("the problem's TimeLimit is %v; write it with a unit, as in 2 * time.Second", p.TimeLimit)
	}
	return validate.Range("the problem's MemoryLimit, in MB,", p.MemoryLimit, 0, 1<<20)
}
