package judge

import (
	"context"
	"slices"
	"time"
)

// What the search for a small failing input may spend, in runs.
const (
	maxLighter = 50  // on inputs that were to be tried anyway
	maxCuts    = 250 // on simpler forms of the failing one
	maxHangs   = 24  // of those, on ones that hang again
	maxProofs  = 4   // of those again, with the full time limit
)

// lighter returns some inputs that are less work than t's, in rising order.
func (c *checkRun) lighter(t trial) []input {
	var light []input
	for _, in := range c.inputs {
		if in.work < t.work && len(light) < maxLighter {
			light = append(light, in)
		}
	}
	return byWork(light)
}

// shrink returns a small input that earns the same verdict as t's. Cutting an
// input down can get stuck, so it starts from the lightest known one that fails.
func (c *checkRun) shrink(ctx context.Context, t trial) trial {
	for next := range c.tryEach(ctx, slices.Values(c.lighter(t)), fullLimit) {
		if next.unfinished() {
			return t
		}
		if next.verdict == t.verdict {
			t = next
			break
		}
	}
	cuts := c.cutDown(ctx, t, maxCuts, fullLimit)
	return cuts[len(cuts)-1]
}

// cutDown simplifies t's input, at most rounds times, while its verdict stays. It
// returns t and each simpler trial.
func (c *checkRun) cutDown(ctx context.Context, t trial, rounds int, limit time.Duration) []trial {
	cuts, budget := []trial{t}, len(c.trials)+maxCuts
	for range rounds {
		before := t.text
		for next := range c.tryEach(ctx, c.source.simpler(t.input), limit) {
			if next.verdict == t.verdict {
				t, cuts = next, append(cuts, next)
				break
			}
			if next.unfinished() || len(c.trials) >= budget {
				return cuts
			}
		}
		if t.text == before {
			break
		}
	}
	return cuts
}

// searchQuickly tries inputs lighter than that of an unfinished run. It returns
// the first trial that is not accepted, or slow itself if all are.
func (c *checkRun) searchQuickly(ctx context.Context, slow trial) trial {
	for t := range c.tryEach(ctx, slices.Values(c.lighter(slow)), c.quickLimit()) {
		if t.verdict != AC {
			return t
		}
	}
	return slow
}

// shrinkHang returns a small input that exceeds the time limit, or else slow. It
// cuts the suspect down under a short limit, and waits out the full one only to
// confirm the result.
func (c *checkRun) shrinkHang(ctx context.Context, slow, suspect trial) trial {
	if suspect.verdict != TLE {
		suspect = slow
	}
	cuts := c.cutDown(ctx, suspect, maxHangs, c.quickLimit())
	for _, cut := range slices.Backward(cuts[max(0, len(cuts)-maxProofs):]) {
		if t := c.try(ctx, cut.input, fullLimit); t.verdict == TLE {
			return t
		}
	}
	return slow
}
