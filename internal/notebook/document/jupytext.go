package document

// Jupytext knows no raw strings, so in a script it escapes a line inside one as
// it would a line of code: "%d fish" becomes "// %d fish". And one such line left
// bare makes it guess another format, in which no magic is unescaped.
//
// A script whose header names its format, as Jupytext's do, is therefore read
// and written by Jupytext's rules. We name the format only where it matters.

import (
	"reflect"
	"slices"
	"strings"
)

const formatKey = "text_representation"

// ourFormatNote is what we add to a header, and drop again on reading it.
func ourFormatNote() Metadata { return Metadata{"extension": string(Script), "format_name": "percent"} }

func namesFormat(m Metadata) bool {
	jupytext, _ := m["jupytext"].(Metadata)
	return jupytext[formatKey] != nil
}

func withFormatNote(m Metadata) Metadata {
	m = cloneMetadata(m)
	jupytext, _ := m["jupytext"].(Metadata)
	jupytext = cloneMetadata(jupytext)
	m["jupytext"], jupytext[formatKey] = jupytext, ourFormatNote()
	return m
}

func dropFormatNote(m Metadata) {
	if jupytext, _ := m["jupytext"].(Metadata); reflect.DeepEqual(jupytext[formatKey], ourFormatNote()) {
		if delete(jupytext, formatKey); len(jupytext) == 0 {
			delete(m, "jupytext")
		}
	}
}

// findQuoted returns the index of the first line of code that matches and starts
// inside a raw string or a block comment, or -1.
func findQuoted(c *Cell, matches func(line string) bool) int {
	if c.Kind != Code {
		return -1
	}
	var lexer goLexer
	return slices.IndexFunc(strings.Split(c.Source, "\n"), func(line string) bool {
		inside := lexer.inside()
		lexer.scan(line)
		return inside && matches(line)
	})
}

// needsFormatNote reports whether Jupytext would misread the cells in a script
// that does not name its format.
func needsFormatNote(cells []*Cell) bool {
	return slices.ContainsFunc(cells, func(c *Cell) bool {
		return findQuoted(c, func(line string) bool { return magic().MatchString(line) || markerLike().MatchString(line) }) >= 0
	})
}

// warnOfQuotedMagic is for a script with no header, whose raw strings are read as Go
// reads them. If Jupytext may have written it, a "// " in one may not be the author's.
func warnOfQuotedMagic(n *Notebook) {
	isBare := func(line string) bool {
		return markerLike().MatchString(line) || !strings.HasPrefix(line, "//") && magic().MatchString(line)
	}
	if slices.ContainsFunc(n.Cells, func(c *Cell) bool { return findQuoted(c, isBare) >= 0 }) {
		return // Jupytext would have escaped that line too.
	}
	for _, c := range n.Cells {
		if line := findQuoted(c, func(line string) bool { return strings.HasPrefix(line, "// ") && magic().MatchString(line) }); line >= 0 {
			n.Warnings = append(n.Warnings, c.ErrorAt("", line,
				`this line of a raw string keeps its "// "; if Jupytext added that, remove it, or have Jupytext write a header`))
		}
	}
}
