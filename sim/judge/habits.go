package judge

import (
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/sim"
)

// habits are how a solution prints, learnt from its runs on many inputs. One run
// cannot tell: a wrong step and a grid of something else look alike.
type habits struct {
	// firstSteps holds the step that the first frame shows: 0 for the start, or 1.
	// It holds both if the runs do not tell.
	firstSteps  []int
	repeatsLast bool // it prints the last state once more
	skipsFrames bool // it stops printing before the end, as one that prints before each step does
	// printsAll says that a step that is missing was not made: some runs show their last step, or lack more
	// than the habit of printing early explains. It is unset for a built-in problem, whose accepted runs skip none.
	printsAll bool
}

// learnHabits returns the habits that the runs show, or else why the print cannot
// be trusted to show the state.
func learnHabits(spec *trace.Spec, runs []printedRun) (h habits, doubt passage) {
	accepted := slices.DeleteFunc(slices.Clone(runs), func(p printedRun) bool { return p.verdict != AC })
	if first, ok := provenReading(runs); ok {
		h.firstSteps = []int{first}
		h.repeatsLast = slices.ContainsFunc(accepted, func(p printedRun) bool { return p.repeatsLast(first) })
	}
	switch proven := h.firstSteps != nil; {
	case !proven && slices.ContainsFunc(runs, provesIfMirrored):
		return h, wrapped("The print is not understood: its grids are mirror images of the board. Print row by row, from the top.")
	case !proven && !slices.ContainsFunc(runs, printedRun.printsAndAnswers):
		return h, wrapped("No run that prints a grid comes to an answer, so the print points to no step.")
	case !proven && !plausible(spec, runs):
		return h, wrapped("The print is not understood: its grids do not look like the state after each step, on any input.")
	case !proven && spec.Plausible == nil && !slices.ContainsFunc(runs, printedRun.printsStart):
		h.firstSteps = []int{1}
	case !proven:
		h.firstSteps = openReadings(runs)
	}
	if outOfStep(accepted, h.firstSteps[0]) && (spec.Plausible != nil || !mostStartRight(runs, h.firstSteps[0])) {
		return h, wrapped("The print is not understood: it does not have one grid for each step, even where the answer is right.")
	}
	h.printsAll = spec.Plausible == nil && (slices.ContainsFunc(runs, printedRun.printsLastStep) ||
		slices.ContainsFunc(accepted, func(p printedRun) bool { return p.Frames != nil && h.firstSteps[0]+len(p.Frames) < p.steps() }))
	h.skipsFrames = !h.printsAll && slices.ContainsFunc(accepted, func(p printedRun) bool { return p.stopsEarly(h.firstSteps[0]) })
	return h, nil
}

// outOfStep reports whether accepted runs print too many frames or too few, and
// not just at the end: one for each second, say, or only when the shark has eaten.
// One such run may be a wrong one that came to the right answer by chance.
func outOfStep(accepted []printedRun, first int) bool {
	count := 0
	for _, p := range accepted {
		want := p.steps() + 1 - first
		if surplus := len(p.Frames) - want; (surplus < 0 || surplus > 1) && p.matched(first) < min(len(p.Frames), want) {
			count++
		}
	}
	return count > 1
}

// mostStartRight reports whether most runs print their first steps rightly. In a problem that
// is not built in, that outweighs outOfStep: a wrong search often skips only branches that do not matter.
func mostStartRight(runs []printedRun, first int) bool {
	const steps = 2
	right, wrong := 0, 0
	for _, p := range runs {
		if p.steps() >= steps && first+p.matched(first) > steps {
			right++
		} else if p.steps() >= steps {
			wrong++
		}
	}
	return right > wrong
}

// printsStart reports whether the first frame is the start, where that differs from the first step.
func (p printedRun) printsStart() bool { return p.matched(0) > 0 && p.matched(1) == 0 }

// printsLastStep reports whether the print ends with the state that the last of several steps brings about.
func (p printedRun) printsLastStep() bool {
	last := p.steps()
	return last >= 2 && p.Frames != nil && p.right[last].Matches(p.Frames[len(p.Frames)-1].Grid) && !p.right[last].Matches(p.right[last-1].Grid)
}

// stopsEarly reports whether the print of an accepted run lacks a step that the
// solution must have made, to come to its answer.
func (p printedRun) stopsEarly(first int) bool {
	last := max(first+len(p.Frames)-1, 0)
	return last < p.steps() && p.matched(first) == len(p.Frames) && p.right[last].Answer != p.right[p.steps()].Answer
}

// provenReading returns the first step that the most runs prove, or of equals the one proved
// first. One run may mislead: if its first step does nothing, its print seems to have the start.
func provenReading(runs []printedRun) (first int, ok bool) {
	var proofs [2]int
	for _, p := range runs {
		if reading, proved := p.proves(); proved {
			if proofs[reading]++; proofs[reading] > proofs[1-reading] {
				first, ok = reading, true
			}
		}
	}
	return first, ok
}

// proves reports whether the print is right through several steps that change the
// state, which no other grid would be by chance. It may lack or repeat the last frame.
func (p printedRun) proves() (first int, ok bool) {
	for first := range 2 {
		n := p.matched(first)
		last := first + n - 1
		if whole := n == len(p.Frames) || p.repeatsLast(first); whole && last >= 2 && last >= p.steps()-1 && p.changesUpTo(last) {
			return first, true
		}
	}
	return 0, false
}

// repeatsLast reports whether the print is right, but for a second copy of its last frame.
func (p printedRun) repeatsLast(first int) bool {
	n := p.matched(first)
	return first+n > p.steps() && n == len(p.Frames)-1 && p.endsWithRepeat()
}

// changesUpTo reports whether every step up to last changes the right state.
func (p printedRun) changesUpTo(last int) bool {
	for step := 1; step <= last; step++ {
		if slices.EqualFunc(p.right[step].Grid, p.right[step-1].Grid, slices.Equal) {
			return false
		}
	}
	return true
}

// provesIfMirrored is proves for a print with rows and columns swapped, or upside down.
func provesIfMirrored(p printedRun) bool {
	transposed := func(g trace.Grid) trace.Grid {
		return trace.NewGrid(len(g), func(at sim.Pos) int { return g[at.Col-1][at.Row-1] })
	}
	upsideDown := func(g trace.Grid) trace.Grid {
		return trace.NewGrid(len(g), func(at sim.Pos) int { return g[len(g)-at.Row][at.Col-1] })
	}
	if start := p.right[0].Grid; len(start) != len(start[0]) {
		return false
	}
	return slices.ContainsFunc([]func(trace.Grid) trace.Grid{transposed, upsideDown}, func(mirror func(trace.Grid) trace.Grid) bool {
		mirrored := p
		mirrored.Frames = nil
		for _, f := range p.Frames {
			mirrored.Frames = append(mirrored.Frames, trace.Frame{Grid: mirror(f.Grid)})
		}
		_, ok := mirrored.proves()
		return ok
	})
}

func (p printedRun) printsAndAnswers() bool {
	return p.answered() && p.Frames != nil
}

// plausible reports whether every run that gave an answer printed what could be its states.
// If the problem cannot tell, one right frame is taken to show that, or first frames that mostly
// hold the right values in other places.
func plausible(spec *trace.Spec, runs []printedRun) bool {
	if spec.Plausible == nil {
		return slices.ContainsFunc(runs, func(p printedRun) bool { return p.matched(0)+p.matched(1) > 0 }) || mostRearrangeFirstStep(runs)
	}
	for _, p := range runs {
		answer, ok := p.number()
		if !ok {
			continue
		}
		var grids []trace.Grid
		for _, f := range p.Frames {
			grids = append(grids, f.Grid)
		}
		severalPerStep := p.verdict == AC && p.steps() >= 3 && len(grids) >= 2*p.steps()
		if severalPerStep || !spec.Plausible(p.right, grids, answer) {
			return false
		}
	}
	return true
}

func mostRearrangeFirstStep(runs []printedRun) bool {
	values := func(g trace.Grid) []int { return slices.Sorted(slices.Values(slices.Concat(g...))) }
	count := 0
	for _, p := range runs {
		if p.Frames != nil && p.steps() > 0 && slices.Equal(values(p.Frames[0].Grid), values(p.right[1].Grid)) &&
			!slices.Equal(values(p.right[0].Grid), values(p.right[1].Grid)) { // or it may be the start, mirrored
			count++
		}
	}
	return 2*count > len(runs)
}

// openReadings returns the readings that the runs leave open. A reading that
// fits clearly more of them wins. Failing that, the number of frames decides.
func openReadings(runs []printedRun) []int {
	var fitsBetter, countFits [2]int
	printing, finished := 0, 0
	for _, p := range runs {
		if p.Frames != nil {
			printing++
		}
		answered := p.answered()
		if answered {
			finished++
		}
		for first := range 2 {
			if p.matched(first) > p.matched(1-first) {
				fitsBetter[first]++
			}
			if answered && first+len(p.Frames)-1 == p.steps() {
				countFits[first]++
			}
		}
	}
	for first := range 2 {
		if 3*fitsBetter[first] >= printing && fitsBetter[first] > 4*fitsBetter[1-first] {
			return []int{first}
		}
	}
	if first := slices.Index(countFits[:], finished); first >= 0 {
		return []int{first}
	}
	return []int{1, 0}
}
