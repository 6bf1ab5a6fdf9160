package column

// This file finds rare rows without looking at each.

import (
	"math/bits"
	"slices"

	"github.com/sharkbook-go/sharkbook/internal/text/lists"
)

// Nils returns the rows that hold nil, in rising order.
func (c *Column) Nils() []int {
	var rows []int
	for i, word := range c.nils {
		for ; word != 0; word &= word - 1 {
			rows = append(rows, 64*i+bits.TrailingZeros64(word))
		}
	}
	return rows
}

// RowsWithText returns the rows that hold text that passes a test, in rising order.
func (c *Column) RowsWithText(test func(text string) bool) []int {
	passes := func(row int) bool { return test(c.Text(row)) }
	switch {
	case c.layout == texts && len(c.words) <= c.len:
		passing := lists.Map(c.words, test)
		if !slices.Contains(passing, true) {
			return nil
		}
		passes = func(row int) bool { return passing[c.ints.at(row)] }
	case !c.Holds(Text):
		return nil
	}
	return lists.Where(c.len, func(row int) bool { return c.Kind(row) == Text && passes(row) })
}
