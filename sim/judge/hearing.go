package judge

import (
	"context"
	"errors"
	"time"

	"github.com/sharkbook-go/sharkbook/sim/internal/progress"
	"github.com/sharkbook-go/sharkbook/sim/judge/internal/problem"
)

// A hearing is one check under way.
type hearing struct {
	problem problem.Problem
	seed    int
	solver  Solver
	inputs  []problem.Input

	trials  map[string]trial // every run that ended in time, by input
	fastest time.Duration    // of those runs, which is mostly the time to start one
	err     error            // what ended the check early; no run follows it
}

// A trial is one run of the solution.
type trial struct {
	problem.Input
	verdict     Verdict
	got, detail string
}

// unfinished reports whether the run was given up, and so says nothing of what
// the solution would answer.
func (t trial) unfinished() bool { return t.verdict == TLE || t.verdict == Inconclusive }

func (t trial) wrong() bool { return t.verdict == WA || t.verdict == RE }

// hold tries the inputs until one fails, and then looks into that failure.
func (h *hearing) hold(ctx context.Context) (*Report, error) {
	r := &Report{Problem: h.problem.Number, Verdict: AC}
	for i, in := range h.inputs {
		t := h.try(ctx, in)
		if t.verdict == CE {
			r.Verdict, r.Detail = CE, t.detail
			break
		}
		r.Cases = append(r.Cases, t.export().Case)
		if t.verdict != AC {
			h.explain(ctx, r, t)
			break
		}
		progress.Report(ctx, i+1, len(h.inputs))
	}
	if h.err != nil {
		return nil, h.err
	}
	return r, nil
}

// explain fills in the report of a failure.
func (h *hearing) explain(ctx context.Context, r *Report, first trial) {
	if first.unfinished() {
		// A wrong answer says more than a slow one, and may be its cause.
		if t := h.searchHastily(ctx, first); t.wrong() {
			first = t
		} else if first.verdict == TLE {
			h.describe(r, first, h.shrinkHang(ctx, first, t))
			return
		}
	}
	if !first.wrong() {
		h.describe(r, first, first)
		return
	}
	smallest := h.shrink(ctx, first)
	h.describe(r, first, smallest)
	if v, ok := h.diagnose(ctx); ok {
		r.Mistake = Mistake{Name: v.Name, Advice: v.Advice}
		if d, ok := v.Departure(smallest.Text); ok {
			r.Mistake.When, r.Mistake.Right, r.Mistake.Wrong = d.When, d.Right, d.Wrong
		}
	}
}

func (h *hearing) describe(r *Report, first, smallest trial) {
	r.Verdict, r.Detail = smallest.verdict, smallest.detail
	r.First, r.Smallest = first.export(), smallest.export()
	if r.Smallest.Name = first.Name; smallest.Text != first.Text {
		r.Smallest.Name = "counterexample"
	}
	r.Steps = h.problem.Steps(smallest.Text)
}

func (t trial) export() Trial {
	return Trial{Case{t.Name, t.Text, t.Answer}, t.got}
}

// try runs the solution on an input, unless it has already finished on it.
func (h *hearing) try(ctx context.Context, in problem.Input) trial {
	return h.run(ctx, ctx, in)
}

// tryHastily is try, but gives the verdict TLE to a run that takes much longer
// than the fastest. That is no proof of anything, but costs little.
func (h *hearing) tryHastily(ctx context.Context, in problem.Input) trial {
	patience, cancel := context.WithTimeout(ctx, 100*time.Millisecond+5*h.fastest)
	defer cancel()
	return h.run(ctx, patience, in)
}

func (h *hearing) run(ctx, patience context.Context, in problem.Input) trial {
	if t, ok := h.trials[in.Text]; ok {
		return t
	}
	t := trial{Input: in, verdict: Inconclusive}
	if h.stopped(ctx) {
		return t
	}
	start := time.Now()
	output, err := h.solver(patience, in.Text)
	elapsed := time.Since(start)
	t.got = excerpt(trim(output))

	failure, failed := errors.AsType[*Failure](err)
	switch {
	case h.stopped(ctx):
	case err != nil && patience.Err() != nil:
		t.verdict = TLE
	case failed:
		t.verdict, t.detail = failure.Verdict, trim(failure.Detail)
	case err != nil:
		h.err = err
	case t.got == in.Answer:
		t.verdict = AC
	default:
		t.verdict = WA
	}
	if !t.unfinished() {
		if len(h.trials) == 0 || elapsed < h.fastest {
			h.fastest = elapsed
		}
		h.trials[in.Text] = t
	}
	return t
}

func (h *hearing) stopped(ctx context.Context) bool {
	if h.err == nil {
		h.err = context.Cause(ctx)
	}
	return h.err != nil
}
