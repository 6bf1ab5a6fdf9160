package table

// This file reads a column of text as the numbers or the dates that it spells.

import (
	"strings"

	"golang.org/x/text/width"

	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/tablefile"
)

// AsNumbers reports false unless every value spells a number, and in the same unit.
func AsNumbers(c *column.Column) (*column.Column, bool) {
	units := make(map[string]bool)
	return parsed(c, func(text string) (any, bool) {
		units[UnitOf(text)] = true
		v, ok := tablefile.ParseWritten(c, text)
		return v, ok && len(units) == 1
	})
}

// UnitOf returns the currency or percent sign of a number as it was written, if it has one.
func UnitOf(number string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '원':
			return '₩'
		case tablefile.IsUnit(r):
			return r
		}
		return -1
	}, width.Fold.String(number))
}

// differInUnit reports whether columns of numbers have more than one sign among
// them. Each has at most one.
func differInUnit(columns []*column.Column) bool {
	units := make(map[string]bool)
	for _, c := range columns {
		for row := range c.Len() {
			if spelling := c.Spelling(row); spelling != "" && UnitOf(spelling) != "" {
				units[UnitOf(spelling)] = true
				break
			}
		}
	}
	return len(units) > 1
}

// AsDates reports false unless every value spells a date.
func AsDates(c *column.Column, order column.DateOrder) (*column.Column, bool) {
	return parsed(c, func(text string) (any, bool) { return column.ParseDate(text, order) })
}

// parsed returns what parse makes of the text of each value, written as before.
func parsed(c *column.Column, parse func(string) (any, bool)) (*column.Column, bool) {
	distinct, indexOf := column.Builder{Unify: true}, make(map[string]int)
	indexes := make([]int, c.Len())
	for row := range indexes {
		text := c.Text(row)
		if text == "" || c.Kind(row) == column.Gap {
			indexes[row] = -1
			continue
		}
		i, known := indexOf[text]
		if !known {
			v, ok := parse(text)
			if !ok {
				return nil, false
			}
			i, indexOf[text] = distinct.Len(), distinct.Len()
			if distinct.Append(v); column.Format(v) != text {
				distinct.Spell(text)
			}
		}
		indexes[row] = i
	}
	return distinct.Column().Take(indexes), true
}
