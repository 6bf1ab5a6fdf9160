package totals

// This file finds the rows whose labels allow them to be totals.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// A vocabulary holds the ways to say one thing in a label.
type vocabulary struct {
	words []string // that must stand alone
	parts []string // that may be joined to others, or spaced out, as in 서울소계 and 합 계
}

var (
	sumWords = vocabulary{
		[]string{"total", "totals", "subtotal", "subtotals", "grandtotal", "sum", "all", "overall", "계", "합", "총"},
		[]string{"합계", "총계", "소계", "누계", "총합", "총액", "합산", "전체", "전국", "요약"},
	}
	meanWords = vocabulary{[]string{"average", "mean", "avg"}, []string{"평균"}}
)

// in reports whether a label has one of the words.
func (v *vocabulary) in(label string) bool {
	// Every different text of a table comes here, so this loop allocates nothing.
	start, isASCII := 0, true
	for i, r := range label {
		isASCII = isASCII && r < utf8.RuneSelf
		if 'a' <= r|0x20 && r|0x20 <= 'z' || r >= utf8.RuneSelf && unicode.IsLetter(r) {
			continue
		}
		if start < i && v.hasWord(label[start:i]) {
			return true
		}
		start = min(i+utf8.RuneLen(r), len(label))
	}
	if v.hasWord(label[start:]) {
		return true
	}
	if isASCII {
		return false
	}
	label = withoutSpaces(label)
	return slices.ContainsFunc(v.parts, func(part string) bool { return strings.Contains(label, part) })
}

// is reports whether a label is one of the words, and no more.
func (v *vocabulary) is(label string) bool {
	label = withoutSpaces(label)
	return v.hasWord(label) || slices.Contains(v.parts, label)
}

func (v *vocabulary) hasWord(word string) bool {
	if word == "" {
		return false
	}
	return slices.ContainsFunc(v.words, func(w string) bool {
		return len(w) == len(word) && w[0]|0x20 == word[0]|0x20 && strings.EqualFold(w, word)
	})
}

func withoutSpaces(s string) string { return strings.Join(strings.Fields(s), "") }

var anyWords = vocabulary{slices.Concat(sumWords.words, meanWords.words), slices.Concat(sumWords.parts, meanWords.parts)}

// IsLabel reports whether text says that its row is a total or a mean.
func IsLabel(text string) bool { return anyWords.in(text) }

// named returns the rows that have such a label, in rising order. A label that
// every row has says nothing.
func named(columns []*column.Column) []Row {
	var rows []Row
	for _, c := range columns {
		found := c.RowsWithText(IsLabel)
		if len(found) == c.Len() && !slices.ContainsFunc(found, func(row int) bool { return c.Text(row) != c.Text(0) }) {
			continue
		}
		rows = slices.Grow(rows, len(found))
		for _, row := range found {
			rows = append(rows, Row{Index: row, Label: c.Text(row)})
		}
	}
	return inOrder(rows)
}

// unnamed returns the rows that have no label of their own, in rising order: none
// at all, or those of the row before or after with some left out. The labels are
// text and dates, and numbers such as years in the first column. A column that is
// mostly gaps holds remarks, not labels.
func unnamed(columns []*column.Column) []Row {
	var labels []*column.Column
	var rows []Row
	for i, c := range columns {
		if i > 0 && !isLabels(c) {
			continue
		}
		if gaps := c.Nils(); 2*len(gaps) <= c.Len() {
			labels, rows = append(labels, c), slices.Grow(rows, len(gaps))
			for _, row := range gaps {
				rows = append(rows, Row{Index: row})
			}
		}
	}
	texts := slices.DeleteFunc(slices.Clone(labels), func(c *column.Column) bool { return !isLabels(c) })
	shortens := func(row, neighbour int) bool {
		return 0 <= neighbour && neighbour < labels[0].Len() &&
			!slices.ContainsFunc(texts, func(c *column.Column) bool { return !isGap(c, row) && !sameLabel(c, row, neighbour) }) &&
			slices.ContainsFunc(labels, func(c *column.Column) bool { return isGap(c, row) && !isGap(c, neighbour) })
	}
	return slices.DeleteFunc(inOrder(rows), func(r Row) bool {
		hasText := slices.ContainsFunc(texts, func(c *column.Column) bool { return !isGap(c, r.Index) })
		return hasText && !shortens(r.Index, r.Index-1) && !shortens(r.Index, r.Index+1)
	})
}

func sameLabel(c *column.Column, a, b int) bool {
	if date, ok := c.Time(a); ok {
		other, _ := c.Time(b)
		return date.At.Equal(other.At)
	}
	return c.Text(a) == c.Text(b)
}

func isLabels(c *column.Column) bool { return c.Holds(column.Text) || c.Holds(column.Date) }

func isGap(c *column.Column, row int) bool { return c.Kind(row) == column.Gap }
