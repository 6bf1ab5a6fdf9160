// Package excerpt finds a function or a type in a solution's source, for a
// write-up to quote.
//
// Go is parsed. The other languages are read by their braces or indentation, once
// comments and strings have been blanked, so the source need not compile.
package excerpt

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A definition is a named stretch of a source, in bytes.
type definition struct {
	name       string // with those of the types around it, as in "Main.bfs"
	start, end int
}

// Find returns the definitions of a name, each with the comments above it. There
// are several if it is overloaded. The name may be qualified, as in "Board.move"
// or "Board::move". The language is "go", "c", "cpp", "java", "python" or "javascript".
func Find(language, source, name string) (string, error) {
	var all []definition
	comment := []string{"//", "/*"}
	switch language {
	case "go":
		all = goDefinitions(source)
	case "python":
		all, comment = pythonDefinitions(source), []string{"#"}
	default:
		all = braceDefinitions(source)
	}
	name = strings.ReplaceAll(strings.TrimSuffix(name, "()"), "::", ".")

	var found, names []string
	end := 0
	for _, d := range all {
		if short := d.name[strings.LastIndexByte(d.name, '.')+1:]; !slices.Contains(names, short) {
			names = append(names, short)
		}
		// A constructor has its class's name, and is quoted with the class.
		if strings.HasSuffix("."+d.name, "."+name) && d.start >= end {
			found, end = append(found, quote(source, d, comment)), d.end
		}
	}
	switch {
	case len(names) == 0:
		return "", fmt.Errorf("no function or type named %s, nor any other", name)
	case len(found) == 0:
		return "", fmt.Errorf("no function or type named %s; it has %s", name, strings.Join(names[:min(len(names), 30)], ", "))
	}
	return strings.Join(found, "\n\n"), nil
}

// quote returns the text of a definition and of the comments beside it, moved to
// the left margin. A comment is a line that starts with one of the marks.
func quote(source string, d definition, marks []string) string {
	isComment := func(line string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(strings.TrimSpace(line), mark) })
	}
	if rest, _, _ := strings.Cut(source[d.end:], "\n"); isComment(rest) && (!strings.Contains(rest, "/*") || strings.Contains(rest, "*/")) {
		d.end += len(rest)
	}
	above := strings.Split(source[:d.start], "\n")
	margin := above[len(above)-1]
	if strings.TrimSpace(margin) != "" { // it shares its first line with other code
		return source[d.start:d.end]
	}
	first := len(above) - 1
	for first > 0 {
		line := strings.TrimSpace(above[first-1])
		if strings.HasSuffix(line, "*/") && lastOpening(above[:first]) >= 0 {
			first = lastOpening(above[:first])
		} else if isComment(line) && !strings.HasPrefix(line, "/*") {
			first--
		} else {
			break
		}
	}
	lines := strings.Split(strings.Join(above[first:], "\n")+source[d.start:d.end], "\n")
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, margin)
	}
	return strings.Join(lines, "\n")
}

// lastOpening returns the index of the last line with a "/*", or -1 if code comes before that.
func lastOpening(lines []string) int {
	for i, line := range slices.Backward(lines) {
		if before, _, ok := strings.Cut(line, "/*"); ok && strings.TrimSpace(before) == "" {
			return i
		} else if ok {
			break
		}
	}
	return -1
}

// blank replaces what a pattern matches with as many spaces, keeping line ends.
func blank(source string, pattern *regexp.Regexp) string {
	return pattern.ReplaceAllStringFunc(source, Blank)
}

// fill replaces each byte of a text but its line ends.
func fill(text string, with byte) string {
	filled := []byte(text)
	for i, b := range filled {
		if b != '\n' {
			filled[i] = with
		}
	}
	return string(filled)
}
