package judge

// This file compares a solution's print with the reference's, for a problem with no story.
// Neither has a known shape, and their grids are paired by their order.

import (
	"context"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
)

// readTraces returns a run whose right states are the reference's grids, from step 1.
func (c *checkRun) readTraces(t trial) printedRun {
	symbols := new(trace.Symbols)
	p := printedRun{trial: t, cellText: symbols.Text, right: make([]trace.State, 1)}
	if p.Frames = symbols.Frames(t.stderr); p.Frames == nil || c.err != nil {
		return p
	}
	var printed string
	c.err = c.problem.call("the reference", &t.input, func() { printed = c.problem.Trace(t.text) })
	for _, f := range symbols.Frames(printed) {
		p.right = append(p.right, trace.State{Grid: f.Grid})
	}
	return p
}

// An alignment says how many grids, such as the start, only one of the programs prints first.
type alignment struct{ solution, reference int }

// align returns the run without the solution's extra grids, and the step of its first.
func (a alignment) align(p printedRun) (aligned printedRun, first int) {
	p.Frames = p.Frames[min(a.solution, len(p.Frames)):]
	return p, 1 + a.reference
}

// compareTraces finds the first grid of t's print that is not the reference's. Its finding is
// empty unless both print some.
func (c *checkRun) compareTraces(ctx context.Context, t trial) finding {
	p := c.readTraces(t)
	if p.steps() == 0 {
		return finding{}
	}
	a, ok := c.learnAlignment(ctx)
	if !ok {
		return finding{text: wrapped("Both programs print grids, but not the same ones, even where their answers agree. So the prints point to no step.")}
	}
	p, first := a.align(p)
	step, wrong := p.firstWrong(first)
	if wrong && step-first == len(p.Frames) && (t.stderrCut || t.unfinished()) {
		return finding{text: wrapped("The frames that it printed are right, but the rest may have been lost or left out, so they point to no step.")}
	}
	return p.findingAt(&trace.Spec{StepName: "grid %d"}, first, step, wrong)
}

// learnAlignment returns the alignment under which most accepted runs print what the reference does.
func (c *checkRun) learnAlignment(ctx context.Context) (best alignment, ok bool) {
	const enough = 8
	var accepted []printedRun
	for t := range c.tryEach(ctx, c.problem.solveEach(c.smallInputs()), c.quickLimit()) {
		if t.unfinished() || len(accepted) == enough {
			break
		}
		if t.verdict == AC && !t.stderrCut {
			if p := c.readTraces(t); p.steps() > 0 {
				accepted = append(accepted, p)
			}
		}
	}
	most := 0
	for _, a := range []alignment{{}, {solution: 1}, {reference: 1}} {
		fits := slices.DeleteFunc(slices.Clone(accepted), func(p printedRun) bool {
			p, first := a.align(p)
			_, wrong := p.firstWrong(first)
			return wrong || len(p.Frames) == 0
		})
		if len(fits) > most {
			best, most = a, len(fits)
		}
	}
	// A few wrong runs may come to the right answer by chance.
	return best, most > 0 || len(accepted) < enough/2
}
