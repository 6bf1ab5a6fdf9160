// Package problems holds the problems that ship as notebooks, and lists them with the built-in ones.
//
// A problem is two files, NUMBER.md and NUMBER.ko.md. Each has one variable of type
// judge.Problem, and a heading of the form "# BOJ 19236: Teen Shark (청소년 상어)". Their code
// is the same but for comments and Korean strings, which a test sees to.
package problems

import (
	"cmp"
	"embed"
	"io/fs"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/problem"
	"github.com/sharkbook-go/sharkbook/internal/problem/catalog"
	"github.com/sharkbook-go/sharkbook/internal/text"
)

// FS holds the notebooks, and in blank those that "sharkbook new" writes for other problems.
//
//go:embed *.md blank
var FS embed.FS

// A Listing is a problem that commands know by its number and by its name.
type Listing struct {
	Number, Name string // as in "19236" and "teen-shark"
	// BuiltIn is set for a problem of package catalog, whose notebook is only a starter.
	BuiltIn bool
	// Forms are the problem as other sites set it.
	Forms []problem.Form

	english, korean string // the notebook
}

// All returns the problems, in the order of their numbers.
func All() (all []Listing) {
	for _, p := range catalog.All() {
		all = append(all, Listing{p.Number, p.Name, true, p.Judging.Forms, p.Starter, p.KoreanStarter})
	}
	translations, _ := fs.Glob(FS, "*.ko.md") // Embedded files are in memory, so reading them cannot fail.
	for _, file := range translations {
		l := Listing{Number: strings.TrimSuffix(file, ".ko.md")}
		english, _ := FS.ReadFile(l.Number + ".md")
		korean, _ := FS.ReadFile(file)
		l.english, l.korean = string(english), string(korean)
		l.Name = strings.ToLower(strings.Join(strings.Fields(l.Title(i18n.English)), "-"))
		all = append(all, l)
	}
	slices.SortFunc(all, func(a, b Listing) int { return cmp.Or(len(a.Number)-len(b.Number), cmp.Compare(a.Number, b.Number)) })
	return all
}

// Find returns the problem with a number or a name. If that is the name of one of its
// forms, it is the listing's Number and its Name.
func Find(name string) (Listing, bool) {
	for _, l := range All() {
		if name == l.Number || strings.EqualFold(name, l.Name) {
			return l, true
		}
		for _, form := range l.Forms {
			if strings.EqualFold(name, form.Name) {
				l.Number, l.Name = form.Name, form.Name
				return l, true
			}
		}
	}
	return Listing{}, false
}

// Notebook returns the problem's Markdown in a language, or else in English.
func (l Listing) Notebook(lang i18n.Lang) string {
	if lang == i18n.Korean && l.korean != "" {
		return l.korean
	}
	return l.english
}

var heading = text.LazyRegexp(`(?m)^# BOJ \d+: (.+?) \((.+)\)\r?$`)

// Title returns the problem's title in a language.
func (l Listing) Title(lang i18n.Lang) string {
	titles := heading().FindStringSubmatch(l.english)
	switch {
	case titles == nil:
		return l.Name
	case lang == i18n.Korean:
		return titles[2]
	}
	return titles[1]
}
