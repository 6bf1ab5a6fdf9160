package judge

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
)

// findStep names the mistake of the variants that act as the solution does, if any do,
// and finds the first wrong step of t.
func (c *checkRun) findStep(ctx context.Context, t trial, alike []variant.Variant) (found finding) {
	var mistake variant.Mistake
	var departure variant.Departure
	if alike != nil {
		mistake = alike[0].Mistake
		departure, _ = alike[0].Departure(t.text)
	}
	if c.spec != nil {
		found = c.firstWrongStep(ctx, t, alike, departure.When == nil)
	} else {
		found = c.comparePrint(ctx, t)
	}
	found.blame(mistake)
	found.departure = departure
	return found
}

// firstWrongStep goes by the solution's print if it can, else by its answers, else by
// the variants that act as it does. describe is as for compareAnswers.
func (c *checkRun) firstWrongStep(ctx context.Context, t trial, alike []variant.Variant, describe bool) finding {
	spec, canPrint := c.spec, !c.program.isFunction
	if canPrint && t.verdict == WA && trace.HasGrid(t.got) && !trace.HasGrid(t.answer) {
		advice := wrapped("It prints a grid to standard output, which the judge takes for the answer. Print it to standard error.")
		return finding{text: joined(advice, howToPrint(spec, c.program.Language)), explained: true}
	}
	found := c.comparePrint(ctx, t)
	if found.panes != nil {
		return found
	}
	printed := found.text != nil
	answers := c.compareAnswers(ctx, t, describe)
	if answers.step == "" {
		answers = stepOfMistake(spec, t, alike)
	}
	found.step, found.text = answers.step, joined(answers.text, found.text)
	_, numeric := t.number()
	if canPrint && !found.needsNoHint && t.verdict != MLE && (numeric || t.verdict != WA || !isNumber(t.answer)) && (printed || alike == nil || found.step == "") {
		found.text = joined(found.text, howToPrint(spec, c.program.Language))
	}
	return found
}

// compareAnswers finds the first wrong step from the solution's answers alone.
// With describe, it adds what should happen in that step.
func (c *checkRun) compareAnswers(ctx context.Context, t trial, describe bool) finding {
	spec := c.spec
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
	name := i18n.Phrasef(spec.StepName, step)
	text := emphasized("First wrong step, by the answers: %s.", name)
	if step > 1 {
		text = emphasized("First wrong step, by the answers: %s. With the input cut short before it, the answer is right, though the state may already be wrong.", name)
	}
	if describe {
		text = joined(text, shouldHappen(spec, t.text, step))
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
	return finding{step: strconv.Itoa(step), text: emphasized("First wrong step, by the mistake: %s.", i18n.Phrasef(spec.StepName, step))}
}

// fewestWrongSteps cuts t's input to 1 step, 2 steps and so on, and returns the
// first number that fails, or 0 if a run does not finish.
func (c *checkRun) fewestWrongSteps(ctx context.Context, t trial) int {
	spec := c.spec
	steps := len(spec.States(t.text)) - 1
	for n := 1; n < steps; n++ {
		switch shorter := c.try(ctx, c.problem.solve(c.problem.newInput(t.name, spec.Shorter(t.text, n))), fullLimit); {
		case shorter.unfinished():
			return 0
		case shorter.wrong():
			return n
		}
	}
	return steps
}

func shouldHappen(spec *trace.Spec, input string, step int) passage {
	if spec.Describe == nil {
		return nil
	}
	return func(lang i18n.Lang) []Paragraph {
		what := spec.Describe(lang, input, step)
		if what == lang.Sprintf(spec.StepName, step) || what == lang.Text("the start") {
			return nil // a step with no caption has only its name, which the report has given
		}
		return []Paragraph{{Text: lang.Text("What should happen there:"), List: strings.Split(what, "\n")}}
	}
}
