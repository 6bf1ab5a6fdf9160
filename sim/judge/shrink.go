package judge

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
)

// What the search for a small failing input may spend.
const (
	maxStarts = 3   // failing inputs to shrink, since shrinking one can get stuck
	maxRuns   = 600 // on their simpler forms
	maxHangs  = 24  // of those, on ones that hang again
	maxProofs = 4   // of those again, with the full time limit
	// costlyRun is how many runs one counts for that takes much memory, as an endless recursion does.
	costlyRun = 100
	// bytesOfRun is how much of a large input counts for another run.
	bytesOfRun = 10_000
	// fewNumbers is the size of an input that is not worth another start.
	fewNumbers = 12
)

// shrink returns a small input that earns the same verdict as t's. It starts from the
// lightest one that fails, then from t unless that is large, and then from the next lightest.
func (c *checkRun) shrink(ctx context.Context, t trial) trial {
	best, starts, runs := t, 0, maxRuns
	inputs := c.inputs()
	lightest := slices.IndexFunc(inputs, func(in input) bool { return in.random })
	canShrink := lightest >= 0 && len(c.tapeOf(inputs[lightest])) > 0
	for triedFirst := len(t.text) > bytesOfRun; starts < maxStarts && runs > 0; {
		start, ok := t, true
		if starts != 1 || triedFirst {
			start, ok = c.nextFailure(ctx, &inputs, t.verdict)
		}
		if triedFirst = triedFirst || start.text == t.text; !ok {
			break
		}
		cuts := []trial{best, start}
		if tape := c.tapeOf(start.input); len(tape) > 0 {
			cuts, starts = append(cuts, c.cutDown(ctx, start, tape, fullLimit, &runs)...), starts+1
		}
		best = slices.MinFunc(cuts, c.compareEffort)
		if !canShrink || starts > 0 && len(strings.Fields(best.text)) <= fewNumbers {
			break
		}
	}
	return best
}

// compareEffort orders inputs by how hard they are to follow by hand: by their work, their steps
// and how much of them is not 0, and then by their digits.
func (c *checkRun) compareEffort(a, b trial) int {
	effort := func(t trial) float64 {
		words, steps := 1, maxStoryCells
		for word := range strings.FieldsSeq(t.text) {
			if word != "0" {
				words++
			}
		}
		if t.work <= maxSmallWork && c.story(t.text) != nil {
			steps = len(c.story(t.text))
		}
		return float64(words) * float64(t.work) * float64(steps)
	}
	return cmp.Or(cmp.Compare(effort(a), effort(b)), cmp.Compare(a.text, b.text))
}

// nextFailure takes inputs off a list until one earns a verdict.
func (c *checkRun) nextFailure(ctx context.Context, inputs *[]input, verdict Verdict) (trial, bool) {
	for t := range c.tryEach(ctx, c.problem.solveEach(*inputs), fullLimit) {
		if *inputs = (*inputs)[1:]; t.verdict == verdict || t.unfinished() {
			return t, t.verdict == verdict
		}
	}
	return trial{}, false
}

// tapeOf returns choices from which the generator makes an input, or nil. For a sample,
// there is the chance that they are simply its numbers.
func (c *checkRun) tapeOf(in input) choice.Tape {
	if c.problem.Generate == nil {
		return nil
	}
	var sources []*choice.Source
	if known := c.problem.builtIn; known != nil && known.Choices != nil {
		sources = append(sources, choice.Follow(known.Choices(in.text)))
	} else if numbers := numbersOf(in.text); numbers != nil && (known != nil || !in.random) {
		sources = append(sources, choice.Follow(numbers))
	}
	if in.random {
		sources = append(sources, choice.Record(c.seed, in.number))
	}
	for _, source := range sources {
		if again := c.problem.generate(in.name, source); again.fault == nil && slices.Equal(strings.Fields(again.text), strings.Fields(in.text)) {
			return source.Tape()
		}
	}
	return nil
}

// numbersOf returns the whole numbers of a text, or nil if it has anything else.
func numbersOf(text string) (numbers []int) {
	for word := range strings.FieldsSeq(text) {
		n, err := strconv.Atoi(word)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// cutDown simplifies t's input while its verdict stays, and counts down the runs that it may
// spend. It returns t and each simpler trial.
func (c *checkRun) cutDown(ctx context.Context, t trial, tape choice.Tape, limit time.Duration, runs *int) []trial {
	cuts := []trial{t}
	var candidate input
	choice.Shrink(tape, choice.Search{
		Generate: func(source *choice.Source) {
			if candidate = c.problem.generate("a simpler form of "+t.name, source); candidate.fault != nil && !c.stopped(ctx) {
				c.err = candidate.fault
			}
		},
		Fails: func() bool {
			if candidate.work > max(2*cuts[len(cuts)-1].work, maxSmallWork) { // simpler choices, but a longer run
				return false
			}
			_, known := c.known(candidate, limit)
			next := c.try(ctx, c.problem.solve(candidate), limit)
			if !known && next.costly && limit == fullLimit {
				*runs -= costlyRun
			} else if !known {
				*runs -= 1 + len(candidate.text)/bytesOfRun
			}
			alike := next.verdict == t.verdict || next.overLimit() && t.overLimit()
			if alike {
				cuts = append(cuts, next)
			} else if next.unfinished() {
				*runs = 0
			}
			return alike
		},
		Spent: func() bool { return *runs <= 0 || c.stopped(ctx) || t.unfinished() && len(cuts) > maxHangs },
	})
	return cuts
}

// searchQuickly tries inputs lighter than that of an unfinished run. It returns
// the first trial that is not accepted, or slow itself if all are.
func (c *checkRun) searchQuickly(ctx context.Context, slow trial) trial {
	lighter := slices.DeleteFunc(c.inputs(), func(in input) bool { return in.work >= slow.work })
	for t := range c.tryEach(ctx, c.problem.solveEach(lighter), c.quickLimit()) {
		if t.verdict != AC {
			return t
		}
	}
	return slow
}

// shrinkHang returns a small input that exceeds the limit that slow did, or else slow. It
// cuts the suspect down under a short limit, and waits out the full one only to
// confirm the result.
func (c *checkRun) shrinkHang(ctx context.Context, slow, suspect trial) trial {
	if !suspect.overLimit() {
		suspect = slow
	}
	runs := maxRuns
	cuts := c.cutDown(ctx, suspect, c.tapeOf(suspect.input), c.quickLimit(), &runs)
	for _, cut := range slices.Backward(cuts[max(0, len(cuts)-maxProofs):]) {
		if t := c.try(ctx, cut.input, fullLimit); t.verdict == slow.verdict || t.verdict == MLE {
			return t
		}
	}
	return slow
}
