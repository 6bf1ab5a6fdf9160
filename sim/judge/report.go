package judge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/validate"
)

// A Report is the result of a check. Fields that do not apply are zero.
type Report struct {
	Problem string // its name, which for a built-in one is its number
	Verdict Verdict
	// Detail is the compiler's messages, or how the failing run ended.
	Detail string
	// Cases are those that were tried in turn, up to the first not to pass.
	Cases []Case
	// First is the first failure, and Smallest the smallest found that has the
	// same verdict.
	First, Smallest Trial
	// Difference shows where the output for the smallest input is wrong, if the answer is
	// long or has several lines.
	Difference *Difference
	// Steps tells the right run of the smallest input, a line for each step.
	Steps string
	// Story is that run, if the problem has a Story.
	Story   Steps
	Mistake Mistake
	// Step is the number of the first wrong step of the smallest input,
	// "0" if the start is wrong, or "" if it is not known.
	Step string
	// Finding tells of that step, or of what it would take to find it.
	Finding string
	// Panes pairs each step that the solution printed for the smallest input with
	// the right one. It is nil unless the print was understood.
	Panes []Panes

	explained bool // Finding says what is wrong, or the problem has no mistakes to name
	several   bool // the problem accepts other answers than Want
	lang      i18n.Lang
	finding   []Paragraph
	wordings  map[i18n.Lang]wording // nil unless an input failed
}

// A Trial is a case and what the solution printed for it, without trailing
// white space and cut short if long.
type Trial struct {
	Case
	Got string
}

// A Mistake is a known way to get a problem wrong.
type Mistake struct {
	Name   string // such as "turns clockwise"; always in English
	Advice string
	// When names the first move, on the smallest input, in which the mistake
	// leaves the right run. Right and Wrong say what each run does then.
	When, Right, Wrong string
}

// In returns the report in a language, "en" or "ko". Detail stays as the program gave it.
func (r *Report) In(lang string) *Report {
	translated := *r
	translated.lang = validate.Must(validate.Language(lang))
	if w, ok := r.wordings[cmp.Or(translated.lang, i18n.English)]; ok {
		translated.Steps, translated.Mistake, translated.Panes = w.steps, w.mistake, w.panes
		translated.finding, translated.Finding = w.finding, asText(w.finding)
	}
	return &translated
}

// String returns the summary, and then the right run step by step.
func (r *Report) String() string {
	if r.Steps == "" {
		return r.Summary()
	}
	return r.Summary() + "\n\n" + r.lang.Sprintf("The right run:\n%s", indent(r.Steps))
}

// Summary returns the verdict, the smallest failing input, the mistake and the
// first wrong step, as text.
func (r *Report) Summary() string {
	o := r.Outline()
	if o.Input.Text == "" {
		return asText(append([]Paragraph{{Text: o.Headline}}, o.Reasons...))
	}
	return asText(append([]Paragraph{{Text: o.Headline}, {Text: o.Input.String() + "\n" + o.Answers.String()}}, o.Reasons...))
}

// An Outline is a report's summary in parts, for a page to lay out. It leaves the grids of
// the first wrong step to [Report.Panes].
type Outline struct {
	Headline string // the verdict
	// Input and Answers are zero unless an input failed.
	Input, Answers Paragraph
	// Reasons are the program's messages, the mistake and the first wrong step.
	Reasons []Paragraph
}

// Outline returns the parts of the summary.
func (r *Report) Outline() Outline {
	o := Outline{Headline: r.headline()}
	if r.Detail != "" {
		o.Reasons = []Paragraph{{Code: r.Detail}}
	}
	if r.Verdict == AC || r.Verdict == CE {
		return o
	}
	small := r.Smallest
	o.Input = Paragraph{Text: r.lang.Text("Input:"), Code: shorten(small.Input)}
	if small.Name == counterexample && small.Input != r.First.Input {
		o.Input.Text = r.lang.Text("A smaller input that fails too:")
	} else if small.Input != r.First.Input {
		o.Input.Text = r.lang.Sprintf("A smaller case that fails too, %s:", small.Name)
	}
	o.Answers, o.Reasons = r.answers(), slices.Concat(o.Reasons, r.diagnosis(), r.finding)
	return o
}

// answers compares the output for the smallest input with the right one.
func (r *Report) answers() Paragraph {
	want, got := r.Smallest.Want, show(r.Smallest.Got)
	if plain := strings.Join(strings.Fields(text.Printable(r.Smallest.Got)), " "); !isNumber(want) && plain != "" && plain == r.Smallest.Got {
		got = i18n.Verbatim(plain)
	}
	if strings.Contains(want, "\n") || want != text.Printable(want) {
		want = show(excerpt(want)).In(r.lang)
	} else if want = excerpt(want); want == "" {
		want = r.lang.Text("(none)")
	}
	short := r.lang.Sprintf("Want: %s\nGot:  %s", want, got)
	answers := Paragraph{List: strings.Split(short, "\n"), plain: short}
	if r.Difference != nil {
		answers = r.Difference.in(r.lang)
	}
	if r.several && r.Verdict == WA {
		note := r.lang.Text("The problem accepts several answers, but not this one.")
		answers.plain, answers.List = answers.String()+"\n"+note, append(answers.List, note)
	}
	return answers
}

func (r *Report) diagnosis() []Paragraph {
	m := r.Mistake
	switch {
	case m.Name == "" && r.Verdict == WA && !r.explained:
		return []Paragraph{{Text: r.lang.Text("The answers match no known mistake.")}}
	case m.Name == "":
		return nil
	}
	named := Paragraph{Text: r.lang.Sprintf("Mistake: %s.", i18n.Message(m.Name)), List: []string{wrap(m.Advice)}, Emphasized: true}
	if m.When == "" {
		return []Paragraph{named}
	}
	// The cause may come before the step that shows it, and a report names only one.
	cause := Paragraph{Text: r.lang.Text("What it does on this input:"), List: strings.Split(r.lang.Sprintf("right: %s\nwrong: %s", m.Right, m.Wrong), "\n")}
	if r.Step == "" {
		cause.Text = r.lang.Sprintf("It first goes astray at %s:", m.When)
	}
	return []Paragraph{named, cause}
}

func (r *Report) headline() string {
	first := r.First
	switch r.Verdict {
	case AC:
		if len(r.Cases) == 1 {
			return r.lang.Text("AC: accepted on the only input.")
		}
		return r.lang.Sprintf("AC: accepted on all %d inputs.", len(r.Cases))
	case CE:
		return r.lang.Text("CE: compile error.")
	case WA:
		if first.Input != r.Smallest.Input && isNumber(first.Got) && isNumber(first.Want) {
			return r.lang.Sprintf("WA: wrong answer on %s: want %s, got %s.", first.Name, first.Want, first.Got)
		}
		return r.lang.Sprintf("WA: wrong answer on %s.", first.Name)
	case RE:
		return r.lang.Sprintf("RE: run-time error on %s.", first.Name)
	case TLE:
		return r.lang.Sprintf("TLE: time limit exceeded on %s.", first.Name)
	case MLE:
		return r.lang.Sprintf("MLE: memory limit exceeded on %s.", first.Name)
	}
	return r.lang.Sprintf("Inconclusive: no answer on %s, and no wrong answer found.", first.Name)
}

var wholeNumber = text.LazyRegexp(`^-?[0-9]{1,40}$`)

func isNumber(s string) bool { return wholeNumber().MatchString(s) }

// show quotes an output unless it is a plain number, so that stray characters
// can be seen, and cannot act on a terminal.
func show(output string) i18n.Phrase {
	switch {
	case output == "":
		return i18n.Phrasef("no output")
	case isNumber(output):
		return i18n.Verbatim(output)
	}
	return i18n.Verbatim(strconv.Quote(output))
}

func trim(s string) string { return strings.TrimRightFunc(s, unicode.IsSpace) }

// shorten returns as much of an input as a report shows.
func shorten(input string) string {
	const maxLines = 30
	lines := strings.SplitN(trim(input), "\n", maxLines+1)
	if len(lines) > maxLines {
		lines[maxLines] = "…"
	}
	for i, line := range lines {
		lines[i] = excerpt(line)
	}
	return strings.Join(lines, "\n")
}

// excerpt returns the start of a long text.
func excerpt(s string) string { return clip(s, 200) }

// clip returns the text up to an offset, splitting no character.
func clip(s string, end int) string {
	if len(s) <= end {
		return s
	}
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + "…"
}

// indent indents each line that is not empty, and disarms control characters.
func indent(s string) string {
	var b strings.Builder
	for line := range strings.Lines(s) {
		if line != "\n" {
			b.WriteString("  ")
		}
		b.WriteString(strings.Map(func(r rune) rune {
			switch {
			case r == '\r':
				return -1
			case unicode.IsControl(r) && r != '\n' && r != '\t':
				return unicode.ReplacementChar
			}
			return r
		}, line))
	}
	return b.String()
}

// wrap breaks a paragraph into lines that fit a terminal.
func wrap(paragraph string) string {
	const width = 76
	var lines []string
	for word := range strings.FieldsSeq(paragraph) {
		if last := len(lines) - 1; last >= 0 && text.Width(lines[last])+1+text.Width(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
