package problem

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
)

// A Form is a problem as another site sets it: the same rules under another name, and
// perhaps with the input written in another way.
type Form struct {
	Name string // as commands take it, such as "pacman"
	Site i18n.Message
	// Write turns a clean input of the problem into one of the form, and Read turns it back.
	// Normalize is [Judging.Normalize] for the form. All are nil if the input is the same.
	Write, Read func(input string) string
	Normalize   func(text string) (string, error)
}

// JudgingIn returns the problem's Judging for inputs in one of its forms. The problem must
// have all the optional fields but Choices.
func (p *Problem) JudgingIn(f Form) Judging {
	own, j := p.Judging, p.Judging
	if f.Write == nil {
		return j
	}
	j.Forms = []Form{{Name: p.Number, Site: "Baekjoon", Write: f.Read}}
	j.Normalize = f.Normalize
	j.Samples = func() (samples []string) {
		for _, sample := range own.Samples() {
			samples = append(samples, f.Write(sample))
		}
		return samples
	}
	j.Solve = func(input string) (answer, work int, err error) { return own.Solve(f.Read(input)) }
	j.Generate = func(c *choice.Source) string { return f.Write(own.Generate(c)) }
	j.Explain = func(lang i18n.Lang, input string) string { return own.Explain(lang, f.Read(input)) }
	j.Choices = func(input string) []int { return variant.Numbers(f.Read(input)) }
	j.Edges = ""
	for name, input := range own.EdgeCases() {
		j.Edges += "\n\n" + name + "\n" + strings.TrimSpace(f.Write(input))
	}
	j.Variants = func() (variants []variant.Variant) {
		for _, v := range own.Variants() {
			variants = append(variants, variant.Variant{Mistake: v.Mistake, Right: f.engine(v.Right), Wrong: f.engine(v.Wrong)})
		}
		return variants
	}
	j.Trace = new(*own.Trace)
	j.Trace.States = func(input string) []trace.State { return own.Trace.States(f.Read(input)) }
	j.Trace.Describe = func(lang i18n.Lang, input string, step int) string {
		return own.Trace.Describe(lang, f.Read(input), step)
	}
	if own.Trace.Shorter != nil {
		j.Trace.Shorter = func(input string, steps int) string { return f.Write(own.Trace.Shorter(f.Read(input), steps)) }
	}
	j.Trace.FirstStepIsWrong = nil
	return j
}

func (f Form) engine(e variant.Engine) variant.Engine {
	return func(input string, log *variant.Log) int { return e(f.Read(input), log) }
}
