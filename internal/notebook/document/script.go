package document

// Jupytext's percent format. A marker line starts a cell:
//
//	// %% [TITLE] [[markdown]|[raw]] [OPTIONS]
//
// Prose is commented out, and so is a magic. The inside of a raw string is left
// alone, unless the header names the format: see jupytext.go.

import (
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

var (
	marker     = text.LazyRegexp("^\\s*//[\\s\u00a0]*%%%*([\\s\u00a0].*)?$")
	markerKind = text.LazyRegexp(`^([^={]*?)\[(markdown|md|raw)\]`)
	codingLine = text.LazyRegexp(`^//.*coding[:=]\s*[-\w.]+`)
	// A magic, behind any number of comment signs: a comment that reads like
	// one gains a sign too, so that the two stay apart.
	magic = text.LazyRegexp(`^(// ?)*(!\*?|%{1,3})[a-zA-Z]`)
	// Jupytext's escape for a line that would read as a marker.
	markerLike    = text.LazyRegexp("^(\\s*(?://[\\s\u00a0]*)*)(%%%*(?:[\\s\u00a0].*)?)$")
	escapedMarker = text.LazyRegexp("^(\\s*(?://[\\s\u00a0]*)*)//gonb:%%")
)

func parseScript(lines []string) (*Notebook, error) {
	markers, err := findMarkers(lines)
	if err != nil {
		return nil, err
	}
	preamble := lines[:markers[0]]
	start := 0
	if len(preamble) > 0 && codingLine().MatchString(preamble[0]) {
		start++
	}
	if len(lines) > 0 && len(markers) == 1 && !slices.Contains(lines, "// jupyter:") {
		return &Notebook{Metadata: noMetadata(), Program: true, Cells: []*Cell{newCell(Code, nil, lines, 1)}}, nil
	}

	n, length, err := parseHeader(lists.Map(leadingComments(preamble[start:]), uncomment), start+1)
	if err != nil {
		return nil, err
	}
	inStrings := namesFormat(n.Metadata)
	dropFormatNote(n.Metadata)
	if start = skipBlank(preamble, start+length); start < len(preamble) {
		n.Cells = append(n.Cells, newCell(Code, nil, unescapeCode(cellBody(lines, start, markers[0]), inStrings), start+1))
	}
	for i, at := range markers[:len(markers)-1] {
		cell, err := parseScriptCell(lines[at], cellBody(lines, at+1, markers[i+1]), at+2, inStrings)
		if err != nil {
			return nil, errorAt(at+1, "%v", err)
		}
		n.Cells = append(n.Cells, cell)
	}
	if !slices.Contains(preamble, "// jupyter:") {
		warnOfQuotedMagic(n)
	}
	return n, nil
}

// findMarkers returns the index of each marker line, and then len(lines).
func findMarkers(lines []string) ([]int, error) {
	var (
		markers  []int
		lexer    goLexer
		inCode   = true
		openedAt int
	)
	for i, line := range lines {
		if !lexer.inside() {
			openedAt = i
			if m := marker().FindStringSubmatch(line); m != nil {
				markers, inCode = append(markers, i), !markerKind().MatchString(m[1])
				continue
			}
		}
		if inCode {
			lexer.scan(line)
		}
	}
	if lexer.inside() && slices.ContainsFunc(lines[openedAt:], marker().MatchString) {
		return nil, errorAt(openedAt+1, "a raw string or comment is left open, and hides the cells after it")
	}
	return append(markers, len(lines)), nil
}

// cellBody returns lines[start:end] without the blank line before a marker.
func cellBody(lines []string, start, end int) []string {
	if end > start && end < len(lines) && isBlank(lines[end-1]) {
		end--
	}
	return lines[start:end]
}

func parseScriptCell(opening string, body []string, line int, inStrings bool) (*Cell, error) {
	text, kind := marker().FindStringSubmatch(opening)[1], Code
	if m := markerKind().FindStringSubmatch(text); m != nil {
		text, kind = m[1]+text[len(m[0]):], Prose
		if m[2] == "raw" {
			kind = Raw
		}
	}
	options, err := parseTitled(text)
	if err != nil {
		return nil, err
	}
	if kind == Code {
		return newCell(kind, options, unescapeCode(body, inStrings), line), nil
	}
	for len(body) > 0 && isBlank(body[len(body)-1]) {
		body = body[:len(body)-1]
	}
	return newCell(kind, options, lists.Map(lists.Map(body, unescapeMarker), uncomment), line), nil
}

func encodeScript(cells []*Cell, inStrings bool) []string {
	var lines []string
	for i, c := range cells {
		if i > 0 {
			lines = append(lines, "")
		}
		kind, body := "", strings.Split(c.Source, "\n")
		switch {
		case c.Kind != Code:
			kind, body = "["+string(c.Kind)+"]", lists.Map(commentLines(body), escapeMarker)
		case c.Source == "":
			body = nil
		default:
			body = escapeCode(body, inStrings)
		}
		options := cellOptions(c)
		title := takeTitle(options)
		lines = append(append(lines, joinWords("// %%", title, kind, formatOptions(options))), body...)
	}
	return lines
}

// escapeCode escapes the lines that would read as a marker or as a comment on a
// magic. inStrings says to do so even inside a raw string or a block comment.
func escapeCode(lines []string, inStrings bool) []string {
	var lexer goLexer
	return lists.Map(lines, func(line string) string {
		if inside := lexer.inside(); !inside || inStrings {
			// A line such as "%d fish" in a string reads back the same bare.
			if magic().MatchString(line) && (!inside || strings.HasPrefix(line, "//")) {
				line = "// " + line
			}
			line = escapeMarker(line)
		}
		lexer.scan(line)
		return line
	})
}

func unescapeCode(lines []string, inStrings bool) []string {
	var lexer goLexer
	return lists.Map(lines, func(line string) string {
		inside := lexer.inside()
		lexer.scan(line)
		switch {
		case inside && !inStrings:
			return line
		case magic().MatchString(line):
			return uncomment(line)
		default:
			return unescapeMarker(line)
		}
	})
}

func escapeMarker(line string) string   { return markerLike().ReplaceAllString(line, "$1//gonb:$2") }
func unescapeMarker(line string) string { return escapedMarker().ReplaceAllString(line, "$1%%") }

func leadingComments(lines []string) []string {
	if i := slices.IndexFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "//") }); i >= 0 {
		return lines[:i]
	}
	return lines
}

func commentLines(lines []string) []string {
	return lists.Map(lines, func(line string) string { return joinWords("//", line) })
}

func uncomment(line string) string {
	if text, ok := strings.CutPrefix(line, "//"); ok {
		return strings.TrimPrefix(text, " ")
	}
	return line
}
