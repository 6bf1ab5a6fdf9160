package judge

// This file names the faults that have nothing to do with a problem's rules. No input is
// shrunk for them, and no step is blamed.

import (
	"context"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
)

// findAccident reports whether a solution fails because it does not read the input as it is given.
func (c *checkRun) findAccident(ctx context.Context, t trial) (found finding, ok bool) {
	if c.program.ReadsFile != nil {
		if where := c.program.ReadsFile(ctx, t.text); where != "" {
			found.name = "reads a file in place of standard input"
			found.advice = i18n.Phrasef("The judge gives each input on standard input, which this solution never reads.")
			found.text = quoting(i18n.Phrasef("Remove or change this line:"), where)
			return found, true
		}
	}
	if c.problem.builtIn == nil || !c.program.Isolated || t.verdict == Inconclusive {
		return found, false
	}
	for _, form := range c.problem.builtIn.Forms {
		if form.Write != nil && c.readsForm(ctx, form) {
			found.name = "reads another site's form of the input"
			found.advice = i18n.Phrasef("It answers the samples rightly as %s writes them.", form.Site)
			found.text = quoting(i18n.Phrasef("To check it in that form, name the problem so:"), "sharkbook check "+form.Name+" FILE")
			return found, true
		}
	}
	return found, false
}

// readsForm reports whether a solution gets more of some small samples right in another form
// than in the problem's own, and at least half. It may have a mistake as well.
func (c *checkRun) readsForm(ctx context.Context, form problem.Form) bool {
	const enough = 4
	var samples []input
	for _, sample := range c.problem.Samples {
		if in := c.problem.read(sample); in.work <= maxSmallWork && len(samples) < enough {
			samples = append(samples, in)
		}
	}
	right, wrong := 0, 0
	for _, in := range samples {
		in.text = form.Write(in.text)
		if c.execute(ctx, in, 3*c.quickLimit()).verdict == AC {
			right++
		} else if wrong++; 2*wrong > len(samples) {
			return false
		}
	}
	for _, in := range samples {
		if c.try(ctx, in, c.quickLimit()).verdict == AC {
			right--
		}
	}
	return right > 0
}
