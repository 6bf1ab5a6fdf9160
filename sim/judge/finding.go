package judge

import (
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
)

// A finding is what is known of why a solution fails on one input. Its words have
// no language yet.
type finding struct {
	mistake   variant.Mistake // zero if none is known
	departure variant.Departure

	step        string // the number of the first wrong step, or "" if none is blamed
	text        i18n.Phrase
	panes       func(i18n.Lang) []Panes // only if a print was understood
	allRight    bool                    // the print shows every step, and rightly
	needsNoHint bool                    // the print is of use as it is, though it has no panes
	explained   bool                    // text says what is wrong, even if no mistake is named
}

// A wording is the fields of a [Report] that depend on its language.
type wording struct {
	steps, finding string
	mistake        Mistake
	panes          []Panes
}

func (f finding) in(lang i18n.Lang, steps string) wording {
	m, d := f.mistake, f.departure
	w := wording{steps: steps, finding: f.text.In(lang)}
	if m.Name != "" {
		w.mistake = Mistake{string(m.Name), lang.Text(m.Advice), d.When.In(lang), d.Right.In(lang), d.Wrong.In(lang)}
	}
	if f.panes != nil {
		w.panes = f.panes(lang)
	}
	return w
}

// wrapped is a message whose lines fit a terminal.
func wrapped(format i18n.Message, args ...any) i18n.Phrase {
	return func(lang i18n.Lang) string { return wrap(lang.Sprintf(format, args...)) }
}

// joined is [paragraphs] for phrases.
func joined(a, b i18n.Phrase) i18n.Phrase {
	return func(lang i18n.Lang) string { return paragraphs(a.In(lang), b.In(lang)) }
}
