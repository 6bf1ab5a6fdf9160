package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A goLexer follows Go source a line at a time, just far enough to know what
// is inside a string or a comment.
type goLexer struct {
	closer string // what will end the open raw string or block comment
}

// inside reports whether the next line starts in a raw string or a comment.
func (l *goLexer) inside() bool { return l.closer != "" }

func (l *goLexer) scan(line string) { l.split(line, func(string, bool) {}) }

// split hands over the line in pieces, each either bare code or not.
func (l *goLexer) split(line string, piece func(text string, code bool)) {
	for line != "" {
		length, code := l.next(line)
		piece(line[:length], code)
		line = line[length:]
	}
}

func (l *goLexer) next(line string) (length int, code bool) {
	switch {
	case l.inside():
		end := strings.Index(line, l.closer)
		if end < 0 {
			return len(line), false
		}
		length, l.closer = end+len(l.closer), ""
		return length, false
	case strings.HasPrefix(line, "//"):
		return len(line), false
	case strings.HasPrefix(line, "/*"):
		l.closer = "*/"
		return 2, false
	case line[0] == '`':
		l.closer = "`"
		return 1, false
	case line[0] == '"' || line[0] == '\'':
		return quotedLength(line), false
	}
	if end := strings.IndexAny(line[1:], "/`\"'"); end >= 0 {
		return end + 1, true
	}
	return len(line), true
}

func quotedLength(line string) int {
	for i := 1; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case line[0]:
			return i + 1
		}
	}
	return len(line)
}

// plainSpaces mends code pasted from a web page: outside strings and comments,
// no-break and other wide spaces become plain ones, and zero-width ones go.
func plainSpaces(source string) string {
	mend := func(r rune) rune {
		switch {
		case r == '\u200b' || r == '\u2060' || r == '\ufeff':
			return -1
		case r >= utf8.RuneSelf && unicode.IsSpace(r):
			return ' '
		}
		return r
	}
	var (
		b     strings.Builder
		lexer goLexer
	)
	for line := range strings.Lines(source) {
		lexer.split(line, func(text string, code bool) {
			if code {
				text = strings.Map(mend, text)
			}
			b.WriteString(text)
		})
	}
	return b.String()
}

// Code returns the cell's source as it should be run: with plain spaces where
// pasting brought others into the code.
func (c *Cell) Code() string { return plainSpaces(c.Source) }
