package sim

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// How much of a table is shown. Files always get all of it.
const (
	maxShownRows   = 30
	shownAtEachEnd = 10
	maxShownDigits = 40
)

// String returns the table as aligned text, shortened in the middle if long.
func (t *Table) String() string {
	rows := t.Strings()
	for _, row := range rows {
		for c, cell := range row {
			if strings.ContainsFunc(cell, unicode.IsControl) {
				row[c] = strconv.Quote(cell)
			}
		}
	}
	numeric := t.numericColumns()
	grid := text.Grid(rows, "  ", func(c int) bool { return numeric[c] })
	if note := t.hiddenRowsNote(); note != "" {
		grid += "\n" + note
	}
	return grid
}

// Strings returns the names of the columns and then the rows, as they are shown:
// with long numbers shortened, and with a row of "…" for the middle of a long table.
func (t *Table) Strings() [][]string {
	rows := [][]string{t.Columns()}
	for _, cells := range t.shown() {
		row := make([]string, len(cells))
		for c, cell := range cells {
			row[c] = cell.text
		}
		rows = append(rows, row)
	}
	return rows
}

// A shownCell is a value as a reader sees it.
type shownCell struct {
	text string
	full string // the number with every digit, if text leaves some out
}

// shown returns the cells of the rows to show.
func (t *Table) shown() [][]shownCell {
	rows := column.Rows(min(t.len, maxShownRows))
	if t.len > maxShownRows {
		rows = rows[:2*shownAtEachEnd]
		for i := shownAtEachEnd; i < len(rows); i++ {
			rows[i] += t.len - len(rows)
		}
	}
	cells := make([][]shownCell, len(rows))
	for _, c := range t.columns {
		for i, cell := range showRows(t.lang, c, rows...) {
			cells[i] = append(cells[i], cell)
		}
	}
	if t.len > maxShownRows {
		cells = slices.Insert(cells, shownAtEachEnd, slices.Repeat([]shownCell{{text: "…"}}, len(t.columns)))
	}
	return cells
}

// hiddenRowsNote says how many rows are not shown, if any are.
func (t *Table) hiddenRowsNote() string {
	if t.len <= maxShownRows {
		return ""
	}
	return t.lang.Sprintf("%d rows, %d not shown", t.len, t.len-2*shownAtEachEnd)
}

func (t *Table) numericColumns() []bool {
	numeric := make([]bool, len(t.columns))
	for i, c := range t.columns {
		numeric[i] = !c.Holds(column.Text)
	}
	return numeric
}

// showRows returns the cells of some rows of a column. Its numbers are rounded only
// if arithmetic made them: a table's own, or such as leaves more than 15 digits.
func showRows(lang i18n.Lang, c *column.Column, rows ...int) []shownCell {
	computed := c.Computed() || slices.ContainsFunc(rows, func(row int) bool {
		f, isFloat := c.At(row).(float64)
		return isFloat && c.Kind(row) == column.Number && c.Spelling(row) == "" && number.Computed(number.Full(f))
	})
	cells := make([]shownCell, len(rows))
	for i, row := range rows {
		full, typed := c.Text(row), !computed || c.Spelling(row) != ""
		if cells[i].text = full; c.ReadsAsText(row) || typed && len(full) <= maxShownDigits {
			continue
		}
		digits := column.Format(c.At(row))
		if f, isFloat := c.At(row).(float64); isFloat {
			digits = number.Full(f)
		}
		if short := number.Shorten(lang, number.Show(digits, true), maxShownDigits); strings.ContainsAny(short, number.Approx+"…") {
			cells[i] = shownCell{short, cmp.Or(c.Spelling(row), digits)}
		}
	}
	return cells
}
