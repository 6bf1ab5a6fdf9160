package judge

import (
	"context"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
)

const (
	// A mistake is named only if it predicts minEvidence failures exactly.
	// Random inputs are tried until it has predicted fullEvidence.
	minEvidence  = 3
	fullEvidence = 12
	// The first minDrawn random inputs are tried in any case, since an unknown
	// mistake may differ only now and then from a known one. Of the rest, up to
	// maxDrawn, only those are that would add evidence or tell two mistakes apart.
	minDrawn = 120
	maxDrawn = 600
	// maxHangProbes is how many predicted hangs are waited for, each under a short limit.
	maxHangProbes = 6
	// probeBatch is how many inputs are chosen at a time, to be run side by side.
	probeBatch = 16
	// maxProbe bounds the work and the answer of an input tried for a diagnosis.
	maxProbe = 20_000
)

// diagnose returns the variants that behave as the solution does on every input
// tried, after trying the inputs that are most likely to show a difference. It
// returns none unless they make one mistake, and have predicted enough failures.
func (c *checkRun) diagnose(ctx context.Context, smallest trial) []variant.Variant {
	suspects := consistent(c.problem.variants(), smallest)
	for _, t := range c.trials {
		suspects = consistent(suspects, t)
	}
	if len(suspects) == 0 {
		return nil
	}
	// Every other mistake shows on an edge case, so these also rule out a
	// solution that makes two.
	inputs := slices.Clone(c.fixed)
	for i := range minDrawn {
		inputs = append(inputs, c.problem.solve(c.problem.random(c.seed, i)))
	}
	for batch := range slices.Chunk(inputs, probeBatch) {
		suspects = c.probe(ctx, batch, suspects)
	}
	suspects = c.gatherEvidence(ctx, suspects)
	if len(suspects) == 0 || ambiguous(suspects) || c.evidence(suspects[0]) < minEvidence {
		return nil
	}
	return suspects
}

// probe tries those of the inputs that are affordable, and returns the suspects
// that are left.
func (c *checkRun) probe(ctx context.Context, inputs []input, suspects []variant.Variant) []variant.Variant {
	var ending []input
	for _, in := range inputs {
		switch {
		case len(suspects) == 0:
			return nil
		case !affordable(in, suspects):
		case suspects[0].Answer(in.text) != variant.Hang:
			ending = append(ending, in)
		case c.evidence(suspects[0]) < maxHangProbes || separates(in, suspects):
			suspects = consistent(suspects, c.try(ctx, in, c.quickLimit()))
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	again := false
	for t := range c.tryEach(ctx, slices.Values(ending), fullLimit) {
		// What the next suspect finds affordable may differ.
		first := suspects[0]
		if suspects = consistent(suspects, t); !predicts(first, t) {
			again = true
			break
		}
	}
	if again {
		return c.probe(ctx, ending, suspects)
	}
	return suspects
}

// gatherEvidence tries further random inputs, while the first suspect has too
// little evidence or another mistake still fits.
func (c *checkRun) gatherEvidence(ctx context.Context, suspects []variant.Variant) []variant.Variant {
	wanted := func() bool { return len(suspects) > 0 && c.evidence(suspects[0]) < fullEvidence }
	weak := wanted()
	for i := minDrawn; i < maxDrawn && (weak || ambiguous(suspects)); i++ {
		in := c.problem.solve(c.problem.random(c.seed, i))
		if affordable(in, suspects) && (weak && getsWrong(suspects[0], in) || separates(in, suspects)) {
			suspects = c.probe(ctx, []input{in}, suspects)
			weak = wanted()
		}
	}
	return suspects
}

// consistent drops the suspects that would not have behaved as in a trial.
func consistent(suspects []variant.Variant, t trial) []variant.Variant {
	return slices.DeleteFunc(suspects, func(v variant.Variant) bool { return !predicts(v, t) })
}

func predicts(v variant.Variant, t trial) bool {
	switch answer := v.Answer(t.text); answer {
	case variant.Unknown:
		return true
	case variant.Crash:
		return t.verdict == RE
	case variant.Hang:
		return t.overLimit()
	default:
		return t.verdict != RE && !t.unfinished() && t.got == strconv.Itoa(answer)
	}
}

// evidence counts the failures that a suspect has predicted.
func (c *checkRun) evidence(v variant.Variant) (n int) {
	for _, t := range c.trials {
		if t.wrong() && getsWrong(v, t.input) {
			n++
		}
	}
	for _, t := range c.hangs {
		if v.Answer(t.text) == variant.Hang {
			n++
		}
	}
	return n
}

func getsWrong(v variant.Variant, in input) bool {
	answer := v.Answer(in.text)
	return answer != variant.Unknown && strconv.Itoa(answer) != in.answer
}

// affordable reports whether a solution that keeps a record for each fish would
// be quick on an input, under the likeliest mistake too.
func affordable(in input, suspects []variant.Variant) bool {
	answer := suspects[0].Answer(in.text)
	return in.work <= maxProbe && answer != variant.Unknown && answer <= maxProbe
}

// ambiguous reports whether the suspects make more than one mistake between them.
func ambiguous(suspects []variant.Variant) bool {
	return slices.ContainsFunc(suspects, func(v variant.Variant) bool { return v.Name != suspects[0].Name })
}

// separates reports whether an input tells the first suspect's mistake from another.
func separates(in input, suspects []variant.Variant) bool {
	first := suspects[0].Answer(in.text)
	return slices.ContainsFunc(suspects, func(v variant.Variant) bool {
		return v.Name != suspects[0].Name && v.Answer(in.text) != first
	})
}
