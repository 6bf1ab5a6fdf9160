package tablefile

import (
	"strings"
	"unicode"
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
	for _, r := range s {
		if strings.ContainsRune("=+-@＝＋－＠\t\r\n", r) {
			return true
		}
		if !unicode.IsSpace(r) {
			break
		}
	}
	return false
}
