package excerpt

import (
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
)

// commentOrLiteral serves Go, C, C++ and Java. A string that does not close takes the rest of its line.
var commentOrLiteral = text.LazyRegexp(`//.*|(?s:/\*.*?\*/)|` + literal + "|`[^`]*`|\".*")

// ReplaceComments returns source with each comment passed through replace. In Python, a
// string that is a statement by itself, such as a docstring, counts as a comment.
func ReplaceComments(language, source string, replace func(comment string) string) string {
	pattern := commentOrLiteral()
	if language == "python" {
		pattern = pythonLiteral()
	}
	var result strings.Builder
	done, depth := 0, 0
	for _, match := range pattern.FindAllStringIndex(source, -1) {
		code, text := source[done:match[0]], source[match[0]:match[1]]
		for _, r := range code {
			depth += nesting(r)
		}
		if text[0] == '/' || text[0] == '#' || language == "python" && depth == 0 && isAlone(source[:match[0]], source[match[1]:]) {
			text = replace(text)
		}
		result.WriteString(code + text)
		done = match[1]
	}
	return result.String() + source[done:]
}

// Blank returns as many spaces as a text has bytes, with its line ends kept.
func Blank(text string) string { return fill(text, ' ') }

// isAlone reports whether what comes between two texts has its lines to itself.
func isAlone(before, after string) bool {
	before, after = strings.TrimRight(before, " \t"), strings.TrimLeft(after, " \t")
	return (before == "" || strings.HasSuffix(before, "\n") && !strings.HasSuffix(before, "\\\n")) && (after == "" || after[0] == '\n')
}
