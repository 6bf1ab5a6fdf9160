package export

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/sharkbook-go/sharkbook/kernel/display"
)

const (
	maxNesting     = 100
	tooDeepMessage = "the Markdown is nested deeper than the limit of 100 levels"
)

func TestNestingLimit(t *testing.T) {
	for _, pair := range [][2]string{
		{"- ", ""}, {"1. ", ""}, {">", ""}, {"[", "]"}, {"![", "](u)"}, {"[a](", ")"}, {"*a ", " a*"}, {"~~a ", " a~~"},
	} {
		nested := func(depth int) string {
			return "intro\n\n" + strings.Repeat(pair[0], depth) + "core" + strings.Repeat(pair[1], depth)
		}
		expect(t, reportOf(t, notebook(markdown(nested(maxNesting))), Options{}), "core")

		for _, depth := range []int{maxNesting + 1, 4000} {
			deep := markdown(nested(depth))
			deep.Line = 10
			n, options := notebook(markdown("one\ntwo"), deep), Options{File: "a.md"}
			_, inReport := HTML(n, options)
			_, inPost := Post(n, filepath.Join(t.TempDir(), "post.md"), options)
			for _, err := range []error{inReport, inPost} {
				if want := "a.md:12: " + tooDeepMessage; err == nil || err.Error() != want {
					t.Errorf("%q %d deep: got %v, want %s", pair[0], depth, err, want)
				}
			}
		}
	}
}

func TestNestingLimitWithoutLineNumbers(t *testing.T) {
	deep := strings.Repeat("[^a]: ", 20_000) + "core"
	_, err := HTML(notebook(code("x"), markdown("intro\n\n"+deep)), Options{File: "a.ipynb"})
	if want := `a.ipynb: line 3 of the cell that starts "intro": ` + tooDeepMessage; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}

	// An output is no reason to refuse a whole run.
	var warning string
	n := notebook(code("x", data("", display.MIMEMarkdown, deep)))
	expect(t, reportOf(t, n, Options{Warn: func(w string) { warning = w }}), "<samp>[^a]: ")
	expect(t, warning, tooDeepMessage)
}

func TestWhatOnlyLooksNested(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("[0, 1) and [a] ", 500),
		strings.Repeat("[a](u) ![b](u) [^c] ", 500),
		strings.Repeat("- item\n  - inner\n", 500),
		"```text\n" + strings.Repeat("> ", 500) + "\n```",
		"`" + strings.Repeat("[", 500) + strings.Repeat("]", 500) + "`",
	} {
		expect(t, reportOf(t, notebook(markdown(source+"\n\nend")), Options{}), "<p>end</p>")
	}
}
