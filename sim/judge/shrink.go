package judge

import (
	"context"

	"github.com/sharkbook-go/sharkbook/sim/judge/internal/problem"
)

// What the search for a small failing input may spend, in runs.
const (
	maxLighter = 50  // on inputs that were to be tried anyway
	maxCuts    = 250 // on simpler forms of the failing one
	maxHangs   = 4   // of those, on ones that hang again
)

// lighter returns some inputs that are less work than t's, in rising order.
func (h *hearing) lighter(t trial) []problem.Input {
	var light []problem.Input
	for _, in := range h.inputs {
		if in.Work < t.Work && len(light) < maxLighter {
			light = append(light, in)
		}
	}
	return problem.ByWork(light)
}

// shrink returns a small input that earns the same verdict as t's. Cutting an
// input down can get stuck, so it starts from the lightest known one that fails.
func (h *hearing) shrink(ctx context.Context, t trial) trial {
	for _, in := range h.lighter(t) {
		next := h.try(ctx, in)
		if next.unfinished() {
			return t
		}
		if next.verdict == t.verdict {
			t = next
			break
		}
	}
	return h.cutDown(t, maxCuts, func(in problem.Input) trial { return h.try(ctx, in) })
}

// cutDown simplifies t's input, at most rounds times, while its verdict stays.
func (h *hearing) cutDown(t trial, rounds int, try func(problem.Input) trial) trial {
	budget := len(h.trials) + maxCuts
	for range rounds {
		before := t.Text
		for in := range h.problem.Simpler(t.Input) {
			next := try(in)
			if next.verdict == t.verdict {
				t = next
				break
			}
			if next.unfinished() || len(h.trials) >= budget {
				return t
			}
		}
		if t.Text == before {
			break
		}
	}
	return t
}

// searchHastily tries inputs lighter than that of an unfinished run. It returns
// the first trial that is not accepted, or slow itself if all are.
func (h *hearing) searchHastily(ctx context.Context, slow trial) trial {
	for _, in := range h.lighter(slow) {
		if t := h.tryHastily(ctx, in); t.verdict != AC {
			return t
		}
	}
	return slow
}

// shrinkHang returns a small input that exceeds the time limit, or else slow.
// It waits out the whole limit only once, to confirm what haste has found.
func (h *hearing) shrinkHang(ctx context.Context, slow, suspect trial) trial {
	const smallEnough = 100 // in work: not worth that wait
	if slow.Work <= smallEnough {
		return slow
	}
	suspect = h.cutDown(suspect, maxHangs, func(in problem.Input) trial { return h.tryHastily(ctx, in) })
	if suspect.Text != slow.Text {
		if t := h.try(ctx, suspect.Input); t.verdict == TLE {
			return t
		}
	}
	return slow
}
