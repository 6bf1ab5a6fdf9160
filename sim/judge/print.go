package judge

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
)

// A printedRun is a trial with the frames that it printed, and the right states.
type printedRun struct {
	trial
	trace.Print
	right []trace.State // the start, and the state after each step
}

func (c *checkRun) readPrint(t trial) printedRun {
	right := c.source.judging.Trace.States(t.text)
	return printedRun{t, trace.Parse(t.stderr, len(right[0].Grid), len(right[0].Grid[0])), right}
}

func (p printedRun) steps() int { return len(p.right) - 1 }

// matched counts the leading frames that are right, if the first shows step first.
func (p printedRun) matched(first int) int {
	for i, f := range p.Frames {
		if first+i > p.steps() || p.right[first+i].Differences(f.Grid) != nil {
			return i
		}
	}
	return len(p.Frames)
}

// endsWithRepeat reports whether the last frame is the same as the one before it.
func (p printedRun) endsWithRepeat() bool {
	n := len(p.Frames)
	return n >= 2 && slices.EqualFunc(p.Frames[n-1].Grid, p.Frames[n-2].Grid, slices.Equal)
}

// firstWrong returns the first step whose frame is wrong, missing or extra, if the
// first frame shows step first.
func (p printedRun) firstWrong(first int) (step int, ok bool) {
	n := p.matched(first)
	return first + n, n < len(p.Frames) || first+n <= p.steps()
}

// comparePrint compares the frames of t with the right run. Its finding is empty
// if the solution prints no grid, and has no panes if the print is not understood.
func (c *checkRun) comparePrint(ctx context.Context, t trial) finding {
	spec := c.source.judging.Trace
	if spec == nil || !c.hasStderr {
		return finding{}
	}
	p := c.readPrint(t)
	others := c.otherPrints(ctx, p)
	all := append(others, p)
	if !slices.ContainsFunc(all, func(p printedRun) bool { return p.Frames != nil }) {
		return finding{text: whyNoFrames(p)}
	}
	h, doubt := learnHabits(spec, all)
	switch {
	case doubt != "":
		return finding{text: wrap(doubt)}
	case p.Garbled:
		return finding{text: whyNoFrames(p)}
	}
	if h.repeatsLast && p.endsWithRepeat() {
		p.Frames = p.Frames[:len(p.Frames)-1]
	}

	first := h.firstSteps[0]
	step, wrong := p.firstWrong(first)
	for _, other := range h.firstSteps[1:] {
		if otherStep, otherWrong := p.firstWrong(other); otherStep != step || otherWrong != wrong {
			return finding{text: wrap(i18n.Text("The print does not tell whether its first frame is the start, so no step is blamed."))}
		}
	}
	if missing := wrong && step-first == len(p.Frames); missing && (h.skipsFrames || mayHaveLostFrames(p, others)) {
		return finding{text: wrap(i18n.Text("The frames that it printed are right, but the rest may have been lost or left out, so no step is blamed."))}
	}
	found := finding{panes: p.panes(spec, first), allRight: !wrong}
	switch {
	case wrong:
		found.panes[step-first].FirstWrong = true
		found.step, found.text = strconv.Itoa(step), p.describeStep(spec, first, step)
	case t.verdict == WA:
		found.text = wrap(i18n.Text("Every frame that it prints is right, so look at how the answer is counted and printed."))
	default:
		found.text = wrap(i18n.Text("Every frame that it prints is right, so look at what it does after the last step."))
	}
	return found
}

// otherPrints returns the prints of the small samples and edge cases, or nil if the
// solution prints no grids.
func (c *checkRun) otherPrints(ctx context.Context, p printedRun) (all []printedRun) {
	const maxWork, maxUnfinished = 3000, 3
	small := slices.DeleteFunc(slices.Clone(c.fixed), func(in input) bool { return in.work > maxWork || in.text == p.text })
	if p.Frames == nil && !c.printsGrids(ctx, small) {
		return nil
	}
	unfinished := 0
	for t := range c.tryEach(ctx, slices.Values(small), c.quickLimit()) {
		all = append(all, c.readPrint(t))
		if t.unfinished() {
			if unfinished++; unfinished == maxUnfinished {
				break
			}
		}
	}
	return all
}

// printsGrids reports whether the solution shows a grid on any of the inputs that it
// has run on. It first runs one with several steps, in case it skips the only step of others.
func (c *checkRun) printsGrids(ctx context.Context, inputs []input) bool {
	if i := slices.IndexFunc(inputs, func(in input) bool { return len(c.source.judging.Trace.States(in.text)) > 3 }); i >= 0 {
		c.try(ctx, inputs[i], c.quickLimit())
	}
	return slices.ContainsFunc(inputs, func(in input) bool {
		t := c.trials[in.text]
		return t.stderr != "" && c.readPrint(t).Frames != nil
	})
}

// mayHaveLostFrames reports whether a run that did not end normally may have
// reached steps that its print does not show.
func mayHaveLostFrames(p printedRun, others []printedRun) bool {
	const instantWork = 2000 // no solution is merely slow on so little
	endedNormally := func(p printedRun) bool { return p.verdict != RE && !p.unfinished() && p.detail == "" }
	switch {
	case p.stderrCut:
		return true
	case endedNormally(p):
		return false
	case p.verdict != RE && p.work > instantWork:
		return true
	}
	// A program that buffers its print shows nothing when it is cut short.
	return p.Frames == nil && !slices.ContainsFunc(others, func(o printedRun) bool { return !endedNormally(o) && o.Frames != nil })
}

// whyNoFrames says what is wrong with the shape of a print, or "" if it has no grid at all.
func whyNoFrames(p printedRun) string {
	switch {
	case p.OddRows > 0:
		return wrap(i18n.Sprintf("The print is not understood: it has a block of %d rows of %d numbers, where a frame has %d rows of %d.",
			p.OddRows, p.OddCols, len(p.right[0].Grid), len(p.right[0].Grid[0])))
	case p.verdict == WA && strings.TrimSpace(p.stderr) != "":
		return wrap(i18n.Sprintf("The print is not understood: standard error has no block of %d rows of %d numbers with spaces between them.",
			len(p.right[0].Grid), len(p.right[0].Grid[0])))
	}
	return ""
}
