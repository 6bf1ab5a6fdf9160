// Package highlight colours source code for a web page, in the few languages
// that write-ups of judge problems hold.
//
// It finds comments, strings, numbers and known words, and nothing more. A
// general highlighter would spend longer loading its lexers than sharkbook takes
// to run a small program.
package highlight

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The classes of the spans that HTML writes.
const (
	classComment   = "tok-comment"
	classString    = "tok-string"
	classNumber    = "tok-number"
	classKeyword   = "tok-keyword"
	classBuiltin   = "tok-builtin"
	classCall      = "tok-call"
	classDirective = "tok-directive"
)

// HTML returns the source as the content of a code element. In a language that
// it does not know, the source is only escaped.
func HTML(languageName, source string) string {
	l := languageNamed(strings.ToLower(languageName))
	if l == nil {
		return html.EscapeString(source)
	}
	var b strings.Builder
	for i := 0; i < len(source); {
		length, class := l.next(source[i:], i == 0 || source[i-1] == '\n')
		text := html.EscapeString(source[i : i+length])
		if class != "" {
			text = `<span class="` + class + `">` + text + "</span>"
		}
		b.WriteString(text)
		i += length
	}
	return b.String()
}

// A language is what tells one lexical grammar from another.
type language struct {
	directive string // starts a directive or a magic at the start of a line
	spans     []span
	keywords  string // separated and enclosed by spaces
	builtins  string
}

// A span is a comment or a string.
type span struct {
	open, close string
	class       string
	// oneLine ends the span with its line, and lets a backslash escape its close.
	oneLine bool
}

// next returns the length and class of the token that s starts with.
func (l *language) next(s string, startsLine bool) (length int, class string) {
	if startsLine && l.directive != "" && strings.HasPrefix(s, l.directive) {
		return lengthWhile(s, func(r rune) bool { return r != '\n' }), classDirective
	}
	for _, sp := range l.spans {
		if strings.HasPrefix(s, sp.open) {
			return sp.length(s), sp.class
		}
	}
	first, size := utf8.DecodeRuneInString(s)
	switch {
	case '0' <= first && first <= '9':
		return lengthWhile(s, func(r rune) bool { return r == '.' || isWordRune(r) }), classNumber
	case isWordRune(first):
		length = lengthWhile(s, isWordRune)
		return length, l.classOf(s[:length], strings.HasPrefix(s[length:], "("))
	}
	return size, ""
}

func (l *language) classOf(word string, called bool) string {
	switch word = " " + word + " "; {
	case strings.Contains(l.keywords, word):
		return classKeyword
	case strings.Contains(l.builtins, word):
		return classBuiltin
	case called:
		return classCall
	}
	return ""
}

func (sp span) length(s string) int {
	for i := len(sp.open); i < len(s); i++ {
		switch {
		case sp.oneLine && s[i] == '\n':
			return i
		case sp.oneLine && sp.class == classString && s[i] == '\\':
			i++
		case strings.HasPrefix(s[i:], sp.close):
			return i + len(sp.close)
		}
	}
	return len(s)
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func lengthWhile(s string, f func(rune) bool) int {
	return len(s) - len(strings.TrimLeftFunc(s, f))
}
