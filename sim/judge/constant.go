package judge

import (
	"context"
	"slices"
)

// isConstant reports whether the solution gives t's output whatever its input.
// Such answers say nothing of the mistake: a program that does nothing gives them too.
func (c *checkRun) isConstant(ctx context.Context, t trial) bool {
	differs := func(other trial) bool {
		return other.checksum != t.checksum || other.detail != "" || other.verdict != AC && other.verdict != WA
	}
	for _, other := range c.trials {
		if differs(other) {
			return false
		}
	}
	if differs(t) {
		return false
	}
	for other := range c.tryEach(ctx, slices.Values(c.fixed), fullLimit) {
		if differs(other) {
			return false
		}
	}
	answers := map[string]bool{}
	for _, other := range c.trials {
		answers[other.answer] = true
	}
	return len(answers) >= enoughAnswers
}

// enoughAnswers is how many right answers must differ, for one output to be no chance.
const enoughAnswers = 3

// explainConstant reports on a solution that always gives t's output. Only its
// print can tell more.
func (c *checkRun) explainConstant(ctx context.Context, t trial) finding {
	always := wrapped("It always prints %s, whatever the input.", show(t.got))
	if t.got == "" {
		always = wrapped("It prints nothing, whatever the input.")
	}
	found := c.comparePrint(ctx, t)
	if found.panes == nil {
		return finding{text: always, explained: true}
	}
	found.text, found.explained = joined(always, found.text), true
	if found.allRight && t.got == "0" && c.spec != nil {
		found.blame(c.spec.LostAnswer)
	}
	return found
}
