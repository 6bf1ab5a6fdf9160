package judge

import (
	"context"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

// isConstant reports whether the solution gives t's output whatever its input.
// Such answers say nothing of the mistake: a program that does nothing gives them too.
func (c *checkRun) isConstant(ctx context.Context, t trial) bool {
	differs := func(other trial) bool {
		return other.got != t.got || other.detail != "" || other.verdict != AC && other.verdict != WA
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
	return true
}

// explainConstant reports on a solution that always gives t's output. Only its
// print can tell more.
func (c *checkRun) explainConstant(ctx context.Context, r *Report, t trial) {
	r.Finding = i18n.Sprintf("It always prints %s, whatever the input.", show(t.got))
	if t.got == "" {
		r.Finding = i18n.Text("It prints nothing, whatever the input.")
	}
	r.explained = true
	found := c.comparePrint(ctx, t)
	if found.panes == nil {
		return
	}
	r.Step, r.Panes, r.Finding = found.step, found.panes, paragraphs(r.Finding, found.text)
	if lost := c.source.judging.Trace.LostAnswer; found.allRight && t.got == "0" {
		r.Mistake = Mistake{Name: string(lost.Name), Advice: lost.Advice.String()}
	}
}
