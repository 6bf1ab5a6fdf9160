package tablefile

// This file reads numbers as people write them, such as 1,234.5 and 1.234,5.

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/sharkbook-go/sharkbook/sim/internal/column"
)

// A notation is a decimal mark, and the marks that may group thousands with it.
type notation struct{ decimal, groups string }

// groupingSpaces lacks the ordinary space, since "100 200" is more often two numbers.
const groupingSpaces = "\u00a0\u2009\u202f'’"

var (
	decimalPoint = notation{".", "," + groupingSpaces}
	decimalComma = notation{",", "." + groupingSpaces}
)

// parse is [ParseNumber] for text in the notation. It also takes full-width
// digits and the typographic minus.
func (n notation) parse(s string) (v any, ok bool) {
	if strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		s = strings.ReplaceAll(width.Fold.String(s), "−", "-")
	}
	whole, fraction, hasFraction := strings.Cut(s, n.decimal)
	if whole, ok = n.ungroup(whole); !ok {
		return nil, false
	}
	if hasFraction {
		whole += "." + fraction
	}
	return ParseNumber(whole)
}

// ungroup takes the marks out of a whole number. It reports false unless they
// stand before each three digits.
func (n notation) ungroup(whole string) (plain string, ok bool) {
	at := strings.IndexAny(whole, n.groups)
	if at < 0 {
		return whole, true
	}
	mark := strings.SplitN(whole[at:], "", 2)[0]
	groups := strings.Split(withoutSign(whole), mark)
	for i, group := range groups {
		if countDigits(group) != len(group) || len(group) != 3 && (i > 0 || len(group) > 3 || group == "") {
			return "", false
		}
	}
	return strings.ReplaceAll(whole, mark, ""), true
}

// looksNumeric reports whether s is a number in either notation.
func looksNumeric(s string) bool {
	_, withPoint := decimalPoint.parse(s)
	if withPoint {
		return true
	}
	_, withComma := decimalComma.parse(s)
	return withComma
}

// A reading is what the words of a column are in each notation.
type reading struct {
	words        []word
	point, comma []any // a number for each word, or nil if some word is none
}

// evidence says which notations a file has in columns that allow no other.
type evidence struct{ point, comma bool }

func readWords(words []word, separator rune) reading {
	r := reading{words, parseAll(words, decimalPoint.parse), parseAll(words, decimalComma.parse)}
	if separator == ',' && r.point == nil {
		r.comma = nil // Between commas, "3,4" is more often a pair than a fraction.
	}
	return r
}

// choose returns the number for each word, or nil if the words are text.
func (r reading) choose(name string, file evidence, separator rune) ([]any, error) {
	switch {
	case r.point == nil && r.comma == nil:
		return nil, r.checkOneNotation(name, separator)
	case r.comma == nil:
		return r.point, nil
	case r.point == nil:
		return r.comma, nil
	}
	for i, w := range r.words {
		if column.Compare(r.point[i], r.comma[i]) == 0 {
			continue
		}
		hasComma := strings.Contains(w.text, ",")
		switch {
		case file.comma && !file.point, !file.point && separator == ';' && hasComma && !r.anyHas("."):
			return r.comma, nil
		case file.point && !file.comma, !file.comma && separator != ';' && !r.anyHas(","):
			return r.point, nil
		}
		return nil, errorAt(w.line, "%s in column %s may be %s or %s; save the numbers without marks between thousands, and with more or fewer than three decimals",
			quote(w.text), quote(name), column.Format(r.point[i]), column.Format(r.comma[i]))
	}
	return r.point, nil
}

func (r reading) anyHas(mark string) bool {
	for _, w := range r.words {
		if strings.Contains(w.text, mark) {
			return true
		}
	}
	return false
}

// checkOneNotation refuses a column whose words are all numbers, but some only
// with a decimal point and others only with a decimal comma.
func (r reading) checkOneNotation(name string, separator rune) error {
	if separator == ',' {
		return nil // See readWords.
	}
	var point, comma word
	for _, w := range r.words {
		_, withPoint := decimalPoint.parse(w.text)
		_, withComma := decimalComma.parse(w.text)
		switch {
		case w.text == "" || isMissing(w.text) || withPoint && withComma:
		case !withPoint && !withComma:
			return nil
		case withPoint && (point.line == 0 || w.line < point.line):
			point = w
		case withComma && (comma.line == 0 || w.line < comma.line):
			comma = w
		}
	}
	if point.line == 0 || comma.line == 0 {
		return nil
	}
	return errorAt(max(point.line, comma.line), "column %s has a decimal point in %s on line %d, and a decimal comma in %s on line %d; use one of them",
		quote(name), quote(point.text), point.line, quote(comma.text), comma.line)
}
