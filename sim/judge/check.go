package judge

import (
	"context"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A checkRun is the state of one check of a solution.
type checkRun struct {
	problem *source
	spec    *trace.Spec // or nil, if the problem has no steps
	seed    int
	program Program
	// makers give the inputs to be tried in turn. Each makes its input once, and may leave it unsolved.
	makers []func() input
	fixed  []input // the samples and edge cases, the least work first

	trials  map[string]trial // every run that ended in time, by input
	hangs   map[string]trial // every run that did not
	stories map[string]Steps // by input
	fastest time.Duration    // of the trials, which is mostly the time to start one
	err     error            // what ended the check early; no run follows it
}

// run tries each input. At the first failure it shrinks the input and diagnoses
// the mistake.
func (c *checkRun) run(ctx context.Context) (*Report, error) {
	r := &Report{Problem: c.problem.Name, Verdict: AC}
	var solving []func() input
	for _, maker := range c.makers {
		solving = append(solving, func() input { return c.problem.solve(maker()) })
	}
	parallel.ReportProgress(ctx, 0, len(c.makers))
	var last trial
	for last = range c.tryEach(ctx, withoutRepeats(c.problem.inTurn(solving)), fullLimit) {
		if last.verdict == CE {
			break
		}
		r.Cases = append(r.Cases, last.export().Case)
		if last.verdict != AC {
			break
		}
		parallel.ReportProgress(ctx, len(r.Cases), len(c.makers))
	}
	switch last.verdict {
	case AC:
		parallel.ReportProgress(ctx, len(c.makers), len(c.makers))
		c.requireVariety()
	case CE:
		r.Verdict, r.Detail = CE, last.detail
	default:
		if !c.stopped(ctx) {
			c.explain(ctx, r, last)
		}
	}
	if c.err != nil {
		return nil, c.err
	}
	return r, nil
}

// requireVariety ends the check if all its random inputs are one, since passing that shows nothing.
func (c *checkRun) requireVariety() {
	const enough = 20 // to be no chance
	texts, count := map[string]bool{}, 0
	for _, maker := range c.makers {
		if in := maker(); in.random {
			texts[in.text], count = true, count+1
		}
	}
	if count >= enough && len(texts) == 1 && texts[""] {
		c.err = validate.Errorf("the generator gave no input, so there is no verdict")
	} else if count >= enough && len(texts) == 1 {
		c.err = fault(c.makers[len(c.makers)-1](), "the generator gave the same input for every seed, so there is no verdict")
	}
}

// inputs returns all that were to be tried, the least work first. Some may be unsolved.
func (c *checkRun) inputs() []input {
	return byWork(slices.Collect(withoutRepeats(c.problem.inTurn(c.makers))))
}

// explain fills in the report of a failure.
func (c *checkRun) explain(ctx context.Context, r *Report, first trial) {
	if found, ok := c.findAccident(ctx, first); ok {
		r.Verdict, r.Detail, r.Difference, r.First, r.Smallest = first.verdict, first.detail, first.difference, first.export(), first.export()
		r.wordings = found.wordings(nil)
		return
	}
	smallest := first
	if first.unfinished() {
		// A wrong answer says more than a slow one, and may be its cause.
		if t := c.searchQuickly(ctx, first); t.wrong() {
			first = t
		} else if first.overLimit() {
			smallest = c.shrinkHang(ctx, first, t)
		}
	}
	if first.wrong() {
		smallest = c.shrink(ctx, first)
	}
	r.Verdict, r.Detail, r.Difference = smallest.verdict, smallest.detail, smallest.difference
	r.First, r.Smallest = first.export(), smallest.export()
	if smallest.text == first.text {
		r.Smallest.Name = first.name
	} else if c.problem.Generate != nil {
		r.Smallest.Name = counterexample
	}

	var found finding
	switch {
	case smallest.verdict == Inconclusive:
	case c.isConstant(ctx, smallest):
		found = c.explainConstant(ctx, smallest)
	default:
		found = c.findStep(ctx, smallest, c.diagnose(ctx, smallest))
	}
	r.Step, r.Story = found.step, c.story(smallest.text)
	r.explained, r.several = found.explained || c.problem.variants() == nil, c.problem.Accept != nil
	r.wordings = found.wordings(func(lang i18n.Lang) string {
		if known := c.problem.builtIn; known != nil {
			return known.Explain(lang, smallest.text)
		}
		return r.Story.tell(lang, c.problem.stepName())
	})
}

// counterexample is the name of an input that a check has shrunk.
const counterexample = "counterexample"
