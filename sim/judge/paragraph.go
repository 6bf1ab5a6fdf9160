package judge

// This file holds the words of a report as paragraphs, which a terminal and a page lay out in their own ways.

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
)

// A Paragraph is a part of a report: some sentences, with a list or a quotation under them.
// Only in Code do line ends matter.
type Paragraph struct {
	Text string
	List []string
	Code string
	// Emphasized is set if Text names the mistake, or the first wrong step.
	Emphasized bool

	plain string // if not empty, what a terminal shows instead
}

// String returns the paragraph as a terminal shows it.
func (p Paragraph) String() string {
	if p.plain != "" {
		return p.plain
	}
	parts := []string{p.Text, indent(strings.Join(p.List, "\n")), indent(p.Code)}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "\n")
}

// asText joins paragraphs, with a blank line between.
func asText(paragraphs []Paragraph) string {
	var texts []string
	for _, p := range paragraphs {
		texts = append(texts, p.String())
	}
	return strings.Join(texts, "\n\n")
}

// A passage is paragraphs whose language is chosen later. It may be nil.
type passage func(i18n.Lang) []Paragraph

func (p passage) in(lang i18n.Lang) []Paragraph {
	if p == nil {
		return nil
	}
	return p(lang)
}

// wrapped is a message whose lines fit a terminal.
func wrapped(format i18n.Message, args ...any) passage {
	return func(lang i18n.Lang) []Paragraph { return []Paragraph{{Text: wrap(lang.Sprintf(format, args...))}} }
}

// emphasized is wrapped for a message that names the first wrong step.
func emphasized(format i18n.Message, args ...any) passage {
	return func(lang i18n.Lang) []Paragraph {
		return []Paragraph{{Text: wrap(lang.Sprintf(format, args...)), Emphasized: true}}
	}
}

// quoting is a sentence with code under it.
func quoting(intro i18n.Phrase, code string) passage {
	return func(lang i18n.Lang) []Paragraph { return []Paragraph{{Text: wrap(intro.In(lang)), Code: code}} }
}

func joined(a, b passage) passage {
	return func(lang i18n.Lang) []Paragraph { return append(a.in(lang), b.in(lang)...) }
}
