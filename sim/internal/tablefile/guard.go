package tablefile

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Guard puts an apostrophe before text that a spreadsheet would run as a formula.
func Guard(s string) string {
	if isFormula(s) {
		return "'" + s
	}
	return s
}

// unguard undoes Guard.
func unguard(s string) string {
	if rest, guarded := strings.CutPrefix(s, "'"); guarded && isFormula(rest) {
		return rest
	}
	return s
}

func isFormula(s string) bool {
	const starts = "=+-@＝＋－＠\t\r\n"
	s = strings.TrimLeftFunc(s, func(r rune) bool { return unicode.IsSpace(r) && !strings.ContainsRune(starts, r) })
	first, _ := utf8.DecodeRuneInString(s)
	return strings.ContainsRune(starts, first)
}
