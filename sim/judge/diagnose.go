package judge

import (
	"context"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/sim/judge/internal/problem"
	"github.com/sharkbook-go/sharkbook/sim/judge/internal/variant"
)

const (
	// A mistake is named only if it foretells minEvidence failures exactly.
	// Random inputs are tried until it has foretold fullEvidence.
	minEvidence  = 3
	fullEvidence = 12
	// The first minDrawn random inputs are tried in any case, since an unknown
	// mistake may differ only now and then from a known one. Of the rest, up to
	// maxDrawn, only those are that would add evidence or settle a dispute.
	minDrawn = 120
	maxDrawn = 600
	// maxProbe bounds the work and the answer of an input tried for a diagnosis.
	maxProbe = 20_000
)

// diagnose returns the variant that behaves as the solution does on every input
// tried, after trying the inputs that are most likely to show a difference.
func (h *hearing) diagnose(ctx context.Context) (variant.Variant, bool) {
	suspects := slices.Clone(h.problem.Variants)
	for _, t := range h.trials {
		suspects = narrow(suspects, t)
	}
	// Every other mistake shows on an edge case, so these also rule out a
	// solution that makes two.
	inputs := slices.Concat(h.problem.Edges(), h.problem.Samples())
	for i := range minDrawn {
		inputs = append(inputs, h.problem.Random(h.seed, i))
	}
	for _, in := range inputs {
		if len(suspects) > 0 && affordable(in, suspects) {
			suspects = narrow(suspects, h.try(ctx, in))
		}
	}
	suspects = h.press(ctx, suspects)
	if len(suspects) == 0 || disputed(suspects) || h.evidence(suspects[0]) < minEvidence {
		return variant.Variant{}, false
	}
	return suspects[0], true
}

// press tries further random inputs, for as long as the suspects' case is open.
func (h *hearing) press(ctx context.Context, suspects []variant.Variant) []variant.Variant {
	wanted := func() bool { return len(suspects) > 0 && h.evidence(suspects[0]) < fullEvidence }
	weak := wanted()
	for i := minDrawn; i < maxDrawn && (weak || disputed(suspects)); i++ {
		in := h.problem.Random(h.seed, i)
		if affordable(in, suspects) && (weak && errs(suspects[0], in) || splits(in, suspects)) {
			suspects = narrow(suspects, h.try(ctx, in))
			weak = wanted()
		}
	}
	return suspects
}

// narrow drops the suspects that would not have behaved as in a trial. No
// variant hangs, so an unfinished trial drops them all.
func narrow(suspects []variant.Variant, t trial) []variant.Variant {
	return slices.DeleteFunc(suspects, func(v variant.Variant) bool {
		switch answer := v.Answer(t.Text); answer {
		case variant.Unknown:
			return false
		case variant.Crash:
			return t.verdict != RE
		default:
			return t.verdict == RE || t.unfinished() || t.got != strconv.Itoa(answer)
		}
	})
}

// evidence counts the failures that a suspect has foretold.
func (h *hearing) evidence(v variant.Variant) (n int) {
	for _, t := range h.trials {
		if t.wrong() && errs(v, t.Input) {
			n++
		}
	}
	return n
}

func errs(v variant.Variant, in problem.Input) bool {
	answer := v.Answer(in.Text)
	return answer != variant.Unknown && strconv.Itoa(answer) != in.Answer
}

// affordable reports whether a solution that keeps a record for each fish would
// be quick on an input, under the likeliest mistake too.
func affordable(in problem.Input, suspects []variant.Variant) bool {
	answer := suspects[0].Answer(in.Text)
	return in.Work <= maxProbe && answer != variant.Unknown && answer <= maxProbe
}

// disputed reports whether the suspects make more than one mistake between them.
func disputed(suspects []variant.Variant) bool {
	return slices.ContainsFunc(suspects, func(v variant.Variant) bool { return v.Name != suspects[0].Name })
}

// splits reports whether an input tells the first suspect's mistake from another.
func splits(in problem.Input, suspects []variant.Variant) bool {
	first := suspects[0].Answer(in.Text)
	return slices.ContainsFunc(suspects, func(v variant.Variant) bool {
		return v.Name != suspects[0].Name && v.Answer(in.Text) != first
	})
}
