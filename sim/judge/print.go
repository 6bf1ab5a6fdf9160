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
	// mixed says that other numbers of the print cannot be told from the board's rows.
	mixed    bool
	cellText func(cell int) string
}

func (c *checkRun) readPrint(t trial) printedRun {
	p := printedRun{trial: t, right: c.spec.States(t.text), cellText: strconv.Itoa}
	if p.readable() {
		p.Print = trace.Parse(t.stderr, p.rows(), p.cols())
	}
	return p
}

// readable reports whether the right run is known, and has grids that can be told from other numbers.
func (p printedRun) readable() bool { return p.right != nil && p.cols() > 1 }

func (p printedRun) rows() int { return len(p.right[0].Grid) }

func (p printedRun) cols() int { return len(p.right[0].Grid[0]) }

// untangle corrects the runs whose board is as wide as some other line of numbers
// that the solution prints, such as "row col" for a board of side 2. The runs on
// other boards show those lines for what they are.
func untangle(runs []printedRun) {
	var strays, captions []int
	for _, p := range runs {
		if p.Frames != nil {
			strays = append(strays, slices.DeleteFunc(slices.Clone(p.Strays), func(width int) bool { return width == p.cols() })...)
			captions = append(captions, p.CaptionWidth())
		}
	}
	for i, p := range runs {
		switch {
		case !slices.Contains(strays, p.cols()):
		case slices.Contains(captions, p.cols()):
			runs[i].Print = trace.ParseCaptioned(p.stderr, p.rows(), p.cols())
		default:
			runs[i].mixed = true
		}
	}
}

func (p printedRun) steps() int { return len(p.right) - 1 }

// matched counts the leading frames that are right, if the first shows step first.
func (p printedRun) matched(first int) int {
	for i, f := range p.Frames {
		if first+i > p.steps() || !p.right[first+i].Matches(f.Grid) {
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

// stuckOn returns the grid that a run repeats until its time is up, or nil.
func (p printedRun) stuckOn() trace.Grid {
	const repeats = 500 // more than a board has cells
	if !p.overLimit() || len(p.Frames) <= repeats {
		return nil
	}
	end := p.Frames[len(p.Frames)-1-repeats : len(p.Frames)-1] // the very last may be cut off
	if slices.ContainsFunc(end, func(f trace.Frame) bool { return !slices.EqualFunc(f.Grid, end[0].Grid, slices.Equal) }) {
		return nil
	}
	return end[0].Grid
}

// firstWrong returns the first step whose frame is wrong, missing or extra, if the
// first frame shows step first.
func (p printedRun) firstWrong(first int) (step int, ok bool) {
	n := p.matched(first)
	return first + n, n < len(p.Frames) || first+n <= p.steps()
}

// jumpsAhead reports whether the frame in the place of a step shows a later one
// rightly, in a print that is short by as many frames.
func (p printedRun) jumpsAhead(first, step int) bool {
	short := p.steps() + 1 - first - len(p.Frames)
	return short > 0 && step-first < len(p.Frames) && slices.ContainsFunc(p.right[step+1:step+1+short], func(later trace.State) bool {
		return later.Matches(p.Frames[step-first].Grid)
	})
}

// comparePrint compares the frames of t with the right run. Its finding is empty
// if the solution prints no grid, and has no panes if the print is not understood.
func (c *checkRun) comparePrint(ctx context.Context, t trial) finding {
	spec := c.spec
	switch {
	case c.program.isFunction, spec == nil && c.problem.Trace == nil:
		return finding{}
	case spec == nil:
		return c.compareTraces(ctx, t)
	}
	p := c.readPrint(t)
	if !p.readable() {
		return finding{needsNoHint: true}
	}
	all := append(c.otherPrints(ctx, p), p)
	untangle(all)
	if p = all[len(all)-1]; p.mixed || !slices.ContainsFunc(all, func(p printedRun) bool { return p.Frames != nil }) {
		return finding{text: whyNoFrames(p)}
	}
	all = slices.DeleteFunc(all, func(p printedRun) bool { return p.mixed })
	h, doubt := learnHabits(spec, all)
	switch {
	case doubt != nil:
		if stuck := p.stuckOn(); stuck != nil {
			grid := strings.Join(gridLines(i18n.English, frameOf(i18n.English, stuck, nil, p.cellText)), "\n") // it has no words
			return finding{text: joined(quoting(i18n.Phrasef("It prints this grid over and over:"), grid), doubt), needsNoHint: true}
		}
		return finding{text: doubt}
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
			return finding{text: wrapped("The print does not tell whether its first frame is the start, so it points to no step.")}
		}
	}
	framesRight := step-first == len(p.Frames)
	leftOut := p.jumpsAhead(first, step) && (!h.printsAll || step == 0 || p.right[step].Matches(p.right[step-1].Grid))
	if framesRight && (h.skipsFrames || wrong && mayHaveLostFrames(p, all)) || leftOut {
		return finding{text: wrapped("The frames that it printed are right, but the rest may have been lost or left out, so they point to no step.")}
	}
	return p.findingAt(spec, first, step, wrong)
}

// findingAt returns the finding of a print that is understood, whose first frame shows step
// first. If no step is wrong, step is past the last pane.
func (p printedRun) findingAt(spec *trace.Spec, first, step int, wrong bool) finding {
	found := finding{panes: func(lang i18n.Lang) []Panes { return p.panes(lang, spec, first, step) }, allRight: !wrong}
	switch {
	case wrong:
		found.step = strconv.Itoa(step)
		found.text = joined(func(lang i18n.Lang) []Paragraph { return []Paragraph{p.describeStep(lang, spec, first, step)} }, shouldHappen(spec, p.text, step))
	case p.verdict == WA:
		found.text = wrapped("Every frame that it prints is right, so look at how the answer is counted and printed.")
		if answer, numeric := p.number(); numeric && answer != 0 && spec.Unseen != "" {
			found.text = joined(found.text, wrapped(spec.Unseen))
		}
	default:
		found.text = wrapped("Every frame that it prints is right, so look at what it does after the last step.")
	}
	return found
}

// maxSmallWork bounds the inputs from whose runs a check learns how a solution prints.
const maxSmallWork = 3000

// smallInputs returns those inputs. Random ones make up for a problem with few samples and edge cases.
func (c *checkRun) smallInputs() []input {
	const enough = 24
	small := slices.Clone(c.fixed)
	for _, maker := range c.makers {
		if c.problem.builtIn != nil || len(small) >= enough {
			break
		}
		if in := maker(); in.work <= maxSmallWork && !slices.ContainsFunc(small, func(other input) bool { return other.text == in.text }) {
			small = append(small, in)
		}
	}
	return slices.DeleteFunc(small, func(in input) bool { return in.work > maxSmallWork })
}

// otherPrints returns the prints of the small inputs, or nil if the
// solution prints no grids.
func (c *checkRun) otherPrints(ctx context.Context, p printedRun) (all []printedRun) {
	const maxUnfinished = 3
	small := slices.DeleteFunc(c.smallInputs(), func(in input) bool { return in.text == p.text })
	if p.Frames == nil && !c.printsGrids(ctx, small) {
		return nil
	}
	unfinished := 0
	for t := range c.tryEach(ctx, c.problem.solveEach(small), c.quickLimit()) {
		if other := c.readPrint(t); other.readable() && (t.verdict != AC || !t.stderrCut) {
			all = append(all, other)
		}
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
	if i := slices.IndexFunc(inputs, func(in input) bool { return len(c.spec.States(in.text)) > 3 }); i >= 0 {
		c.try(ctx, c.problem.solve(inputs[i]), c.quickLimit())
	}
	return slices.ContainsFunc(inputs, func(in input) bool {
		t := c.trials[in.text]
		return t.stderr != "" && c.readPrint(t).Frames != nil
	})
}

// mayHaveLostFrames reports whether a run that did not end normally may have
// reached steps that its print does not show.
func mayHaveLostFrames(p printedRun, all []printedRun) bool {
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
	return p.Frames == nil && !slices.ContainsFunc(all, func(o printedRun) bool { return !endedNormally(o) && o.Frames != nil })
}

// whyNoFrames says what is wrong with the shape of a print, or nil if it has no grid at all.
func whyNoFrames(p printedRun) passage {
	switch {
	case p.mixed:
		return wrapped("The print is not understood: it has other lines of %d numbers, which look like rows of this board. Put a word in those lines.",
			p.cols())
	case p.OddRows > 0:
		return wrapped("The print is not understood: it has a block of %d rows of %d numbers, where a frame has %d rows of %d.",
			p.OddRows, p.OddCols, p.rows(), p.cols())
	case p.verdict == WA && strings.TrimSpace(p.stderr) != "":
		return wrapped("The print is not understood: standard error has no block of %d rows of %d numbers with spaces between them.",
			p.rows(), p.cols())
	}
	return nil
}
