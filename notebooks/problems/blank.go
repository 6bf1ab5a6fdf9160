package problems

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/text"
)

// The notebooks for a problem that is not listed.
const (
	BlankWriteUp = "write-up"
	BlankProblem = "problem"
)

// BlankVariable is the name of the judge.Problem in both.
const BlankVariable = "problem"

var (
	firstHeading = text.LazyRegexp(`(?m)^# .*`)
	samplesPart  = text.LazyRegexp("(?s)## [^\n]*\n\n```go\n[^\n]*\nproblem := .*?```\n\n")
	solutionCell = text.LazyRegexp("(?s)\n```go\n%%check .*")
)

// Blank returns the Markdown of one of those notebooks. Its title stays if title is "".
func Blank(name string, lang i18n.Lang, title string) string {
	if lang == i18n.Korean {
		name += ".ko"
	}
	data, _ := FS.ReadFile("blank/" + name + ".md") // It is embedded.
	if title == "" {
		return string(data)
	}
	return firstHeading().ReplaceAllLiteralString(string(data), "# "+title)
}

// BlankAbout returns a write-up about the problem of another notebook, which a magic names by
// the given word. It has no samples of its own, and no solution yet.
func BlankAbout(notebook string, lang i18n.Lang, title string) string {
	writeUp := solutionCell().ReplaceAllString(samplesPart().ReplaceAllString(Blank(BlankWriteUp, lang, title), ""), "")
	return strings.ReplaceAll(writeUp, "%check "+BlankVariable, "%check "+notebook)
}
