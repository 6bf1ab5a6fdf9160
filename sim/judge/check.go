package judge

import (
	"context"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim/internal/progress"
)

// A checkRun is the state of one check of a solution.
type checkRun struct {
	source    source
	seed      int
	program   Program
	hasStderr bool    // false for a Solver, which cannot print grids
	inputs    []input // to be tried in turn
	fixed     []input // the samples and edge cases, the least work first

	trials  map[string]trial // every run that ended in time, by input
	hangs   map[string]trial // every run that did not
	fastest time.Duration    // of the trials, which is mostly the time to start one
	err     error            // what ended the check early; no run follows it
}

// run tries each input. At the first failure it shrinks the input and diagnoses
// the mistake.
func (c *checkRun) run(ctx context.Context) (*Report, error) {
	r := &Report{Problem: c.source.number, Verdict: AC}
	progress.Report(ctx, 0, len(c.inputs))
	var last trial
	for last = range c.tryEach(ctx, slices.Values(c.inputs), fullLimit) {
		if last.verdict == CE {
			break
		}
		r.Cases = append(r.Cases, last.export().Case)
		if last.verdict != AC {
			break
		}
		progress.Report(ctx, len(r.Cases), len(c.inputs))
	}
	switch last.verdict {
	case AC:
	case CE:
		r.Verdict, r.Detail = CE, last.detail
	default:
		c.explain(ctx, r, last)
	}
	if c.err != nil {
		return nil, c.err
	}
	return r, nil
}

// explain fills in the report of a failure.
func (c *checkRun) explain(ctx context.Context, r *Report, first trial) {
	smallest := first
	if first.unfinished() {
		// A wrong answer says more than a slow one, and may be its cause.
		if t := c.searchQuickly(ctx, first); t.wrong() {
			first = t
		} else if first.verdict == TLE {
			smallest = c.shrinkHang(ctx, first, t)
		}
	}
	if first.wrong() {
		smallest = c.shrink(ctx, first)
	}
	c.describe(r, first, smallest)
	if smallest.verdict == Inconclusive {
		return
	}
	if c.isConstant(ctx, smallest) {
		c.explainConstant(ctx, r, smallest)
		return
	}
	alike := c.diagnose(ctx, smallest)
	if alike != nil {
		r.Mistake = mistakeOn(alike[0], smallest.text)
	}
	c.findStep(ctx, r, smallest, alike)
}

func mistakeOn(v variant.Variant, input string) Mistake {
	d, _ := v.Departure(input)
	return Mistake{Name: string(v.Name), Advice: v.Advice.String(), When: d.When, Right: d.Right, Wrong: d.Wrong}
}

func (c *checkRun) describe(r *Report, first, smallest trial) {
	r.Verdict, r.Detail = smallest.verdict, smallest.detail
	r.First, r.Smallest = first.export(), smallest.export()
	if r.Smallest.Name = first.name; smallest.text != first.text {
		r.Smallest.Name = "counterexample"
	}
	r.Steps = c.source.judging.Explain(smallest.text)
}
