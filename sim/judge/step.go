package judge

import (
	"context"
	"slices"
	"strconv"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
	"github.com/sharkbook-go/sharkbook/sim/internal/check"
)

// A finding is what is known of the first wrong step on one input.
type finding struct {
	step        string // its number, or "" if none is blamed
	text        string
	panes       []Panes // only if a print was understood
	allRight    bool    // the print shows every step, and rightly
	needsNoHint bool    // the print is of use as it is, though it has no panes
}

// findStep adds the first wrong step of t to the report: from the solution's
// print if it can, else from its answers, else from the variants that act as it does.
func (c *checkRun) findStep(ctx context.Context, r *Report, t trial, alike []variant.Variant) {
	spec := c.source.judging.Trace
	if spec == nil {
		return
	}
	if c.hasStderr && t.verdict == WA && trace.HasGrid(t.got) {
		advice := i18n.Text("It prints a grid to standard output, which the judge takes for the answer. Print it to standard error.")
		r.Finding, r.explained = paragraphs(wrap(advice), howToPrint(spec, c.program.Language)), true
		return
	}
	found := c.comparePrint(ctx, t)
	if found.panes == nil {
		printed := found.text != ""
		answers := c.compareAnswers(ctx, t, r.Mistake.When == "")
		if answers.step == "" {
			answers = stepOfMistake(spec, t, alike)
		}
		found.step, found.text = answers.step, paragraphs(answers.text, found.text)
		_, numeric := t.number()
		if c.hasStderr && !found.needsNoHint && (numeric || t.verdict != WA) && (printed || r.Mistake.Name == "" || found.step == "") {
			found.text = paragraphs(found.text, howToPrint(spec, c.program.Language))
		}
	}
	r.Step, r.Finding, r.Panes = found.step, found.text, found.panes
}

// compareAnswers finds the first wrong step from the solution's answers alone.
// With describe, it adds what should happen in that step.
func (c *checkRun) compareAnswers(ctx context.Context, t trial, describe bool) finding {
	spec := c.source.judging.Trace
	answer, numeric := t.number()
	if !numeric && t.verdict != RE {
		return finding{}
	}
	step := 0
	if spec.Shorter != nil {
		step = c.fewestWrongSteps(ctx, t)
	} else if numeric && spec.FirstStepIsWrong != nil && spec.FirstStepIsWrong(t.text, answer) {
		step = 1
	}
	// A crash in the only step may as well be one in reading the input.
	if step == 0 || step == 1 && !numeric {
		return finding{}
	}
	name := spec.StepName.Sprintf(step)
	text := i18n.Sprintf("First wrong step, by the answers: %s.", name)
	if step > 1 {
		text = wrap(i18n.Sprintf("First wrong step, by the answers: %s. With the input cut short before it, the answer is right, though the state may already be wrong.", name))
	}
	if describe {
		text = paragraphs(text, shouldHappen(spec, t.text, step))
	}
	return finding{step: strconv.Itoa(step), text: text}
}

// stepOfMistake returns the first wrong step of the variants that answer as the
// solution does, if they agree on it.
func stepOfMistake(spec *trace.Spec, t trial, alike []variant.Variant) finding {
	// A solution that loses its answer may do so in any step, or after the last.
	if _, numeric := t.number(); !numeric || alike == nil || alike[0].Name == spec.LostAnswer.Name {
		return finding{}
	}
	step := alike[0].FirstWrongStep(t.text)
	if step == 0 || slices.ContainsFunc(alike, func(v variant.Variant) bool { return v.FirstWrongStep(t.text) != step }) {
		return finding{}
	}
	return finding{step: strconv.Itoa(step), text: i18n.Sprintf("First wrong step, by the mistake: %s.", spec.StepName.Sprintf(step))}
}

// fewestWrongSteps cuts t's input to 1 step, 2 steps and so on, and returns the
// first number that fails, or 0 if a run does not finish.
func (c *checkRun) fewestWrongSteps(ctx context.Context, t trial) int {
	spec := c.source.judging.Trace
	steps := len(spec.States(t.text)) - 1
	for n := 1; n < steps; n++ {
		switch shorter := c.try(ctx, check.Must(c.source.solved(t.name, spec.Shorter(t.text, n))), fullLimit); {
		case shorter.unfinished():
			return 0
		case shorter.wrong():
			return n
		}
	}
	return steps
}

func shouldHappen(spec *trace.Spec, input string, step int) string {
	return i18n.Sprintf("What should happen there:\n%s", indent(spec.Describe(input, step)))
}
