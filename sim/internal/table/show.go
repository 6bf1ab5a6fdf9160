package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sharkbook-go/sharkbook/internal/i18n"
	"github.com/sharkbook-go/sharkbook/internal/number"
	"github.com/sharkbook-go/sharkbook/internal/text"
	"github.com/sharkbook-go/sharkbook/internal/text/lists"
	"github.com/sharkbook-go/sharkbook/sim/internal/table/column"
)

// How much of a table is shown. Files always get all of it.
const (
	maxShownRows   = 30
	shownAtEachEnd = 10
	maxShownDigits = 40
)

// String returns the table as aligned text, shortened in the middle if long.
func (d Data) String() string {
	rows := d.texts()
	for _, row := range rows {
		for c, cell := range row {
			row[c] = text.Printable(cell)
		}
	}
	numeric := d.numericColumns()
	grid := text.Grid(rows, "  ", func(c int) bool { return numeric[c] })
	if note := d.hiddenRowsNote(); note != "" {
		grid += "\n" + note
	}
	return grid
}

// RowString returns a row as in "size=4 time=60".
func (d Data) RowString(row int) string {
	field := func(i int) string { return d.Names[i] + "=" + showRows(d.Lang, d.Columns[i], row)[0].text }
	return strings.Join(lists.Of(len(d.Names), field), " ")
}

// texts returns the names of the columns and then the rows, as they are shown:
// with long numbers shortened, and with a row of "…" for the middle of a long table.
func (d Data) texts() [][]string {
	rows := [][]string{slices.Clone(d.Names)}
	for _, cells := range d.shown() {
		rows = append(rows, lists.Map(cells, func(cell shownCell) string { return cell.text }))
	}
	return rows
}

// A shownCell is a value as a reader sees it.
type shownCell struct {
	text string
	full string // the number with every digit, if text leaves some out
}

// shown returns the cells of the rows to show.
func (d Data) shown() [][]shownCell {
	rows := lists.Indexes(min(d.Len, maxShownRows))
	if d.Len > maxShownRows {
		rows = rows[:2*shownAtEachEnd]
		for i := shownAtEachEnd; i < len(rows); i++ {
			rows[i] += d.Len - len(rows)
		}
	}
	cells := make([][]shownCell, len(rows))
	for _, c := range d.Columns {
		for i, cell := range showRows(d.Lang, c, rows...) {
			cells[i] = append(cells[i], cell)
		}
	}
	if d.Len > maxShownRows {
		cells = slices.Insert(cells, shownAtEachEnd, slices.Repeat([]shownCell{{text: "…"}}, len(d.Columns)))
	}
	return cells
}

// hiddenRowsNote says how many rows are not shown, if any are.
func (d Data) hiddenRowsNote() string {
	if d.Len <= maxShownRows {
		return ""
	}
	return d.Lang.Sprintf("%d rows, %d not shown", d.Len, d.Len-2*shownAtEachEnd)
}

func (d Data) numericColumns() []bool {
	return lists.Map(d.Columns, func(c *column.Column) bool { return !c.Holds(column.Text) })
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
