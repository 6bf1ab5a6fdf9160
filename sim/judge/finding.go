package judge

import (
	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem/variant"
)

// A finding is what is known of why a solution fails on one input. Its words have
// no language yet.
type finding struct {
	name      i18n.Message // of the mistake, or "" if none is known
	advice    i18n.Phrase
	departure variant.Departure

	step        string // the number of the first wrong step, or "" if none is blamed
	text        passage
	panes       func(i18n.Lang) []Panes // only if a print was understood
	allRight    bool                    // the print shows every step, and rightly
	needsNoHint bool                    // the print is of use as it is, though it has no panes
	explained   bool                    // text says what is wrong, even if no mistake is named
}

func (f *finding) blame(m variant.Mistake) {
	f.name, f.advice = m.Name, func(lang i18n.Lang) string { return lang.Text(m.Advice) }
}

// A wording is the fields of a [Report] that depend on its language.
type wording struct {
	steps   string
	finding []Paragraph
	mistake Mistake
	panes   []Panes
}

// wordings returns the finding in each language. steps tells the right run, and may be nil.
func (f finding) wordings(steps i18n.Phrase) map[i18n.Lang]wording {
	all := map[i18n.Lang]wording{}
	for _, lang := range []i18n.Lang{i18n.English, i18n.Korean} {
		w := wording{steps: steps.In(lang), finding: f.text.in(lang)}
		if d := f.departure; f.name != "" {
			w.mistake = Mistake{string(f.name), f.advice.In(lang), d.When.In(lang), d.Right.In(lang), d.Wrong.In(lang)}
		}
		if f.panes != nil {
			w.panes = f.panes(lang)
		}
		all[lang] = w
	}
	return all
}
