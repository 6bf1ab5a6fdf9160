package tablefile

// This file reads numbers as people write them, such as $1,234.50 and 1.234,5 %.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// A notation is a decimal mark, and a pattern for the whole part of a number whose
// thousands are grouped. That lacks the ordinary space: "100 200" is more often two numbers.
type notation struct {
	decimal string
	grouped func() *regexp.Regexp
}

const groupMarks = ".,'’\u00a0\u2009\u202f"

var (
	decimalPoint = notation{".", text.LazyRegexp(`^[-+]?(\d{1,3}([` + groupMarks[1:] + `]\d{3})+|\d\d?(,\d\d)+,\d{3})$`)}
	decimalComma = notation{",", text.LazyRegexp(`^[-+]?\d{1,3}([.` + groupMarks[2:] + `]\d{3})+$`)}
)

// ParseWritten is [column.ParseNumber] for text in a column, as people write numbers.
func ParseWritten(c *column.Column, s string) (v any, ok bool) {
	switch c.DecimalMark {
	case column.UnknownMark:
		return column.ParseNumber(s)
	case ',':
		return decimalComma.parse(s)
	}
	return decimalPoint.parse(s)
}

// parse is [column.ParseNumber] for text in the notation. It also takes padding, a unit,
// full-width digits and the typographic minus.
func (n notation) parse(s string) (v any, ok bool) {
	s, _ = cutUnit(s)
	whole, fraction, hasFraction := strings.Cut(s, n.decimal)
	if strings.ContainsAny(whole, groupMarks) && n.grouped().MatchString(whole) {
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

// IsUnit reports whether r is a currency or percent sign.
func IsUnit(r rune) bool { return r == '%' || r == '원' || unicode.Is(unicode.Sc, r) }

// cutUnit takes a currency or percent sign from either end of a number.
func cutUnit(s string) (number, unit string) {
	if s = strings.TrimSpace(unguard(s)); strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		s = strings.ReplaceAll(width.Fold.String(s), "−", "-")
	}
	digits := strings.TrimLeft(s, "+-")
	if number = strings.TrimRightFunc(digits, IsUnit); number == digits {
		number = strings.TrimLeftFunc(digits, IsUnit)
	}
	return s[:len(s)-len(digits)] + strings.TrimSpace(number), strings.Replace(digits, number, "", 1)
}

// A reading is what a column is in each notation.
type reading struct {
	words        *column.Column // the column as text, or nil if it is plain numbers with one reading
	point, comma []any          // a number for each word, or nil if some word is none
	hasUnit      bool
	// Whether the column has fractions or thousands that only this notation can read.
	onlyPoint, onlyComma bool
}

// readNumbers tries both notations on a column. With pointIsDecimal, 1.234 has only one reading.
func readNumbers(c *column.Column, pointIsDecimal bool) reading {
	if c.HoldsOnlyInts() {
		return reading{}
	}
	for row := 0; c.Words() == nil && row < c.Len(); row++ {
		if text := c.Text(row); pointIsDecimal || strings.Contains(text, ".") && !decimalComma.reads(text) {
			return reading{onlyPoint: true}
		}
	}
	c = c.AsText()
	r := reading{words: c, point: parseAll(c.Words(), decimalPoint.parse), comma: parseAll(c.Words(), decimalComma.parse)}
	if r.point == nil && r.comma == nil {
		return r
	}
	units, hasMark := make(map[string]bool), false
	for _, word := range c.Words() {
		if number, unit := cutUnit(word); !isGap(word) && (unit != "" || number != "0") { // 0 needs no unit
			units[unit], hasMark = true, hasMark || strings.ContainsAny(word, ".,")
		}
	}
	if !units["%"] { // An amount may lack its sign, but 0.5 among percentages may be 50%.
		delete(units, "")
	}
	if r.hasUnit = len(units) > 0; len(units) > 1 {
		return reading{words: c}
	}
	r.onlyPoint, r.onlyComma = r.comma == nil && hasMark, r.point == nil
	return r
}

// chooseMark returns the decimal mark of a column that is numbers in some notation. If it
// is in both, and they differ, the mark of the file's other columns settles it.
func (r reading) chooseMark(w words, separator, fileMark byte) (byte, *Error) {
	if r.comma == nil {
		return '.', nil
	}
	for i, word := range w.Words() {
		hasComma := strings.Contains(word, ",")
		switch {
		case separator == ',' && !hasComma, r.point != nil && column.Compare(r.point[i], r.comma[i]) == 0:
		case separator == ',' && r.point == nil: // "3,4" may be a pair.
			return 0, errorAt(w.lineOf(word), "%s in column %s is read as text", quote(word), quote(w.name)).or("it has a decimal comma", "DecimalMark(',')")
		case separator != ',' && (r.point == nil || fileMark == ','):
			return ',', nil
		case fileMark != '.' && (hasComma || separator == ';'):
			return 0, errorAt(w.lineOf(word), "%s in column %s may be %s or %s", quote(word), quote(w.name), column.Format(r.point[i]), column.Format(r.comma[i])).
				or("the first", "DecimalMark('.')").or("the second", "DecimalMark(',')")
		}
	}
	return '.', nil
}

// checkOneNotation refuses a column that is numbers in neither notation, if each word is in one of them.
func (w words) checkOneNotation() *Error {
	firstNot := func(reads func(string) bool) int {
		return slices.IndexFunc(w.Words(), func(word string) bool { return !isGap(word) && !reads(word) })
	}
	if firstNot(isNumber) >= 0 || firstNot(decimalPoint.reads) < 0 || firstNot(decimalComma.reads) < 0 {
		return nil
	}
	point, comma := w.Words()[firstNot(decimalComma.reads)], w.Words()[firstNot(decimalPoint.reads)]
	return errorAt(max(w.lineOf(point), w.lineOf(comma)), "column %s has a decimal point in %s on line %d, and a decimal comma in %s on line %d; use one of them",
		quote(w.name), quote(point), w.lineOf(point), quote(comma), w.lineOf(comma)).or("they are text", "AsText(%q)", w.name)
}
