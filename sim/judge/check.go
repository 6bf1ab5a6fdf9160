package judge

import (
	"context"
	"slices"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/sim/internal/parallel"
)

// A checkRun is the state of one check of a solution.
type checkRun struct {
	source  source
	seed    int
	program Program
	inputs  []input // to be tried in turn
	fixed   []input // the samples and edge cases, the least work first

	trials  map[string]trial // every run that ended in time, by input
	hangs   map[string]trial // every run that did not
	fastest time.Duration    // of the trials, which is mostly the time to start one
	err     error            // what ended the check early; no run follows it
}

// run tries each input. At the first failure it shrinks the input and diagnoses
// the mistake.
func (c *checkRun) run(ctx context.Context) (*Report, error) {
	r := &Report{Problem: c.source.number, Verdict: AC}
	parallel.ReportProgress(ctx, 0, len(c.inputs))
	var last trial
	for last = range c.tryEach(ctx, slices.Values(c.inputs), fullLimit) {
		if last.verdict == CE {
			break
		}
		r.Cases = append(r.Cases, last.export().Case)
		if last.verdict != AC {
			break
		}
		parallel.ReportProgress(ctx, len(r.Cases), len(c.inputs))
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
	r.Verdict, r.Detail = smallest.verdict, smallest.detail
	r.First, r.Smallest = first.export(), smallest.export()
	if r.Smallest.Name = first.name; smallest.text != first.text {
		r.Smallest.Name = "counterexample"
	}

	var found finding
	switch {
	case smallest.verdict == Inconclusive:
	case c.isConstant(ctx, smallest):
		found = c.explainConstant(ctx, smallest)
	default:
		found = c.findStep(ctx, smallest, c.diagnose(ctx, smallest))
	}
	r.Step, r.explained, r.wordings = found.step, found.explained, map[i18n.Lang]wording{}
	for _, lang := range []i18n.Lang{i18n.English, i18n.Korean} {
		r.wordings[lang] = found.in(lang, c.source.judging.Explain(lang, smallest.text))
	}
}
