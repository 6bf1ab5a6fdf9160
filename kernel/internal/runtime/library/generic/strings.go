package generic

// These are not generic, but a native iterator costs far more to call than one that is inlined.
// Each yields in one place, so that the body of a range can go there.

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lines yields each line, with its newline. It uses up s.
func Lines(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s != "" {
			line := s
			if at := strings.IndexByte(s, '\n'); at >= 0 {
				line = s[:at+1]
			}
			if s = s[len(line):]; !yield(line) {
				return
			}
		}
	}
}

// SplitSeq yields the parts between the separators.
func SplitSeq(s, sep string) iter.Seq[string] { return parts(s, sep, 0) }

// SplitAfterSeq yields each part with its separator.
func SplitAfterSeq(s, sep string) iter.Seq[string] { return parts(s, sep, len(sep)) }

// parts yields each with so many bytes of its separator. It uses up s as far as the last that it yields.
func parts(s, sep string, kept int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for sep != "" || s != "" {
			at, part := strings.Index(s, sep), s
			if sep == "" {
				_, at = utf8.DecodeRuneInString(s)
			}
			if at >= 0 {
				part = s[:at+kept]
			}
			if !yield(part) || at < 0 {
				return
			}
			s = s[at+len(sep):]
		}
	}
}

// FieldsSeq yields the words between spaces.
func FieldsSeq(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		rest := strings.TrimSpace(s)
		for rest != "" {
			word := rest
			if at := strings.IndexFunc(rest, unicode.IsSpace); at >= 0 {
				word = rest[:at]
			}
			if !yield(word) {
				return
			}
			rest = strings.TrimSpace(rest[len(word):])
		}
	}
}

// FieldsFuncSeq yields the words between the runes that f accepts.
func FieldsFuncSeq(s string, f func(rune) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, at := 0, 0
		for at <= len(s) {
			r, size := utf8.DecodeRuneInString(s[at:])
			if size == 0 || f(r) {
				if start < at && !yield(s[start:at]) {
					return
				}
				start = at + size
			}
			at += max(size, 1)
		}
	}
}
