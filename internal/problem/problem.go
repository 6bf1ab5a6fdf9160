// Package problem says what a built-in problem must supply. The commands solve,
// sweep, check and new, the magics and the judge all work on a [Problem], and
// know none by name.
//
// A problem is one package under sim, which calls [Register] as it starts, and
// one line in package catalog, through which problems are looked up.
package problem

import (
	"iter"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/choice"
	"github.com/sharkbook-go/sharkbook/internal/problem/trace"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
)

// A Problem is a simulation that a judge sets.
type Problem struct {
	Number, Name string // as commands take them: "16236" and "baby-shark"
	// RunNoun is what a message calls one run, such as "hunt".
	RunNoun string
	// Rules describes the rules that can be varied, for a command's help.
	Rules []RuleHelp
	// Size and Rounds are the defaults for a sweep's random boards. Rounds is 0
	// if a run ends by itself.
	Size, Rounds int
	// Starter is the Markdown notebook that "sharkbook new" writes. Its last section,
	// under [SolutionHeading], is replaced if the user has a solution already.
	Starter string
	// KoreanStarter is its translation, if it has one.
	KoreanStarter string

	Simulation Simulation
	Judging    Judging
}

// SolutionHeading starts the last section of a starter.
const SolutionHeading i18n.Message = "## My solution"

// StarterIn returns the starter in a language, or else in English.
func (p *Problem) StarterIn(lang i18n.Lang) string {
	if lang == i18n.Korean && p.KoreanStarter != "" {
		return p.KoreanStarter
	}
	return p.Starter
}

// A RuleHelp is one rule with the judge's value, as in "smell=2", and its meaning.
type RuleHelp struct{ Setting, Meaning string }

// Judging is what package judge makes a judge.Problem of. It has more than a notebook can
// give: words in both languages, and known mistakes. An input is a text in the judge's
// format, and only Normalize is given any that may not parse.
type Judging struct {
	// Samples returns the examples of the statement.
	Samples func() []string
	// Normalize reads an input as people save it, and writes it as the judge would.
	Normalize func(text string) (string, error)
	// Solve returns the right answer, and a rough count of a plain solution's
	// steps. It fails if the input breaks the judge's limits.
	Solve func(input string) (answer, work int, err error)
	// Generate makes an input within the judge's limits.
	Generate func(*choice.Source) string
	// Explain tells the right run of an input, a line for each step.
	Explain func(lang i18n.Lang, input string) string

	// The rest are optional.

	// MemoryLimit is the judge's, in MB.
	MemoryLimit int
	// Choices returns the values from which Generate makes an input, if those are not simply
	// its numbers. With them, any input can be shrunk, and not only a generated one.
	Choices func(input string) []int
	// Edges holds edge cases, each a paragraph under its name. The first
	// paragraph is a comment. With the samples, they must catch every variant.
	Edges string
	// Variants returns programs that make the usual mistakes.
	Variants func() []variant.Variant
	// Trace lets a check find the first wrong step of any mistake.
	Trace *trace.Spec
	// Forms are the problem as other sites set it.
	Forms []Form
}

// EdgeCases yields the name and the input of each of the Edges.
func (j Judging) EdgeCases() iter.Seq2[string, string] {
	return func(yield func(name, input string) bool) {
		for _, paragraph := range strings.Split(strings.ReplaceAll(j.Edges, "\r", ""), "\n\n")[1:] {
			if name, input, _ := strings.Cut(strings.TrimSpace(paragraph), "\n"); !yield(name, input) {
				return
			}
		}
	}
}

// Normalizer returns a Normalize function that parses a board and writes it again.
func Normalizer[B interface{ Input() (string, error) }](parse func(string) (B, error)) func(string) (string, error) {
	return func(text string) (string, error) {
		board, err := parse(text)
		if err != nil {
			return "", err
		}
		return board.Input()
	}
}

var registered []*Problem

// Register adds a problem. It is called from an init function, so that a
// problem's package need export nothing for the commands' sake.
func Register(p *Problem) { registered = append(registered, p) }

// Registered returns the problems of the packages that are linked in. Callers
// want package catalog, which links them.
func Registered() []*Problem { return slices.Clone(registered) }
