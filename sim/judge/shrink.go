package judge

import "context"

// What the search for a small failing input may spend, in runs.
const (
	maxLighter = 50  // on inputs that were to be tried anyway
	maxCuts    = 250 // on simpler forms of the failing one
	maxHangs   = 4   // of those, on ones that hang again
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
	for _, in := range c.lighter(t) {
		next := c.try(ctx, in)
		if next.unfinished() {
			return t
		}
		if next.verdict == t.verdict {
			t = next
			break
		}
	}
	return c.cutDown(t, maxCuts, func(in input) trial { return c.try(ctx, in) })
}

// cutDown simplifies t's input, at most rounds times, while its verdict stays.
func (c *checkRun) cutDown(t trial, rounds int, try func(input) trial) trial {
	budget := len(c.trials) + maxCuts
	for range rounds {
		before := t.text
		for in := range c.source.simpler(t.input) {
			next := try(in)
			if next.verdict == t.verdict {
				t = next
				break
			}
			if next.unfinished() || len(c.trials) >= budget {
				return t
			}
		}
		if t.text == before {
			break
		}
	}
	return t
}

// searchQuickly tries inputs lighter than that of an unfinished run. It returns
// the first trial that is not accepted, or slow itself if all are.
func (c *checkRun) searchQuickly(ctx context.Context, slow trial) trial {
	for _, in := range c.lighter(slow) {
		if t := c.tryQuickly(ctx, in); t.verdict != AC {
			return t
		}
	}
	return slow
}

// shrinkHang returns a small input that exceeds the time limit, or else slow.
// It waits out the whole limit only once, to confirm what the quick tries found.
func (c *checkRun) shrinkHang(ctx context.Context, slow, suspect trial) trial {
	const smallEnough = 100 // in work: not worth that wait
	if slow.work <= smallEnough {
		return slow
	}
	suspect = c.cutDown(suspect, maxHangs, func(in input) trial { return c.tryQuickly(ctx, in) })
	if suspect.text != slow.text {
		if t := c.try(ctx, suspect.input); t.verdict == TLE {
			return t
		}
	}
	return slow
}
