package judge

import (
	"context"
	"errors"
	"time"

	"github.com/sharkbook-go/sharkbook/sim/internal/progress"
)

// A checkRun is the state of one check of a solution.
type checkRun struct {
	source source
	seed   int
	solver Solver
	inputs []input

	trials  map[string]trial // every run that ended in time, by input
	fastest time.Duration    // of those runs, which is mostly the time to start one
	err     error            // what ended the check early; no run follows it
}

// A trial is one run of the solution.
type trial struct {
	input
	verdict     Verdict
	got, detail string
}

// unfinished reports whether the run was given up, and so says nothing of what
// the solution would answer.
func (t trial) unfinished() bool { return t.verdict == TLE || t.verdict == Inconclusive }

func (t trial) wrong() bool { return t.verdict == WA || t.verdict == RE }

// run tries each input. At the first failure it shrinks the input and diagnoses
// the mistake.
func (c *checkRun) run(ctx context.Context) (*Report, error) {
	r := &Report{Problem: c.source.number, Verdict: AC}
	for i, in := range c.inputs {
		t := c.try(ctx, in)
		if t.verdict == CE {
			r.Verdict, r.Detail = CE, t.detail
			break
		}
		r.Cases = append(r.Cases, t.export().Case)
		if t.verdict != AC {
			c.explain(ctx, r, t)
			break
		}
		progress.Report(ctx, i+1, len(c.inputs))
	}
	if c.err != nil {
		return nil, c.err
	}
	return r, nil
}

// explain fills in the report of a failure.
func (c *checkRun) explain(ctx context.Context, r *Report, first trial) {
	if first.unfinished() {
		// A wrong answer says more than a slow one, and may be its cause.
		if t := c.searchQuickly(ctx, first); t.wrong() {
			first = t
		} else if first.verdict == TLE {
			c.describe(r, first, c.shrinkHang(ctx, first, t))
			return
		}
	}
	if !first.wrong() {
		c.describe(r, first, first)
		return
	}
	smallest := c.shrink(ctx, first)
	c.describe(r, first, smallest)
	if v, ok := c.diagnose(ctx); ok {
		r.Mistake = Mistake{Name: v.Name, Advice: v.Advice}
		if d, ok := v.Departure(smallest.text); ok {
			r.Mistake.When, r.Mistake.Right, r.Mistake.Wrong = d.When, d.Right, d.Wrong
		}
	}
}

func (c *checkRun) describe(r *Report, first, smallest trial) {
	r.Verdict, r.Detail = smallest.verdict, smallest.detail
	r.First, r.Smallest = first.export(), smallest.export()
	if r.Smallest.Name = first.name; smallest.text != first.text {
		r.Smallest.Name = "counterexample"
	}
	r.Steps = c.source.judging.Explain(smallest.text)
}

func (t trial) export() Trial {
	return Trial{Case{t.name, t.text, t.answer}, t.got}
}

// try runs the solution on an input, unless it has already finished on it.
func (c *checkRun) try(ctx context.Context, in input) trial {
	return c.runSolver(ctx, ctx, in)
}

// tryQuickly is try, but gives the verdict TLE to a run that takes much longer
// than the fastest. That is no proof of anything, but costs little.
func (c *checkRun) tryQuickly(ctx context.Context, in input) trial {
	deadline, cancel := context.WithTimeout(ctx, 100*time.Millisecond+5*c.fastest)
	defer cancel()
	return c.runSolver(ctx, deadline, in)
}

func (c *checkRun) runSolver(ctx, deadline context.Context, in input) trial {
	if t, ok := c.trials[in.text]; ok {
		return t
	}
	t := trial{input: in, verdict: Inconclusive}
	if c.stopped(ctx) {
		return t
	}
	start := time.Now()
	output, err := c.solver(deadline, in.text)
	elapsed := time.Since(start)
	t.got = excerpt(trim(output))

	failure, failed := errors.AsType[*Failure](err)
	switch {
	case c.stopped(ctx):
	case err != nil && deadline.Err() != nil:
		t.verdict = TLE
	case failed:
		t.verdict, t.detail = failure.Verdict, trim(failure.Detail)
	case err != nil:
		c.err = err
	case t.got == in.answer:
		t.verdict = AC
	default:
		t.verdict = WA
	}
	if !t.unfinished() {
		if len(c.trials) == 0 || elapsed < c.fastest {
			c.fastest = elapsed
		}
		c.trials[in.text] = t
	}
	return t
}

func (c *checkRun) stopped(ctx context.Context) bool {
	if c.err == nil {
		c.err = context.Cause(ctx)
	}
	return c.err != nil
}
