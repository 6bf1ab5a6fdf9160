package tablefile

// This file reads numbers as people write them, such as $1,234.50 and 1.234,5 %.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/sharkbook-go/sharkbook/sim/internal/column"
)

// A notation is a decimal mark, and a pattern for the whole part of a number whose
// thousands are grouped. That lacks the ordinary space: "100 200" is more often two numbers.
type notation struct {
	decimal string
	grouped *regexp.Regexp
}

const groupMarks = ".,'’\u00a0\u2009\u202f"

var (
	decimalPoint = notation{".", regexp.MustCompile(`^[-+]?(\d{1,3}([` + groupMarks[1:] + `]\d{3})+|\d\d?(,\d\d)+,\d{3})$`)}
	decimalComma = notation{",", regexp.MustCompile(`^[-+]?\d{1,3}([.` + groupMarks[2:] + `]\d{3})+$`)}
)

// ParseWritten is [column.ParseNumber] for a number with a decimal point as people write it.
func ParseWritten(s string) (v any, ok bool) { return decimalPoint.parse(s) }

// parse is [column.ParseNumber] for text in the notation. It also takes padding, a unit,
// full-width digits and the typographic minus.
func (n notation) parse(s string) (v any, ok bool) {
	s, _ = cutUnit(s)
	whole, fraction, hasFraction := strings.Cut(s, n.decimal)
	if strings.ContainsAny(whole, groupMarks) && n.grouped.MatchString(whole) {
		whole = strings.Join(strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune(groupMarks, r) }), "")
	} else if strings.Contains(whole, ".") {
		return nil, false
	}
	if hasFraction {
		whole += "." + fraction
	}
	return column.ParseNumber(whole)
}

func (n notation) reads(s string) bool {
	_, ok := n.parse(s)
	return ok
}

// withPoint returns a number's text as a file with commas between values must have it.
func (n notation) withPoint(s string) string {
	if n == decimalPoint {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, ".", ""), ",", ".")
}

// cutUnit takes a currency or percent sign from either end of a number.
func cutUnit(s string) (number, unit string) {
	if s = strings.TrimSpace(unguard(s)); strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		s = strings.ReplaceAll(width.Fold.String(s), "−", "-")
	}
	isUnit := func(r rune) bool { return r == '%' || r == '원' || unicode.Is(unicode.Sc, r) }
	digits := strings.TrimLeft(s, "+-")
	if number = strings.TrimRightFunc(digits, isUnit); number == digits {
		number = strings.TrimLeftFunc(digits, isUnit)
	}
	return s[:len(s)-len(digits)] + strings.TrimSpace(number), strings.Replace(digits, number, "", 1)
}

// A reading is what a column is in each notation.
type reading struct {
	words        *column.Column // the column as text, unless it is plain numbers with one reading
	point, comma []any          // a number for each word, or nil if some word is none
	hasUnit      bool
	// Whether the column has fractions or thousands that only this notation can read.
	onlyPoint, onlyComma bool
	isPlain              bool // whether it is numbers already
}

// readNumbers tries both notations on a column. With pointIsDecimal, 1.234 has only one reading.
func readNumbers(c *column.Column, pointIsDecimal bool) reading {
	if c.Words() == nil {
		hasPoint := false
		for row := 0; row < c.Len() && !c.HoldsOnlyInts(); row++ {
			if text := c.Text(row); strings.Contains(text, ".") {
				if hasPoint = true; pointIsDecimal || !decimalComma.reads(text) {
					return reading{isPlain: true, onlyPoint: true}
				}
			}
		}
		if !hasPoint {
			return reading{isPlain: true}
		}
		c = c.AsText()
	}
	r := reading{words: c, point: parseAll(c.Words(), decimalPoint.parse), comma: parseAll(c.Words(), decimalComma.parse)}
	if r.point == nil && r.comma == nil {
		return r
	}
	units := make(map[string]bool) // 0 needs none
	for _, word := range c.Words() {
		if number, unit := cutUnit(word); !isGap(word) && (unit != "" || number != "0") {
			units[unit] = true
		}
	}
	if !units["%"] { // An amount may lack its sign, but 0.5 among percentages may be 50%.
		delete(units, "")
	}
	if r.hasUnit = len(units) > 0; len(units) > 1 {
		return reading{}
	}
	if pointIsDecimal && r.point != nil && !slices.ContainsFunc(c.Words(), hasComma) {
		r.comma = nil
	}
	r.onlyPoint = r.comma == nil && slices.ContainsFunc(c.Words(), func(word string) bool { return strings.ContainsAny(word, ".,") })
	r.onlyComma = r.point == nil
	return r
}

func hasComma(s string) bool { return strings.Contains(s, ",") }

// choose returns the column's notation, or none if it is not numbers. The user's mark
// settles a column with two readings, or else the file's other columns do.
func (r reading) choose(w words, mark, separator byte, filePoint, fileComma bool) (notation, *Error) {
	switch {
	case r.isPlain, r.point != nil && (mark == '.' || mark == 0 && r.comma == nil):
		return decimalPoint, nil
	case r.comma != nil && (mark == ',' || mark == 0 && r.point == nil && separator != ','):
		return decimalComma, nil
	case mark != 0 || r.words == nil:
		return notation{}, nil
	case r.comma == nil:
		return notation{}, checkOneNotation(w, separator)
	}
	for i, word := range r.words.Words() {
		if r.point == nil && hasComma(word) { // Between commas, "3,4" may be a pair.
			return notation{}, errorAt(w.lineOf(word), "%s in column %s is read as text", quote(word), quote(w.name)).
				or("it has a decimal comma", "DecimalMark(',')")
		}
		switch {
		case r.point == nil || column.Compare(r.point[i], r.comma[i]) == 0:
		case fileComma && !filePoint && separator != ',':
			return decimalComma, nil
		case filePoint && !fileComma, !fileComma && (separator == ',' || separator != ';' && !hasComma(word)):
		default:
			return notation{}, errorAt(w.lineOf(word), "%s in column %s may be %s or %s", quote(word), quote(w.name), column.Format(r.point[i]), column.Format(r.comma[i])).
				or("the first", "DecimalMark('.')").or("the second", "DecimalMark(',')")
		}
	}
	if r.point == nil {
		return notation{}, nil
	}
	return decimalPoint, nil
}

// checkOneNotation refuses a column whose words are all numbers, but some only
// with a decimal point and others only with a decimal comma.
func checkOneNotation(w words, separator byte) *Error {
	isText := func(word string) bool { return !isGap(word) && !decimalPoint.reads(word) && !decimalComma.reads(word) }
	if separator == ',' || slices.ContainsFunc(w.Words(), isText) {
		return nil
	}
	refusedBy := func(n notation) int {
		return slices.IndexFunc(w.Words(), func(word string) bool { return !isGap(word) && !n.reads(word) })
	}
	if refusedBy(decimalComma) < 0 {
		return nil // It has only gaps.
	}
	point, comma := w.Words()[refusedBy(decimalComma)], w.Words()[refusedBy(decimalPoint)]
	return errorAt(max(w.lineOf(point), w.lineOf(comma)), "column %s has a decimal point in %s on line %d, and a decimal comma in %s on line %d; use one of them",
		quote(w.name), quote(point), w.lineOf(point), quote(comma), w.lineOf(comma)).or("they are text", "AsText(%q)", w.name)
}
